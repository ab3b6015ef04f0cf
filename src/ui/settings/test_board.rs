//! A small game on which the handling can be felt and changed. It is not recorded.

use std::time::Duration;

use super::value_editor::ValueEditor;
use crate::engine::{Kind, Mode, Rules, Seat, Setup};
use crate::home::settings::{Control, Key, Setting};
use crate::render::scene::{Pane, Scene};
use crate::ui::live::LiveGame;
use crate::ui::{CommandTable, Commands, Context, Cursor, Next, Screen, Trigger, View};

/// The arrows move the piece here, so other keys work the list.
const LIST_KEYS: [(Trigger, &[Key]); 4] = [
    (Trigger::Up, &[Key::PAGE_UP, Key::LEFT_BRACKET]),
    (Trigger::Down, &[Key::PAGE_DOWN, Key::RIGHT_BRACKET, Key::PAD_WEST]),
    (Trigger::Left, &[Key::MINUS, Key::PAD_L2]),
    (Trigger::Right, &[Key::EQUAL, Key::PAD_R2]),
];

pub(crate) struct TestBoard {
    live: LiveGame,
    cursor: Cursor,
    editor: ValueEditor,
}

fn new_game(seat: Option<Seat>, context: &mut Context) -> LiveGame {
    LiveGame::unrecorded(Setup::of(Kind::modern(Mode::Practice)).with_seed(context.random()), seat)
}

impl TestBoard {
    pub fn new(seat: Option<Seat>, chosen: Setting, context: &mut Context) -> Self {
        let cursor = Cursor::at(Setting::HANDLING.iter().position(|&it| it == chosen).unwrap_or(0));
        Self { live: new_game(seat, context), cursor, editor: ValueEditor::new(seat) }
    }

    fn setting(&self) -> Setting {
        Setting::HANDLING[self.cursor.chosen(Setting::HANDLING.len())]
    }
}

impl Screen for TestBoard {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            if self.editor.is_typing() {
                ValueEditor::typing_commands(self.setting(), commands, |it| &mut it.editor);
            } else {
                commands.moves(Rules::Modern, self.editor.seat);
                commands.control(Control::Restart, |it, context| {
                    it.live = new_game(it.editor.seat, context)
                });
                commands.short_list(Setting::HANDLING.len(), |it| &mut it.cursor, false);
                ValueEditor::changing_commands(self.setting(), commands, |it| &mut it.editor);
                commands
                    .add(Trigger::Control(Control::Pause), "Back", |_, _| Next::Back)
                    .or(Trigger::Back)
                    .with_touch_button(0, "Back");
            }
            for (trigger, keys) in LIST_KEYS {
                commands.also(trigger, Trigger::Keys(keys));
            }
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let line = |n: usize| {
            self.editor.line(
                Setting::HANDLING[n],
                Setting::HANDLING[n] == self.setting(),
                view.context,
            )
        };
        let list = self
            .cursor
            .list(Setting::HANDLING.len(), line)
            .with_arrows(self.editor.shows_arrows(self.setting()));
        let mut scene = Scene::new(view.room);
        scene.add_field_to_page(self.live.board(Seat::One, view.context));
        scene.add_page(0, Some("Test board"), vec![Pane::List(list)], view.hints());
        scene.add_page_message(view.message());
        scene
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        if !self.live.game().is_playing() {
            self.live = new_game(self.editor.seat, context);
        }
        self.live.advance(elapsed, None, context).into()
    }

    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        self.live.until_next_move(context)
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }
}
