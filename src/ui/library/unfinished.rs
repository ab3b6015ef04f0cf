//! The games that can be continued.

use crate::home::{Continuation, Summary};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Pane, Scene};
use crate::replay::Id;
use crate::text::counted;
use crate::ui::{
    CommandTable, Commands, Context, Cursor, Next, Plan, Route, Screen, Trigger, View,
};

#[derive(Default)]
pub(crate) struct Unfinished {
    cursor: Cursor,
}

pub(crate) fn continue_game(id: Id, context: &mut Context) -> Next {
    let plan = |Continuation { past, is_a_first_try }| {
        Route::Begin(Plan::Continue { past, is_a_first_try })
    };
    context.home.continue_game(id).map(plan).into()
}

impl Unfinished {
    fn chosen<'a>(&self, context: &'a Context) -> Option<&'a Summary> {
        let games = context.home.games.unfinished();
        games.get(self.cursor.chosen(games.len()))?.summary()
    }
}

impl Screen for Unfinished {
    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.list(context.home.games.unfinished().len(), |it| &mut it.cursor, true);
            if let Some(id) = self.chosen(context).map(Summary::id) {
                commands
                    .add(Trigger::Confirm, "Play on", move |_, context| continue_game(id, context));
            }
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (games, now) = (view.context.home.games.unfinished(), view.context.now());
        let line = |n: usize| {
            let (saved, game) = games.get(n).and_then(|it| Some(it).zip(it.summary()))?;
            Some(Line::new(format!("{} {}", saved.when(now), game.short_name()), game.result()))
        };
        let about = match self.chosen(view.context) {
            Some(game) => Line::faint(counted(game.pieces, "piece"), seconds(game.ticks)),
            None => Line::faint("No games yet.", ""),
        };
        let list = Pane::List(self.cursor.list(games.len(), |n| line(n).unwrap_or_default()));
        view.page(
            Some(&self.cursor.title("Continue", games.len())),
            vec![list, Pane::gap(), Pane::Text(vec![about])],
        )
    }
}
