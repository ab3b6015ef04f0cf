//! A small game under the handling settings, to feel them by. It is not recorded.

use std::time::Duration;

use super::settings::setting_line;
use crate::engine::{Action, Game, Kind, Mode, Rules, Seat, Setup};
use crate::home::settings::{Control, Setting};
use crate::render::scene::{Panel, Scene};
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::screen::{Next, Screen};
use crate::ui::steering::Steering;

pub(super) struct Trial {
    seat: Option<Seat>,
    game: Game,
    steering: Steering,
}

impl Trial {
    pub fn new(seat: Option<Seat>, context: &mut Context) -> Self {
        let setup = Setup::of(Kind::modern(Mode::Practice)).with_seed((context.seeds)());
        Self { seat, game: Game::new(&setup), steering: Steering::of(seat) }
    }

    fn action_of(&self, intent: Intent) -> Option<Action> {
        match intent {
            Intent::OfPlayer(seat, action) if Some(seat) == self.seat => Some(action),
            _ => intent.action(),
        }
    }
}

impl Screen for Trial {
    fn scene(&self, context: &Context) -> Scene {
        let settings = context.settings_of(self.seat);
        let line = |it: Setting| setting_line(it, settings);
        let hints = [
            ("Move", &[Control::Left, Control::Right, Control::Down].map(Intent::Control)[..]),
            ("Back", &[Intent::Control(Control::Pause)]),
        ];
        let panel = Panel {
            title: Some("Settings".into()),
            lines: Setting::HANDLING.map(line).into(),
            keys: [(hints[0], settings.bindings(context.device)), (hints[1], context.bindings())]
                .into_iter()
                .flat_map(|(hint, bindings)| self.keymap().hints(&[hint], bindings))
                .collect(),
        };
        let inset = Some(self.game.clone());
        Scene { look: context.settings.look(), panel: Some(panel), inset, ..Scene::default() }
    }

    fn keymap(&self) -> Keymap {
        if self.seat.is_some() { Keymap::TwoPlayers } else { Keymap::Game(Rules::Modern) }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        if let Some(action) = self.action_of(intent) {
            self.steering.press(action, Duration::ZERO, &mut self.game, context);
        }
        if intent == Intent::Control(Control::Restart) || !self.game.is_playing() {
            self.game = Self::new(self.seat, context).game;
        }
        if intent == Intent::Control(Control::Pause) { Next::Back } else { Next::Stay }
    }

    fn release(&mut self, intent: Intent) {
        if let Some(action) = self.action_of(intent) {
            self.steering.release(action);
        }
    }

    fn repeats(&self, _: Intent) -> bool {
        false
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
