//! What a pane draws on: a picture, or a terminal's grid of characters.

use super::geometry::{Medium, Rect};
use super::text::Tone;
use crate::render::colour::{self, Colour};
use crate::render::font::{Font, on_screen};
use crate::render::{Picture, Theme};

const COLUMNS: usize = 2 * Medium::Characters.frame_width();
const ROWS: usize = Medium::Characters.frame_height();

pub(super) enum Surface<'a> {
    Pixels(&'a mut Picture),
    Characters(&'a mut TextGrid),
}

impl Surface<'_> {
    pub fn medium(&self) -> Medium {
        match self {
            Self::Pixels(_) => Medium::Pixels,
            Self::Characters(_) => Medium::Characters,
        }
    }

    /// A terminal keeps its own background, so its text ignores the player's theme.
    pub fn theme(&self) -> Theme {
        match self {
            Self::Pixels(picture) => picture.theme,
            Self::Characters(_) => Theme::NIGHT,
        }
    }

    /// A terminal has only one font, so there `font` is not used.
    pub fn write(&mut self, font: &Font, text: &str, corner: (usize, usize), tone: Tone) {
        match self {
            Self::Pixels(picture) => font.draw(picture, text, corner, tone.colour(&picture.theme)),
            Self::Characters(grid) => grid.put(text, corner, tone.terminal_ink(), None),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    pub character: char,
    /// `None` is the terminal's own colour.
    pub ink: Option<Colour>,
    pub paper: Option<Colour>,
}

impl Glyph {
    pub const BLANK: Self = Self { character: ' ', ink: None, paper: None };
}

/// The characters of a terminal, row by row. It is wide enough for two games.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextGrid(pub [[Glyph; COLUMNS]; ROWS]);

impl Default for TextGrid {
    fn default() -> Self {
        Self([[Glyph::BLANK; COLUMNS]; ROWS])
    }
}

impl TextGrid {
    /// The columns and rows that every screen fits in.
    pub const USUAL_SIZE: (usize, usize) = (80, ROWS);
    /// The columns and rows that show the whole field and the previews.
    pub const GAME_SIZE: (usize, usize) = (46, ROWS - 1);

    /// A character that is not printable becomes `?`, so text from a file cannot command the terminal.
    pub(super) fn put(
        &mut self,
        text: &str,
        (x, y): (usize, usize),
        ink: Option<Colour>,
        paper: Option<Colour>,
    ) {
        let Some(row) = self.0.get_mut(y) else { return };
        for (glyph, character) in row.iter_mut().skip(x).zip(text.chars()) {
            *glyph = Glyph { character: on_screen(character), ink, paper };
        }
    }

    pub(super) fn put_plain(&mut self, text: &str, corner: (usize, usize)) {
        self.put(text, corner, None, None);
    }

    pub(super) fn put_inverted(&mut self, text: &str, corner: (usize, usize), tone: Tone) {
        self.put(text, corner, Some(colour::BLACK), tone.terminal_ink());
    }

    pub(super) fn clear(&mut self, area: Rect) {
        for y in area.top..area.bottom() {
            self.put_plain(&" ".repeat(area.width), (area.left, y));
        }
    }

    #[cfg(any(test, feature = "browser"))]
    pub fn text(&self) -> String {
        let rows = self.0.iter().map(|row| row.iter().map(|it| it.character).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }
}
