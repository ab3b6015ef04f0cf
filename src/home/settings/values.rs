//! The settings, and the names by which the file and the settings screen reach them.

use std::time::Duration;

use super::bindings::{Bindings, Control};
use super::key::Device;
use super::time::{self, ticks};
use crate::engine::{Rules, Seat};
use crate::home::themes::DEFAULT_THEME;
use crate::render::{Effects, Style};
use crate::word::{Word, words};

pub(crate) const MAX_DELAY: Duration = Duration::from_secs(1);
pub(crate) const MAX_COUNTDOWN: Duration = Duration::from_secs(5);
pub(crate) const MAX_SCALE: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// Each of two players at one keyboard has a file of their own, with a name, handling and keys.
    pub seat: Option<Seat>,
    pub name: String,
    pub repeat_delay: Duration,
    pub repeat_rate: Duration,
    pub soft_drop: Duration,
    pub das_cut: Duration,
    pub das_cancel: bool,
    pub drop_guard: Duration,
    pub countdown: Duration,
    pub scale: u32,
    pub volume: u32,
    pub music: u32,
    pub ghost: bool,
    pub colour_blind: bool,
    pub style: Style,
    /// The name of the theme, in lower case.
    pub theme: String,
    pub effects: Effects,
    pub scan_lines: bool,
    pub strict_finesse: bool,
    pub finesse_sound: bool,
    pub keys: Bindings,
    buttons: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self::default_of(None)
    }
}

impl Settings {
    pub fn default_of(seat: Option<Seat>) -> Self {
        Self {
            seat,
            name: String::new(),
            repeat_delay: ticks(10),
            repeat_rate: ticks(2),
            soft_drop: ticks(2),
            das_cut: Duration::ZERO,
            das_cancel: false,
            drop_guard: ticks(6),
            countdown: Duration::from_millis(1500),
            scale: 2,
            volume: 50,
            music: 40,
            ghost: true,
            colour_blind: false,
            style: Style::Modern,
            theme: DEFAULT_THEME.to_owned(),
            effects: Effects::Full,
            scan_lines: false,
            strict_finesse: false,
            finesse_sound: false,
            keys: Bindings::default_of(Device::Keyboard, seat),
            buttons: Bindings::default_of(Device::Pad, seat),
        }
    }

    /// All that its file and its screen have.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + use<> {
        let is_a_seat = self.seat.is_some();
        Entry::all().filter(move |entry| !is_a_seat || entry.is_for_a_seat())
    }

    pub fn bindings(&self, device: Device) -> &Bindings {
        if device == Device::Pad { &self.buttons } else { &self.keys }
    }

    pub fn bindings_mut(&mut self, device: Device) -> &mut Bindings {
        if device == Device::Pad { &mut self.buttons } else { &mut self.keys }
    }

    pub fn reset(&mut self, setting: Setting) {
        match (self.field(setting), Self::default().field(setting)) {
            (SettingField::Delay(ours), SettingField::Delay(default))
            | (SettingField::Countdown(ours), SettingField::Countdown(default)) => *ours = *default,
            (SettingField::Scale(ours), SettingField::Scale(default))
            | (SettingField::Percent(ours), SettingField::Percent(default)) => *ours = *default,
            (SettingField::Switch(ours), SettingField::Switch(default)) => *ours = *default,
            (SettingField::Style(ours), SettingField::Style(default)) => *ours = *default,
            (SettingField::Effects(ours), SettingField::Effects(default)) => *ours = *default,
            (SettingField::Name(ours), SettingField::Name(default))
            | (SettingField::Theme(ours), SettingField::Theme(default)) => ours.clone_from(default),
            _ => unreachable!("a setting always has the same kind of field"),
        }
    }

    pub fn field(&mut self, setting: Setting) -> SettingField<'_> {
        match setting {
            Setting::Name => SettingField::Name(&mut self.name),
            Setting::RepeatDelay => SettingField::Delay(&mut self.repeat_delay),
            Setting::RepeatRate => SettingField::Delay(&mut self.repeat_rate),
            Setting::SoftDrop => SettingField::Delay(&mut self.soft_drop),
            Setting::DasCut => SettingField::Delay(&mut self.das_cut),
            Setting::DasCancel => SettingField::Switch(&mut self.das_cancel),
            Setting::FinesseSound => SettingField::Switch(&mut self.finesse_sound),
            Setting::DropGuard => SettingField::Delay(&mut self.drop_guard),
            Setting::Countdown => SettingField::Countdown(&mut self.countdown),
            Setting::Scale => SettingField::Scale(&mut self.scale),
            Setting::Volume => SettingField::Percent(&mut self.volume),
            Setting::Music => SettingField::Percent(&mut self.music),
            Setting::Theme => SettingField::Theme(&mut self.theme),
            Setting::Effects => SettingField::Effects(&mut self.effects),
            Setting::ScanLines => SettingField::Switch(&mut self.scan_lines),
            Setting::Ghost => SettingField::Switch(&mut self.ghost),
            Setting::ColourBlind => SettingField::Switch(&mut self.colour_blind),
            Setting::Look => SettingField::Style(&mut self.style),
            Setting::StrictFinesse => SettingField::Switch(&mut self.strict_finesse),
        }
    }
}

