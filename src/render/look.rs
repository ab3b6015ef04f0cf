//! Choices of how to draw.

use crate::engine::{Game, Piece};
use crate::word::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// The released picture, which is frozen.
    Retro,
    Modern,
}

words!(Style { Retro => "retro", Modern => "modern" });

/// Ways of drawing that change nothing in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    /// This and the ghost are for modern games only.
    pub style: Style,
    pub ghost: bool,
    /// A pattern for each piece, for those who cannot tell the colours apart.
    pub patterns: bool,
    pub boundary: bool,
    /// Whether cleared rows light up, which only makes sense while time runs.
    pub flash: bool,
    /// How many of the coming pieces are shown.
    pub previews: usize,
    /// Whether the field and the hold are drawn as if they were empty.
    pub is_covered: bool,
    /// Whether the view opens above a high stack, under rules that let pieces spawn there.
    pub headroom: bool,
}

impl Look {
    /// The same, with no piece to be seen anywhere.
    pub fn covered(self) -> Self {
        Self { is_covered: true, previews: 0, ghost: false, flash: false, ..self }
    }

    pub(super) fn held_piece(self, game: &Game) -> Option<Piece> {
        if self.is_covered { None } else { game.hold() }
    }

    pub fn style_of(self, game: &Game) -> Style {
        if game.rules().properties().has_dashboard { self.style } else { Style::Retro }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            style: Style::Retro,
            ghost: true,
            patterns: false,
            boundary: false,
            flash: true,
            previews: usize::MAX,
            is_covered: false,
            headroom: true,
        }
    }
}
