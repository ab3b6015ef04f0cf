//! A game that was taken over or continued, waiting for the player's hands.

use crate::engine::Game;
use crate::render::Look;
use crate::render::scene::{Line, Scene, Tone};
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::plan::Plan;
use crate::ui::screen::{Next, Route, Screen};

pub(super) struct Ready {
    plan: Plan,
    game: Game,
}

impl Ready {
    pub fn new(plan: Plan, context: &mut Context) -> Self {
        Self { game: plan.past(&mut context.seeds).0.last(), plan }
    }
}

impl Screen for Ready {
    fn scene(&self, context: &Context) -> Scene {
        let keys = self.keymap().keys(&[Intent::Back], context.bindings());
        let way_back = if keys.is_empty() { keys } else { format!("{keys}: back") };
        Scene {
            game: Some(self.game.clone()),
            look: Look { flash: false, ..context.settings.look() },
            headline: Some(Line::new("Any key plays on", way_back).toned(Tone::Selected)),
            ..Scene::default()
        }
    }

    fn keymap(&self) -> Keymap {
        Keymap::Ready(self.game.rules())
    }

    fn press(&mut self, intent: Intent, _: &mut Context) -> Next {
        match intent {
            Intent::Back => Next::Back,
            Intent::Other => Next::Stay,
            _ => Next::Become(Route::Play(self.plan.clone(), intent)),
        }
    }
}
