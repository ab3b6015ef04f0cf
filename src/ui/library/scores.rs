//! The best results, in a table for each kind of game.

use super::game_commands;
use crate::engine::Kind;
use crate::home::problem::Result;
use crate::home::{Best, TABLES};
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::replay::Replay;
use crate::text::capitalised;
use crate::ui::cursor::wrapping_step;
use crate::ui::{AnalysisPlan, CommandTable, Commands, Context, Cursor, Screen, View};

pub(crate) struct ScoreTables {
    /// An index into [`TABLES`].
    shown: usize,
    cursor: Cursor,
}

impl ScoreTables {
    /// It opens on the wanted kind, or if that has no results, on the first kind that has some.
    pub fn new(wanted: Option<Kind>, context: &Context) -> Self {
        let filled =
            || (0..TABLES.len()).filter(|&n| context.home.scores.table(TABLES[n]).next().is_some());
        let shown = filled().find(|&n| Some(TABLES[n]) == wanted).or(filled().next()).unwrap_or(0);
        Self { shown, cursor: Cursor::default() }
    }

    fn results<'a>(&self, context: &'a Context) -> Vec<&'a Best> {
        context.home.scores.table(TABLES[self.shown]).collect()
    }

    fn load(&self, context: &Context) -> Result<Replay> {
        let results = self.results(context);
        context.home.load_result(results[self.cursor.chosen(results.len())])
    }
}

impl Screen for ScoreTables {
    fn commands(&self, context: &Context) -> CommandTable {
        let len = self.results(context).len();
        Commands::<Self>::table(|commands| {
            commands.option("Mode", false, |it, step, _| {
                *it = Self {
                    shown: wrapping_step(it.shown, step, TABLES.len()),
                    cursor: Cursor::default(),
                }
            });
            if len > 0 {
                commands.list(len, |it| &mut it.cursor, false);
                game_commands(commands, Self::load, |it, context| {
                    it.load(context).map(AnalysisPlan::of)
                });
            }
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (kind, results) = (TABLES[self.shown], self.results(view.context));
        let line = |n: usize| {
            let pieces =
                kind.garbage().and(results[n].pieces).map(|pieces| format!("{pieces} pcs "));
            Line::new(
                format!("{:2} {}", n + 1, results[n].date),
                format!("{}{:>7}", pieces.unwrap_or_default(), results[n].result()),
            )
        };
        let end = if kind.is_against_the_clock() { "to its goal" } else { "to its end" };
        let table = match results.len() {
            0 => Pane::paragraph(
                &format!("No results yet. To rank, play a new game from level 1 {end}."),
                Tone::Faint,
            ),
            len => Pane::List(self.cursor.list(len, line)),
        };
        view.page(
            Some("Scores"),
            vec![Pane::Selector(capitalised(&kind.name())), Pane::gap(), table],
        )
    }
}
