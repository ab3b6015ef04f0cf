//! Changing settings in the game. Each change is saved at once.

use std::time::Duration;

use super::shared::{BACK, CHANGE, CHOOSE, Hint, edit_text, page};
use crate::engine::Seat;
use crate::home::settings::time::milliseconds;
use crate::home::settings::{
    Control, Entry, Field, MAX_COUNTDOWN, MAX_DELAY, MAX_SCALE, Setting, Settings,
};
use crate::home::settings::{Device, Key};
use crate::render::Style;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Players;
use crate::ui::Effect;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::List;
use crate::ui::screen::{Next, Route, Screen};

/// A key held for this many repeats moves a time by five milliseconds, not one.
const PRESSES_TO_HURRY: u32 = 6;

pub(super) struct SettingsScreen {
    /// With a seat, it has the settings of one of two players here.
    seat: Option<Seat>,
    entries: Vec<Entry>,
    list: List,
    /// While waiting for a new key: the keys that the control keeps beside it.
    capturing: Option<Vec<Key>>,
    /// The name, while it is being typed.
    typing: Option<String>,
    /// Since a key was last let go.
    presses: u32,
}

impl SettingsScreen {
    pub fn new(seat: Option<Seat>, context: &mut Context) -> Self {
        if seat.is_some() {
            context.read_seat_settings();
        }
        let is_of_use = |entry: &Entry| {
            cfg!(any(feature = "gamepad", test)) || !matches!(entry, Entry::Keys(_, Device::Pad))
        };
        Self {
            seat,
            typing: None,
            entries: context.settings_of(seat).entries().filter(is_of_use).collect(),
            list: List::default(),
            capturing: None,
            presses: 0,
        }
    }

    fn type_the_name(&mut self, intent: Intent, context: &mut Context) {
        let Some(mut name) = self.typing.take() else { return };
        match intent {
            Intent::Back => {}
            Intent::Confirm => context.settings_of_mut(self.seat).name = Players::safe_name(&name),
            _ => {
                edit_text(&mut name, intent, Players::MAX_NAME_CHARACTERS);
                self.typing = Some(name);
            }
        }
    }
}

