//! The colours that everything is drawn in, each named for its use.

use serde::{Deserialize, Serialize};

use super::Style;
use super::colour::{BLACK, Colour, MID_GREY, WHITE, blend};
use crate::engine::{EMPTY, Piece};

/// docs/themes.md says where each colour is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Theme {
    pub background: Colour,
    pub well: Colour,
    pub grid: Colour,
    pub rim: Colour,
    pub text: Colour,
    pub label: Colour,
    pub highlight: Colour,
    pub good: Colour,
    pub bad: Colour,
    pub note: Colour,
    pub warning_box: Colour,
    pub note_box: Colour,
    pub garbage: Colour,
    /// The pieces' colours are in the order I, J, L, O, S, T, Z.
    pub pieces: [Colour; 7],
    /// Whether the pieces need patterns, because their colours are too alike.
    pub patterns: bool,
}

impl Theme {
    pub const NIGHT: Self = Self {
        background: 0x131524,
        well: 0x06070e,
        grid: 0x16192a,
        rim: 0x4a527c,
        text: WHITE,
        label: 0x929bc2,
        highlight: 0xffdc3c,
        good: 0x6eff6e,
        bad: 0xff6e6e,
        note: 0x6ed2ff,
        warning_box: 0x8c0000,
        note_box: 0x20428c,
        garbage: 0xa4aabc,
        pieces: [0x38dcec, 0x4a7aff, 0xff922c, 0xfade42, 0x60de54, 0xce62f6, 0xfc485c],
        patterns: false,
    };

    /// The default theme has these colours in the retro look, as the rules lay down.
    const ORIGINAL: Self = Self {
        background: BLACK,
        well: MID_GREY,
        rim: MID_GREY,
        label: 0xb4b4b4,
        garbage: 0xb4b4b4,
        pieces: [0x3296ff, 0x0000ff, 0xff9600, 0xffff00, 0x64ff00, 0x960096, 0xff0000],
        ..Self::NIGHT
    };

    /// Returns the colours of a board in this style. The retro look has no well, and draws each
    /// empty cell as a square.
    pub(super) fn for_style(self, style: Style) -> Self {
        match style {
            Style::Modern => self,
            Style::Retro if self == Self::NIGHT => Self::ORIGINAL,
            Style::Retro => {
                Self { background: self.well, well: blend(self.well, self.rim, 110), ..self }
            }
        }
    }

    pub(super) fn piece(&self, piece: Piece) -> Colour {
        self.pieces[piece as usize]
    }

    /// Returns a piece's colour for small things, where the darker pieces are hard to make out.
    pub(super) fn clearer_piece(&self, piece: Piece) -> Colour {
        blend(self.piece(piece), self.text, 70)
    }

    pub(super) fn cell(&self, tile: u8) -> Colour {
        match tile {
            EMPTY => self.well,
            _ => Piece::from_letter(tile).map_or(self.garbage, |piece| self.piece(piece)),
        }
    }

    /// Returns each colour with its name in a theme's file.
    #[cfg(feature = "ui")]
    pub fn named_colours(&mut self) -> [(&'static str, &mut Colour); 20] {
        let [i, j, l, o, s, t, z] = &mut self.pieces;
        [
            ("background", &mut self.background),
            ("well", &mut self.well),
            ("grid", &mut self.grid),
            ("rim", &mut self.rim),
            ("text", &mut self.text),
            ("label", &mut self.label),
            ("highlight", &mut self.highlight),
            ("good", &mut self.good),
            ("bad", &mut self.bad),
            ("note", &mut self.note),
            ("warning_box", &mut self.warning_box),
            ("note_box", &mut self.note_box),
            ("garbage", &mut self.garbage),
            ("i", i),
            ("j", j),
            ("l", l),
            ("o", o),
            ("s", s),
            ("t", t),
            ("z", z),
        ]
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::NIGHT
    }
}
