//! A game that was taken over or continued, waiting for a key. It then resumes as after a pause.

use super::game::may_rank;
use super::{Plan, rules_change_notice};
use crate::engine::Game;
use crate::home::settings::Key;
use crate::render::scene::{BoardView, Line, Pane, Scene, Tone};
use crate::ui::{CommandTable, Commands, Context, Next, Route, Screen, Trigger, View};

pub(crate) struct Ready {
    plan: Plan,
    game: Game,
    is_covered: bool,
}

impl Ready {
    pub fn new(plan: Plan, context: &mut Context) -> Self {
        let (past, origin) = plan.past(&mut context.platform.random);
        Self { game: past.last(), is_covered: may_rank(&past.sequel_header(origin)), plan }
    }

    fn resume(&self) -> Next {
        Next::Replace(Route::Play { plan: self.plan.clone(), counts_down: true })
    }
}

impl Screen for Ready {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.back();
            commands.add(Trigger::Confirm, "", |it, _| it.resume());
            // Alt and Cmd are pressed on the way to another window.
            commands.on_other_key(
                |it, key: Key, _| if key.is_system_modifier() { Next::Stay } else { it.resume() },
            );
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let look = view.context.look().moving_if(false);
        let mut scene = Scene::new(view.room);
        let layout = scene.add_board(
            0,
            BoardView::new(&self.game, if self.is_covered { look.covered() } else { look }),
        );
        let headline = Line::new("Any key plays on", "").toned(Tone::Selected);
        scene.add_headline(&layout, Pane::Headline(headline), view.short_hints());
        scene.add_card(&layout, vec![Pane::DenseText(rules_change_notice(&self.game))]);
        scene
    }
}
