//! The list of settings and keys.

use std::time::Duration;

use super::value_editor::{self, ValueEditor};
use crate::engine::Seat;
use crate::home::settings::{Control, Device, Entry, Key, Setting};
use crate::render::scene::{BoardView, Line, List, Pane, Scene, Tone};
use crate::replay::Replay;
use crate::ui::{
    CommandTable, Commands, Context, Cursor, Effect, IS_IN_A_BROWSER, Next, Route, Screen, Trigger,
    View,
};

const DEFAULT: Trigger = Trigger::Keys(&[Key::DELETE, Key::BACKSPACE, Key::PAD_NORTH]);

/// The preview of a theme has every piece, a ghost and garbage.
const PREVIEW: &str = "rules modern  pieces T  board
    I......... I.......OO IL....S.OO ILZZ..SSJJ .LLZZ..SJ. TTTOO...J. XXXXXX.XXX XXXXXX.XXX  end
    down down down";

pub(crate) struct SettingsScreen {
    entries: Vec<Entry>,
    cursor: Cursor,
    /// While it waits for a new key, these are the keys that the control keeps beside that one.
    kept_keys: Option<Vec<Key>>,
    editor: ValueEditor,
}

impl SettingsScreen {
    /// A seat means the settings of one of two players at this keyboard.
    pub fn new(seat: Option<Seat>, context: &mut Context) -> Self {
        if seat.is_some() {
            context.home.settings.load_seats();
        }
        let is_of_use = |entry: &Entry| match entry {
            Entry::Keys(_, Device::Pad) => IS_IN_A_BROWSER || cfg!(any(feature = "gamepad", test)),
            Entry::Setting(Setting::Scale) => !IS_IN_A_BROWSER,
            _ => true,
        };
        let entries = context.home.settings.of(seat).entries().filter(is_of_use).collect();
        Self { entries, cursor: Cursor::default(), kept_keys: None, editor: ValueEditor::new(seat) }
    }

    fn entry(&self) -> Entry {
        self.entries[self.cursor.chosen(self.entries.len())]
    }

    fn bind(
        &self,
        control: Control,
        device: Device,
        keys: Vec<Key>,
        context: &mut Context,
    ) -> Result<(), String> {
        let settings = &mut context.home.settings;
        if let Some(other) =
            self.editor.seat.map(Seat::other).filter(|_| device == Device::Keyboard)
            && let Some(key) = keys.iter().find(|&&key| settings.of(Some(other)).keys.has(key))
        {
            return Err(format!("{} is one of player {other}'s keys. Try another.", key.name()));
        }
        settings.bind(self.editor.seat, device, control, keys);
        context.sounds.push(Effect::Turn);
        Ok(())
    }

    /// A key of the other device cancels, so that a gamepad needs no Esc.
    fn capturing_commands(control: Control, device: Device, commands: &mut Commands<Self>) {
        commands
            .add(Trigger::Keys(&[Key::ESC]), "Cancel", |it, _| it.kept_keys = None)
            .with_touch_button(0, "Back");
        commands.on_other_key(move |it, key, context| {
            let mut keys = it.kept_keys.take().unwrap_or_default();
            keys.retain(|&kept| kept != key);
            keys.push(key);
            if key.device() == device { it.bind(control, device, keys, context) } else { Ok(()) }
        });
        commands.on_typed(|_, _, _| {
            Next::Refuse("That key has no name here, so it cannot be bound. Try another.".into())
        });
    }

    fn shows_a_preview(&self) -> bool {
        self.entry() == Entry::Setting(Setting::Theme)
    }