pub(super) fn setting_line(setting: Setting, settings: &Settings) -> Line {
    let value = match settings.clone().field(setting) {
        Field::Delay(delay) if delay.is_zero() && Setting::HANDLING.contains(&setting) => {
            "instant, 0 ms".to_owned()
        }
        Field::Delay(length) | Field::Countdown(length) if length.is_zero() => "off".to_owned(),
        Field::Delay(delay) => format!("{} ms", milliseconds(*delay)),
        Field::Countdown(length) => format!("{} s", milliseconds(*length) as f64 / 1000.0),
        Field::Scale(scale) => format!("{scale}x"),
        Field::Percent(percent) => format!("{percent}%"),
        Field::Switch(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
        Field::Style(style) => style.to_string(),
        Field::Name(name) if name.is_empty() => "none".to_owned(),
        Field::Name(name) => name.clone(),
    };
    Line::new(setting.label_and_meaning().0, value)
}

/// Moves a value one step up or down, or for Enter, only one that has two to choose from.
fn change(field: Field, intent: Intent, hurries: bool) {
    let direction = match intent {
        Intent::Left => -1,
        Intent::Right => 1,
        Intent::Confirm => 0,
        _ => return,
    };
    let stepped = |time: Duration, step: i64, most: Duration| {
        Duration::from_millis(milliseconds(time).saturating_add_signed(step * i64::from(direction)))
            .min(most)
    };
    match field {
        Field::Switch(is_on) => *is_on = !*is_on,
        Field::Style(style) => {
            *style = if *style == Style::Modern { Style::Retro } else { Style::Modern }
        }
        Field::Name(_) => {}
        _ if direction == 0 => {}
        Field::Delay(delay) => *delay = stepped(*delay, if hurries { 5 } else { 1 }, MAX_DELAY),
        Field::Countdown(length) => *length = stepped(*length, 500, MAX_COUNTDOWN),
        Field::Scale(scale) => *scale = scale.saturating_add_signed(direction).clamp(1, MAX_SCALE),
        Field::Percent(percent) => {
            *percent = percent.saturating_add_signed(10 * direction).min(100)
        }
    }
}

/// A control that loses its only key gets the freed ones, so two keys swap in one go.
fn rebind(
    context: &mut Context,
    seat: Option<Seat>,
    control: Control,
    device: Device,
    keys: Vec<Key>,
) {
    let messages = context.messages.clone();
    if let Some(other) = seat.map(Seat::other).filter(|_| device == Device::Keyboard)
        && let Some(key) = keys.iter().find(|&&key| context.settings_of(Some(other)).keys.has(key))
    {
        return messages
            .refuse(format!("{} is one of player {other}'s keys. Try another.", key.name()));
    }
    let bindings = context.settings_of_mut(seat).bindings_mut(device);
    let mut freed = bindings.of(control).to_vec();
    freed.retain(|key| !keys.contains(key));
    for loser in bindings.bind(control, keys) {
        if bindings.of(loser).is_empty() {
            let is_free =
                |key: &&Key| loser.rivals().all(|rival| !bindings.of(rival).contains(key));
            bindings.bind(loser, freed.iter().filter(is_free).copied().collect());
        }
        messages.refuse(format!("{} is now {}", loser.label(), bindings.describe(loser)));
    }
}

fn keys_line(control: Control, device: Device, is_capturing: bool, settings: &Settings) -> Line {
    let (label, prompt) = match device {
        Device::Keyboard => (control.label().to_owned(), "press a key"),
        Device::Pad => (
            format!("Pad {}", control.label().trim_start_matches("Move ").to_lowercase()),
            "press a button",
        ),
    };
    Line::new(
        label,
        if is_capturing { prompt.into() } else { settings.bindings(device).describe(control) },
    )
}

impl Screen for SettingsScreen {
    fn scene(&self, context: &Context) -> Scene {
        let settings = context.settings_of(self.seat);
        let line = |n: usize| match self.entries[n] {
            Entry::Setting(Setting::Name) if self.typing.is_some() => {
                Line::new("Name", self.typing.clone().unwrap_or_default() + "_")
            }
            Entry::Setting(it) => setting_line(it, settings),
            Entry::Keys(control, device) => keys_line(
                control,
                device,
                self.capturing.is_some() && n == self.list.chosen,
                settings,
            ),
        };
        let default: Hint = ("Default", &[Intent::Reset]);
        let hints: &[Hint] = match self.entries[self.list.chosen] {
            _ if self.capturing.is_some() => &[("Cancel", &[Intent::Back])],
            Entry::Setting(it) if Setting::HANDLING.contains(&it) => {
                &[CHOOSE, CHANGE, ("Try it", &[Intent::Confirm]), default, BACK]
            }
            Entry::Setting(Setting::Name) if self.typing.is_some() => {
                &[("Save", &[Intent::Confirm]), ("Cancel", &[Intent::Back])]
            }
            Entry::Setting(Setting::Name) => {
                &[CHOOSE, ("Type it", &[Intent::Confirm]), default, BACK]
            }
            Entry::Setting(_) => &[CHOOSE, CHANGE, default, BACK],
            Entry::Keys(..) => &[
                CHOOSE,
                ("Set the key", &[Intent::Confirm]),
                ("Add a key", &[Intent::Right]),
                default,
                BACK,
            ],
        };
        let mut lines = self.list.lines(self.entries.len(), line);
        if let Entry::Setting(setting) = self.entries[self.list.chosen] {
            lines.push(Line::default());
            lines.extend(Line::paragraph(setting.label_and_meaning().1, Tone::Faint));
        }
        let title = self.seat.map_or("Settings".to_owned(), |seat| format!("Player {seat}"));
        page(Some(&self.list.title(&title, self.entries.len())), lines, hints, context)
    }

    fn keymap(&self) -> Keymap {
        match (&self.capturing, &self.typing) {
            (Some(_), _) => Keymap::Binding,
            (_, Some(_)) => Keymap::Text,
            _ => Keymap::Menu,
        }
    }

    fn opens_a_line_at_one_click(&self) -> bool {
        false
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        let old = context.settings_of(self.seat).clone();
        match (self.entries[self.list.chosen], self.capturing.take(), intent) {
            _ if self.typing.is_some() => self.type_the_name(intent, context),
            (Entry::Setting(Setting::Name), _, Intent::Confirm) => {
                self.typing = Some(old.name.clone())
            }
            // The other device cancels.
            (Entry::Keys(control, device), Some(mut keys), Intent::Bind(key))
                if key.device() == device =>
            {
                keys.retain(|kept| *kept != key);
                rebind(context, self.seat, control, device, [keys, vec![key]].concat());
            }
            (_, Some(keys), Intent::Nameless) => {
                context
                    .messages
                    .refuse("That key has no name here, so it cannot be bound. Try another.");
                self.capturing = Some(keys);
            }
            (_, Some(_), _) => {}
            (_, None, Intent::Back) => return Next::Back,
            (Entry::Keys(control, device), _, Intent::Reset) => {
                rebind(context, self.seat, control, device, control.default_keys(device, self.seat))
            }
            (Entry::Keys(control, device), _, Intent::Right) => {
                self.capturing = Some(old.bindings(device).of(control).into())
            }
            (Entry::Keys(..), _, Intent::Confirm) => self.capturing = Some(Vec::new()),
            (Entry::Setting(it), _, Intent::Confirm) if Setting::HANDLING.contains(&it) => {
                return Next::Open(Route::Trial(self.seat));
            }
            (Entry::Setting(setting), _, Intent::Reset) => {
                context.settings_of_mut(self.seat).reset(setting)
            }
            (entry, ..) => {
                self.presses += 1;
                if let Entry::Setting(setting) = entry {
                    change(
                        context.settings_of_mut(self.seat).field(setting),
                        intent,
                        self.presses > PRESSES_TO_HURRY,
                    );
                }
                self.list.steer(intent, self.entries.len());
            }
        }
        if *context.settings_of(self.seat) != old {
            context.play(Some(Effect::Turn));
            context.save_settings();
        }
        Next::Stay
    }

    fn release(&mut self, _: Intent) {
        self.presses = 0;
    }

    fn repeats(&self, intent: Intent) -> bool {
        let counts_ticks = matches!(
            self.entries[self.list.chosen],
            Entry::Setting(setting) if matches!(Settings::default().field(setting), Field::Delay(_))
        );
        self.capturing.is_none()
            && self.typing.is_none()
            && (matches!(intent, Intent::Up | Intent::Down)
                || (counts_ticks && matches!(intent, Intent::Left | Intent::Right)))
    }
}
