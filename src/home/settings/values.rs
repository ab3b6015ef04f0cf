//! The settings that are numbers or switches.

use std::ops::{Index, IndexMut, RangeInclusive};
use std::time::Duration;

use super::bindings::{Bindings, Control};
use super::span::{self, SECOND, TICK};
use crate::home::key::Device;
use crate::render::{Look, Style};
use crate::word::words;

pub(crate) const MAX_SCALE: u32 = 8;
pub(super) const PAD_PREFIX: &str = "pad_";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    RepeatDelay,
    RepeatRate,
    SoftDrop,
    DropGuard,
    Countdown,
    Scale,
    Volume,
    Ghost,
    ColourBlind,
    Look,
    StrictFinesse,
}

words!(Setting {
    RepeatDelay => "repeat_delay", RepeatRate => "repeat_rate", SoftDrop => "soft_drop",
    Scale => "scale", Volume => "volume", Ghost => "ghost", ColourBlind => "colour_blind",
    DropGuard => "drop_guard", ColourBlind => "color_blind", RepeatDelay => "das",
    RepeatRate => "arr", Look => "look", Countdown => "countdown",
    StrictFinesse => "strict_finesse",
});

/// Something that has a line in the file, and on the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Setting(Setting),
    Keys(Control, Device),
}

impl Entry {
    pub(super) fn word(self) -> String {
        match self {
            Self::Setting(setting) => setting.to_string(),
            Self::Keys(control, Device::Keyboard) => control.to_string(),
            Self::Keys(control, Device::Pad) => format!("{PAD_PREFIX}{control}"),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let keys = |device: Device| Control::ALL.map(|control| Self::Keys(control, device));
        let settings = Setting::ALL.map(Self::Setting).into_iter();
        settings.chain(keys(Device::Keyboard)).chain(keys(Device::Pad))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    /// These two are [`span`]s, which differ in what a number with no unit means.
    Ticks,
    Seconds,
    Times,
    Percent,
    /// 0 or 1.
    Switch,
    /// A place among these words.
    Choice(&'static [&'static str]),
}

pub(crate) struct Spec {
    pub unit: Unit,
    pub label: &'static str,
    pub range: RangeInclusive<u32>,
    pub default: u32,
    pub comment: &'static str,
}

impl Spec {
    pub(super) fn allowed(&self) -> String {
        let (least, most) = (self.range.start(), self.range.end());
        match self.unit {
            Unit::Switch => "true or false".to_owned(),
            Unit::Choice(words) => format!("\"{}\"", words.join("\" or \"")),
            Unit::Ticks => {
                format!("from 0 to {} ticks, or milliseconds such as \"100ms\"", most / TICK)
            }
            Unit::Seconds => format!("from 0 to {} seconds", most / SECOND),
            Unit::Times | Unit::Percent => format!("a whole number from {least} to {most}"),
        }
    }
}

impl Setting {
    pub const ALL: [Self; 11] = [
        Self::RepeatDelay,
        Self::RepeatRate,
        Self::SoftDrop,
        Self::DropGuard,
        Self::Countdown,
        Self::Scale,
        Self::Volume,
        Self::Ghost,
        Self::ColourBlind,
        Self::Look,
        Self::StrictFinesse,
    ];

    pub const HANDLING: [Self; 3] = [Self::RepeatDelay, Self::RepeatRate, Self::SoftDrop];

    pub fn spec(self) -> Spec {
        let (label, range, default, comment) = match self {
            Self::RepeatDelay => {
                ("DAS", 0..=SECOND, 10 * TICK, "DAS, the wait before a held Left or Right repeats")
            }
            Self::RepeatRate => {
                ("ARR", 0..=SECOND, 2 * TICK, "ARR, the time between repeats, where 0 is instant")
            }
            Self::SoftDrop => (
                "Soft drop",
                0..=SECOND,
                2 * TICK,
                "The time a row with Down held, where 0 is instant",
            ),
            Self::DropGuard => (
                "Drop guard",
                0..=SECOND,
                6 * TICK,
                "How long a hard drop is ignored after a piece locks by itself",
            ),
            Self::Countdown => (
                "Countdown",
                0..=5 * SECOND,
                3 * SECOND / 2,
                "The count before a modern game starts or resumes, where 0 is none",
            ),
            Self::Scale => ("Scale", 1..=MAX_SCALE, 2, "Window pixels to a game pixel"),
            Self::Volume => ("Volume", 0..=100, 50, "Loudness in percent"),
            Self::Ghost => ("Ghost", 0..=1, 1, "Show where a modern piece will land"),
            Self::ColourBlind => ("Colour-blind", 0..=1, 0, "Give each piece a pattern"),
            Self::Look => ("Look", 0..=1, 0, "How a modern game is drawn"),
            Self::StrictFinesse => (
                "Strict finesse",
                0..=1,
                0,
                "In practice, take back a piece that took too many keys",
            ),
        };
        let unit = match self {
            Self::RepeatDelay | Self::RepeatRate | Self::SoftDrop | Self::DropGuard => Unit::Ticks,
            Self::Countdown => Unit::Seconds,
            Self::Scale => Unit::Times,
            Self::Volume => Unit::Percent,
            Self::Ghost | Self::ColourBlind | Self::StrictFinesse => Unit::Switch,
            Self::Look => Unit::Choice(&["modern", "retro"]),
        };
        Spec { unit, label, range, default, comment }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// A switch is 0 or 1.
    values: [u32; Setting::ALL.len()],
    pub keys: Bindings,
    buttons: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            values: Setting::ALL.map(|setting| setting.spec().default),
            keys: Bindings::default_of(Device::Keyboard),
            buttons: Bindings::default_of(Device::Pad),
        }
    }
}

impl Settings {
    pub fn bindings(&self, device: Device) -> &Bindings {
        if device == Device::Pad { &self.buttons } else { &self.keys }
    }

    pub fn bindings_mut(&mut self, device: Device) -> &mut Bindings {
        if device == Device::Pad { &mut self.buttons } else { &mut self.keys }
    }

    pub fn duration(&self, setting: Setting) -> Duration {
        span::duration(self[setting])
    }

    pub fn look(&self) -> Look {
        Look {
            style: [Style::Modern, Style::Retro][self[Setting::Look] as usize],
            ghost: self[Setting::Ghost] == 1,
            patterns: self[Setting::ColourBlind] == 1,
            ..Look::default()
        }
    }
}

impl Index<Setting> for Settings {
    type Output = u32;

    fn index(&self, setting: Setting) -> &u32 {
        &self.values[setting as usize]
    }
}

impl IndexMut<Setting> for Settings {
    fn index_mut(&mut self, setting: Setting) -> &mut u32 {
        &mut self.values[setting as usize]
    }
}
