//! The test board: a small game on which the handling can be felt and changed. It is not recorded.

use std::time::Duration;

use super::shared::Hint;
use super::value_editor::{TYPING, ValueEditor, is_a_delay};
use crate::engine::{Action, Game, Kind, Mode, Rules, Seat, Setup};
use crate::home::settings::{Control, Device, Key, Setting};
use crate::render::scene::{Panel, Scene, Target};
use crate::ui::context::Context;
use crate::ui::event::Gesture;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::List;
use crate::ui::screen::{Next, Screen};
use crate::ui::steering::Steering;

const WITH_KEYS: [Hint; 2] =
    [("Choose", &[Intent::Up, Intent::Down]), ("Change", &[Intent::Left, Intent::Right])];
/// A pad has no spare buttons but those for practice.
const WITH_A_PAD: [Hint; 2] = [
    ("Choose", &[Intent::Control(Control::Hint)]),
    ("Change", &[Intent::Control(Control::Undo), Intent::Control(Control::Redo)]),
];
const BACK: Hint = ("Back", &[Intent::Control(Control::Pause)]);

pub(super) struct Trial {
    seat: Option<Seat>,
    game: Game,
    steering: Steering,
    list: List,
    editor: ValueEditor,
}

fn new_game(context: &mut Context) -> Game {
    Game::new(&Setup::of(Kind::modern(Mode::Practice)).with_seed((context.seeds)()))
}

impl Trial {
    pub fn new(seat: Option<Seat>, chosen: Setting, context: &mut Context) -> Self {
        let list = List::at(Setting::HANDLING.iter().position(|&it| it == chosen).unwrap_or(0));
        Self {
            seat,
            game: new_game(context),
            steering: Steering::of(seat),
            list,
            editor: ValueEditor::default(),
        }
    }

    fn action_of(&self, intent: Intent) -> Option<Action> {
        match intent {
            Intent::OfPlayer(seat, action) if Some(seat) == self.seat => Some(action),
            _ => intent.action(),
        }
    }

    fn setting(&self) -> Setting {
        Setting::HANDLING[self.list.chosen]
    }

    fn tune(&mut self, intent: Intent, context: &mut Context) {
        let plays = |digit: char| {
            Key::named(&digit.to_string()).is_some_and(|key| {
                let keys = &context.settings_of(self.seat).keys;
                keys.has(key) || key.twin().is_some_and(|twin| keys.has(twin))
            })
        };
        let intent = match intent {
            Intent::Type(digit) if !self.editor.is_typing() && plays(digit) => return,
            Intent::Control(Control::Hint) => Intent::Down,
            Intent::Control(Control::Undo) => Intent::Left,
            Intent::Control(Control::Redo) => Intent::Right,
            other => other,
        };
        self.editor.press(intent, self.setting(), self.seat, context);
        self.list.steer(intent, Setting::HANDLING.len());
    }
}

impl Screen for Trial {
    fn scene(&self, context: &Context) -> Scene {
        let settings = context.settings_of(self.seat);
        let line =
            |n: usize| self.editor.line(Setting::HANDLING[n], n == self.list.chosen, settings);
        let hints: Vec<Hint> = match context.device {
            _ if self.editor.is_typing() => TYPING.into(),
            Device::Keyboard => [&WITH_KEYS[..], &[BACK]].concat(),
            Device::Pad => [&WITH_A_PAD[..], &[BACK]].concat(),
        };
        let panel = Panel {
            title: Some("Test board".into()),
            lines: self.list.lines(Setting::HANDLING.len(), line),
            keys: self.keymap().hints(&hints, context.bindings()),
        };
        let (look, inset) = (context.settings.look(), Some(self.game.clone()));
        Scene { look, panel: Some(panel), inset, warning: context.warning(), ..Scene::default() }
    }

    fn keymap(&self) -> Keymap {
        match self.seat {
            _ if self.editor.is_typing() => Keymap::Text,
            Some(_) => Keymap::TwoPlayers,
            None => Keymap::Game(Rules::Modern),
        }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        context.messages.dismiss();
        match self.action_of(intent) {
            Some(action) => self.steering.press(action, Duration::ZERO, &mut self.game, context),
            None => self.tune(intent, context),
        }
        if intent == Intent::Control(Control::Restart) || !self.game.is_playing() {
            self.game = new_game(context);
        }
        if intent == Intent::Control(Control::Pause) { Next::Back } else { Next::Stay }
    }

    fn release(&mut self, intent: Intent) {
        self.editor.release();
        self.action_of(intent).into_iter().for_each(|action| self.steering.release(action));
    }

    fn repeats(&self, intent: Intent) -> bool {
        let changes = matches!(
            intent,
            Intent::Left | Intent::Right | Intent::Control(Control::Undo | Control::Redo)
        );
        changes && is_a_delay(self.setting())
    }

    /// The arrows of an option must not stand for Left and Right, which move the piece here.
    fn point(
        &mut self,
        gesture: Gesture,
        target: Option<&Target>,
        context: &mut Context,
    ) -> Option<Next> {
        let (place, intent) = match (gesture, target?) {
            _ if self.editor.is_typing() => return None,
            (Gesture::Click, Target::Line { place, .. }) => (*place, Intent::Other),
            (Gesture::Click, Target::Key { label, place }) => {
                ((*place)?, if label == "Left" { Intent::Left } else { Intent::Right })
            }
            _ => return None,
        };
        self.list = List::at(place);
        self.tune(intent, context);
        self.editor.release();
        Some(Next::Stay)
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        self.steering.advance(elapsed, &mut self.game, context);
        Next::Stay
    }

    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        Some(self.steering.until_next(context))
    }

    fn lose_focus(&mut self) {
        self.steering.release_all();
    }
}