    /// Returns the chosen line between its two neighbours, above a game in the chosen colours.
    fn scene_with_a_preview(&self, view: &View) -> Scene {
        let chosen = self.cursor.chosen(self.entries.len());
        let lines =
            (chosen - 1..=chosen + 1).map(|n| self.line(self.entries[n], view.context)).collect();
        let list = List { lines, first: chosen - 1, chosen, has_arrows: true, is_tall: false };
        let game = PREVIEW.parse::<Replay>().expect("the preview is a valid script").last();
        let mut scene = Scene::new(view.room);
        scene.add_field_to_page(BoardView::new(&game, view.context.look().moving_if(false)));
        scene.add_page(0, Some("Settings"), vec![Pane::List(list)], view.hints());
        scene.add_page_message(view.message());
        scene
    }

    fn line(&self, entry: Entry, context: &Context) -> Line {
        let (control, device) = match entry {
            Entry::Setting(setting) => {
                return self.editor.line(setting, entry == self.entry(), context);
            }
            Entry::Keys(control, device) => (control, device),
        };
        let (label, prompt) = match device {
            Device::Keyboard => (control.label().to_owned(), "press a key"),
            Device::Pad => (
                format!("Pad {}", control.label().trim_start_matches("Move ").to_lowercase()),
                "press a button",
            ),
        };
        match self.kept_keys.is_some() && entry == self.entry() {
            true => Line::new(label, prompt),
            false => Line::new(
                label,
                context.home.settings.of(self.editor.seat).bindings(device).describe(control),
            ),
        }
    }
}

impl Screen for SettingsScreen {
    fn commands(&self, _: &Context) -> CommandTable {
        let seat = self.editor.seat;
        Commands::<Self>::table(|commands| {
            match self.entry() {
                Entry::Keys(control, device) if self.kept_keys.is_some() => {
                    return Self::capturing_commands(control, device, commands);
                }
                Entry::Setting(setting) if self.editor.is_typing() => {
                    return ValueEditor::typing_commands(setting, commands, |it| &mut it.editor);
                }
                Entry::Keys(control, device) => {
                    commands.add(Trigger::Confirm, "Set the key", |it, _| {
                        it.kept_keys = Some(Vec::new())
                    });
                    commands.add(Trigger::Right, "Add a key", move |it, context| {
                        it.kept_keys =
                            Some(context.home.settings.of(seat).bindings(device).of(control).into())
                    });
                    commands.add(DEFAULT, "Default", move |it, context| {
                        it.bind(control, device, control.default_keys(device, seat), context)
                    });
                }
                Entry::Setting(setting) => {
                    if Setting::HANDLING.contains(&setting) {
                        commands.add(Trigger::Confirm, "Try it", move |_, _| {
                            Route::TestBoard(seat, setting)
                        });
                    }
                    ValueEditor::changing_commands(setting, commands, |it| &mut it.editor);
                    commands.add(DEFAULT, "Default", move |_, context| {
                        context.home.settings.change(seat, |it| it.reset(setting))
                    });
                }
            }
            commands.list(self.entries.len(), |it| &mut it.cursor, false);
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        if self.shows_a_preview() {
            return self.scene_with_a_preview(view);
        }
        let mut list =
            self.cursor.list(self.entries.len(), |n| self.line(self.entries[n], view.context));
        let mut about = String::new();
        if let Entry::Setting(setting) = self.entry() {
            list.has_arrows = self.editor.shows_arrows(setting);
            let advice = if value_editor::is_a_number(setting)
                && view.context.device == Some(Device::Keyboard)
            {
                ". Type a number to set it"
            } else {
                ""
            };
            about = format!("{}{advice}", setting.label_and_meaning().1);
        }
        let title = self.editor.seat.map_or("Settings".to_owned(), |seat| format!("Player {seat}"));
        let body = vec![Pane::List(list), Pane::gap(), Pane::paragraph(&about, Tone::Faint)];
        view.page(Some(&self.cursor.title(&title, self.entries.len())), body)
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        self.cursor.suit_a_finger(context.device.is_none());
        Next::Stay
    }

    fn previews_the_music(&self) -> bool {
        self.entry() == Entry::Setting(Setting::Music)
    }
}
