//! Choices of how to draw.

use crate::engine::Game;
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
}

impl Look {
    pub fn style_of(self, game: &Game) -> Style {
        if game.rules().properties().has_dashboard { self.style } else { Style::Retro }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self { style: Style::Retro, ghost: true, patterns: false, boundary: false, flash: true }
    }
}