/// One field of the [`Settings`], by its kind of value.
pub(crate) enum SettingField<'a> {
    Delay(&'a mut Duration),
    Countdown(&'a mut Duration),
    Scale(&'a mut u32),
    Percent(&'a mut u32),
    Switch(&'a mut bool),
    Style(&'a mut Style),
    Effects(&'a mut Effects),
    Theme(&'a mut String),
    Name(&'a mut String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    RepeatDelay,
    RepeatRate,
    SoftDrop,
    DasCut,
    DasCancel,
    DropGuard,
    Countdown,
    Scale,
    Volume,
    Music,
    Theme,
    Effects,
    ScanLines,
    Ghost,
    ColourBlind,
    Look,
    StrictFinesse,
    FinesseSound,
    Name,
}

words!(Setting {
    RepeatDelay => "repeat_delay", RepeatRate => "repeat_rate", SoftDrop => "soft_drop", DasCut => "das_cut",
    DasCancel => "das_cancel",
    DropGuard => "drop_guard", Countdown => "countdown", Scale => "scale", Volume => "volume",
    Music => "music", Theme => "theme", Effects => "effects", ScanLines => "scan_lines",
    Ghost => "ghost", ColourBlind => "colour_blind", Look => "look", StrictFinesse => "strict_finesse",
    FinesseSound => "finesse_sound", Name => "name",
    RepeatDelay => "das", RepeatRate => "arr", ColourBlind => "color_blind", DasCut => "dcd",
});

impl Setting {
    pub const HANDLING: [Self; 5] =
        [Self::RepeatDelay, Self::RepeatRate, Self::SoftDrop, Self::DasCut, Self::DasCancel];

    pub fn label_and_meaning(self) -> (&'static str, &'static str) {
        match self {
            Self::RepeatDelay => {
                ("Repeat wait (DAS)", "The wait before a held Left or Right repeats")
            }
            Self::RepeatRate => {
                ("Repeat time (ARR)", "The time between repeats, where 0 is instant")
            }
            Self::SoftDrop => ("Soft drop", "The time a row with Down held, where 0 is instant"),
            Self::DasCut => ("DAS cut", "A held key's wait after a turn or a new piece"),
            Self::DasCancel => ("DAS cancel", "Start DAS again when the direction changes"),
            Self::FinesseSound => ("Finesse sound", "Buzz when a piece took too many keys"),
            Self::DropGuard => {
                ("Drop guard", "How long a hard drop is ignored after a piece locks by itself")
            }
            Self::Countdown => {
                ("Countdown", "The count before a modern game starts or resumes, where 0 is none")
            }
            Self::Name => ("Name", "Your name in a match"),
            Self::Scale => ("Scale", "Window pixels to a game pixel"),
            Self::Volume => ("Sounds", "The loudness of the sound effects, in percent"),
            Self::Music => ("Music", "The loudness of the music, in percent"),
            Self::Theme => ("Theme", "The colours of the game and its menus"),
            Self::Effects => ("Effects", "Trails, sparks and praise. With gentle, nothing moves"),
            Self::ScanLines => (
                "Scan lines",
                "Draw an old television's lines, in a window at least 750 pixels high",
            ),
            Self::Ghost => ("Ghost", "Show a shadow where a modern piece will land"),
            Self::ColourBlind => ("Colour-blind", "Give each piece a pattern"),
            Self::Look => ("Look", "How a modern game is drawn"),
            Self::StrictFinesse => {
                ("Strict finesse", "In practice, take back a piece that took too many keys")
            }
        }
    }
}

/// Something that has a line in the file, and on the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Setting(Setting),
    Keys(Control, Device),
}

impl Entry {
    fn all() -> impl Iterator<Item = Self> {
        let keys =
            |device: Device| Control::values().map(move |control| Self::Keys(control, device));
        Setting::values().map(Self::Setting).chain(keys(Device::Keyboard)).chain(keys(Device::Pad))
    }

    fn is_for_a_seat(self) -> bool {
        match self {
            Self::Setting(it) => {
                Setting::HANDLING.contains(&it) || matches!(it, Setting::DropGuard | Setting::Name)
            }
            Self::Keys(control, _) => {
                control.action().is_some() && control.is_used_in(Rules::Modern)
            }
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Setting(setting) => setting.to_string(),
            Self::Keys(control, Device::Keyboard) => control.to_string(),
            Self::Keys(control, Device::Pad) => format!("pad_{control}"),
        }
    }

    /// Its value as the file has it.
    pub(super) fn toml(self, settings: &Settings) -> String {
        match self {
            Self::Setting(setting) => match settings.clone().field(setting) {
                SettingField::Delay(delay) => format!("\"{}\"", time::with_unit(*delay)),
                SettingField::Countdown(length) => {
                    (time::milliseconds(*length) as f64 / 1000.0).to_string()
                }
                SettingField::Scale(number) | SettingField::Percent(number) => number.to_string(),
                SettingField::Switch(is_on) => is_on.to_string(),
                SettingField::Style(style) => format!("\"{style}\""),
                SettingField::Effects(effects) => format!("\"{effects}\""),
                SettingField::Name(name) | SettingField::Theme(name) => {
                    serde_json::Value::from(name.as_str()).to_string()
                }
            },
            Self::Keys(control, device) => {
                let names: Vec<&str> =
                    settings.bindings(device).of(control).iter().map(|key| key.name()).collect();
                format!("{names:?}")
            }
        }
    }

    /// Names are unique across tables, so a line on the wrong side of `[keys]` still works.
    pub(super) fn named(name: &str, settings: &Settings) -> Option<Self> {
        let name = name.replace('-', "_").to_lowercase();
        let setting = Setting::from_word(&name).map(Self::Setting);
        settings.entries().find(|it| Some(*it) == setting || it.name() == name)
    }
}
