//! Choices of how to draw.

use serde::{Deserialize, Serialize};

use super::Theme;
use crate::engine::{Game, Lock, Piece};
use crate::word::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Style {
    /// The released picture, which is frozen.
    Retro,
    Modern,
}

words!(Style { Retro => "retro", Modern => "modern" });

/// How much of the modern look's effects is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Effects {
    Off,
    /// Words and the glow of danger are shown, and nothing moves.
    Gentle,
    Full,
}

words!(Effects { Off => "off", Gentle => "gentle", Full => "full" });

/// Ways of drawing that change nothing in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Look {
    /// This and the ghost are for modern games only.
    pub style: Style,
    pub ghost: bool,
    /// A board whose falling piece is not known is drawn without one.
    pub falling_piece: bool,
    /// A pattern for each piece, for those who cannot tell the colours apart.
    pub patterns: bool,
    pub boundary: bool,
    pub theme: Theme,
    pub effects: Effects,
    /// Whether the last piece was hard dropped, which a game does not know without its keys.
    pub was_dropped: bool,
    /// The effects run on by this many ticks after the game's clock has stopped.
    pub ticks_stood_still: u32,
    /// How many of the coming pieces are shown.
    pub previews: usize,
    /// Whether the field and the hold are drawn as if they were empty.
    pub is_covered: bool,
    /// Whether the view opens above a high stack, under rules that let pieces spawn there.
    pub headroom: bool,
}

impl Look {
    /// Returns the look with no piece to be seen anywhere.
    pub fn covered(self) -> Self {
        Self { is_covered: true, previews: 0, ghost: false, ..self.moving_if(false) }
    }

    /// Turns the effects off unless time runs, since an effect that stands still only gets in the way.
    pub fn moving_if(self, time_runs: bool) -> Self {
        if time_runs { self } else { Self { effects: Effects::Off, ..self } }
    }

    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, patterns: self.patterns || theme.patterns, ..self }
    }

    /// The clock of a game that has ended stands still, so its effects show only if they run on.
    pub(super) fn effects_in(self, game: &Game) -> Effects {
        self.moving_if(game.is_playing() || self.ticks_stood_still > 0).effects
    }

    /// Returns how far the effects of one of the game's locks have run, in ticks.
    pub(super) fn age_of(self, lock: &Lock, game: &Game) -> u32 {
        (game.tick() - lock.tick()).saturating_add(self.ticks_stood_still)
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
            falling_piece: true,
            patterns: false,
            boundary: false,
            theme: Theme::NIGHT,
            effects: Effects::Full,
            was_dropped: false,
            ticks_stood_still: 0,
            previews: usize::MAX,
            is_covered: false,
            headroom: true,
        }
    }
}
