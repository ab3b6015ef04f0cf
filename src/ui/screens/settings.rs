//! Changing settings in the game. Each change is saved at once.

use super::shared::{BACK, CHANGE, CHOOSE, Hint, page};
use super::value_editor::{TYPING, ValueEditor, is_a_delay, is_a_number};
use crate::engine::Seat;
use crate::home::settings::{Control, Device, Entry, Key, Setting, Settings};
use crate::render::scene::{Line, Scene, Tone};
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::List;
use crate::ui::screen::{Next, Route, Screen};
use crate::ui::{Effect, IS_IN_A_BROWSER};

pub(super) struct SettingsScreen {
    /// With a seat, it has the settings of one of two players here.
    seat: Option<Seat>,
    entries: Vec<Entry>,
    list: List,
    /// While waiting for a new key: the keys that the control keeps beside it.
    capturing: Option<Vec<Key>>,
    editor: ValueEditor,
}

impl SettingsScreen {
    pub fn new(seat: Option<Seat>, context: &mut Context) -> Self {
        if seat.is_some() {
            context.read_seat_settings();
        }
        let is_of_use = |entry: &Entry| match entry {
            Entry::Keys(_, Device::Pad) => IS_IN_A_BROWSER || cfg!(any(feature = "gamepad", test)),
            Entry::Setting(Setting::Scale) => !IS_IN_A_BROWSER,
            _ => true,
        };
        Self {
            seat,

            entries: context.settings_of(seat).entries().filter(is_of_use).collect(),
            list: List::default(),
            capturing: None,
            editor: ValueEditor::default(),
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
    context.play(Some(Effect::Turn));
    context.save_settings();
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
            Entry::Setting(it) => self.editor.line(it, n == self.list.chosen, settings),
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
            _ if self.editor.is_typing() => &TYPING,
            Entry::Setting(it) if Setting::HANDLING.contains(&it) => {
                &[CHOOSE, CHANGE, ("Try it", &[Intent::Confirm]), default, BACK]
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
            let advice = if is_a_number(setting) { ". Type a number to set it" } else { "" };
            lines.extend(Line::paragraph(
                &format!("{}{advice}", setting.label_and_meaning().1),
                Tone::Faint,
            ));
        }
        let title = self.seat.map_or("Settings".to_owned(), |seat| format!("Player {seat}"));
        page(Some(&self.list.title(&title, self.entries.len())), lines, hints, context)
    }

    fn keymap(&self) -> Keymap {
        match (&self.capturing, self.editor.is_typing()) {
            (Some(_), _) => Keymap::Binding,
            (_, true) => Keymap::Text,
            _ => Keymap::Menu,
        }
    }

    fn opens_a_line_at_one_click(&self) -> bool {
        false
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        match (self.entries[self.list.chosen], self.capturing.take(), intent) {
            (Entry::Setting(it), ..) if self.editor.is_typing() => {
                self.editor.press(intent, it, self.seat, context)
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
                self.capturing =
                    Some(context.settings_of(self.seat).bindings(device).of(control).into())
            }
            (Entry::Keys(..), _, Intent::Confirm) => self.capturing = Some(Vec::new()),
            (Entry::Setting(it), _, Intent::Confirm) if Setting::HANDLING.contains(&it) => {
                return Next::Open(Route::Trial(self.seat, it));
            }
            (entry, ..) => {
                if let Entry::Setting(setting) = entry {
                    self.editor.press(intent, setting, self.seat, context);
                }
                self.list.steer(intent, self.entries.len());
            }
        }
        Next::Stay
    }

    fn release(&mut self, _: Intent) {
        self.editor.release();
    }

    fn repeats(&self, intent: Intent) -> bool {
        let is_on_a_delay =
            matches!(self.entries[self.list.chosen], Entry::Setting(it) if is_a_delay(it));
        self.keymap() == Keymap::Menu
            && (matches!(intent, Intent::Up | Intent::Down)
                || (is_on_a_delay && matches!(intent, Intent::Left | Intent::Right)))
    }
}
