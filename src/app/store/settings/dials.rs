//! The settings that are numbers or switches.

use std::ops::{Index, IndexMut, RangeInclusive};

use super::Bindings;
use crate::render::Look;
use crate::word::words;

pub(crate) const MAX_SCALE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dial {
    RepeatDelay,
    RepeatRate,
    SoftDrop,
    Scale,
    Volume,
    Ghost,
    ColourBlind,
}

words!(Dial {
    RepeatDelay => "repeat_delay", RepeatRate => "repeat_rate", SoftDrop => "soft_drop",
    Scale => "scale", Volume => "volume", Ghost => "ghost", ColourBlind => "colour_blind",
    ColourBlind => "color_blind",
});

pub(crate) struct Spec {
    pub label: &'static str,
    pub range: RangeInclusive<u32>,
    pub default: u32,
    pub(super) comment: &'static str,
}

impl Dial {
    pub const ALL: [Self; 7] = [
        Self::RepeatDelay,
        Self::RepeatRate,
        Self::SoftDrop,
        Self::Scale,
        Self::Volume,
        Self::Ghost,
        Self::ColourBlind,
    ];

    pub fn spec(self) -> Spec {
        let (label, range, default, comment) = match self {
            Self::RepeatDelay => {
                ("Repeat delay", 0..=60, 10, "Ticks before a held Left or Right repeats")
            }
            Self::RepeatRate => {
                ("Repeat rate", 0..=60, 2, "Ticks between repeats, where 0 is instant")
            }
            Self::SoftDrop => {
                ("Soft drop", 0..=60, 2, "Ticks a row with Down held, where 0 is instant")
            }
            Self::Scale => ("Scale", 1..=MAX_SCALE, 2, "Window pixels to a game pixel"),
            Self::Volume => ("Volume", 0..=100, 50, "Loudness in percent"),
            Self::Ghost => ("Ghost", 0..=1, 1, "Show where a modern piece will land"),
            Self::ColourBlind => ("Colour-blind", 0..=1, 0, "Give each piece a pattern"),
        };
        Spec { label, range, default, comment }
    }

    pub fn is_switch(self) -> bool {
        matches!(self, Self::Ghost | Self::ColourBlind)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// A switch is 0 or 1.
    dials: [u32; Dial::ALL.len()],
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self { dials: Dial::ALL.map(|dial| dial.spec().default), keys: Bindings::default() }
    }
}

impl Settings {
    pub fn look(&self) -> Look {
        Look {
            ghost: self[Dial::Ghost] == 1,
            patterns: self[Dial::ColourBlind] == 1,
            boundary: false,
        }
    }
}

impl Index<Dial> for Settings {
    type Output = u32;

    fn index(&self, dial: Dial) -> &u32 {
        &self.dials[dial as usize]
    }
}

impl IndexMut<Dial> for Settings {
    fn index_mut(&mut self, dial: Dial) -> &mut u32 {
        &mut self.dials[dial as usize]
    }
}
