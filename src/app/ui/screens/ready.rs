//! A game that was taken over or continued, waiting for the player's hands.

use super::play::Play;
use super::{Next, Screen};
use crate::app::ui::{Context, Key, Plan};
use crate::engine::Game;
use crate::render::scene::{Line, Scene, Tone};

pub(super) struct Ready {
    plan: Plan,
    game: Game,
}

impl Ready {
    pub fn new(plan: Plan) -> Self {
        Self { game: plan.past().last(), plan }
    }
}

impl Screen for Ready {
    fn scene(&self, context: &Context) -> Scene {
        Scene {
            game: Some(self.game.clone()),
            look: context.settings.look(),
            headline: Some(Line::new("Any key plays on", "Esc: back").toned(Tone::Selected)),
            ..Scene::default()
        }
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Next {
        let control = context.settings.keys.control(key, self.game.rules());
        let acts = control.is_some_and(|control| control.action().is_some());
        if !acts && key == Key::ESC {
            return Next::Back;
        } else if !acts && key.is_system_modifier() {
            return Next::Stay;
        }
        let mut play = Play::new(&self.plan, context);
        match acts.then(|| play.press(key, context)) {
            None | Some(Next::Stay) => Next::Become(Box::new(play)),
            Some(results) => results,
        }
    }
}
