//! The best results, a table for each kind of game.

use super::shared::{BACK, CHOOSE, RACE, REVIEW, WATCH, open_game, page, selector};
use crate::engine::Kind;
use crate::home::problem::Problem;
use crate::home::{Best, TABLES};
use crate::render::scene::{Line, Scene, Tone};
use crate::text::capitalised;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::list::List;
use crate::ui::screen::{Next, Screen};

pub(super) struct Tables {
    tables: Vec<(Kind, Vec<Best>)>,
    shown: usize,
    list: List,
}

impl Tables {
    /// It opens on the kind that is wanted, or else on the first that has results.
    pub fn new(wanted: Option<Kind>, context: &mut Context) -> Self {
        let shelf = context.shelf();
        let scores = context.store.scores(&shelf);
        let tables =
            TABLES.map(|kind| (kind, scores.table(kind).cloned().collect::<Vec<_>>())).to_vec();
        let filled = || (0..tables.len()).filter(|&n| !tables[n].1.is_empty());
        let shown =
            filled().find(|&n| Some(tables[n].0) == wanted).or(filled().next()).unwrap_or(0);
        Self { tables, shown, list: List::default() }
    }
}

impl Screen for Tables {
    fn scene(&self, context: &Context) -> Scene {
        let (kind, results) = &self.tables[self.shown];
        let line = |n: usize| {
            let best = &results[n];
            let used = kind.garbage().and(best.pieces);
            let pieces = used.map(|pieces| format!("{pieces} pcs ")).unwrap_or_default();
            Line::new(format!("{:2} {}", n + 1, best.date), format!("{pieces}{:>7}", best.result()))
        };
        let mut lines = vec![selector(&capitalised(&kind.name())), Line::default()];
        lines.extend(self.list.lines(results.len(), line));
        if results.is_empty() {
            let end = if kind.is_against_the_clock() { "to its goal" } else { "to its end" };
            let text = format!("No results yet. To rank, play a fresh game from level 1 {end}.");
            lines.extend(Line::paragraph(&text, Tone::Faint));
        }
        let mode = ("Mode", &[Intent::Left, Intent::Right][..]);
        let hints = if results.is_empty() {
            vec![mode, BACK]
        } else {
            vec![mode, CHOOSE, WATCH, REVIEW, RACE, BACK]
        };
        page(Some("Scores"), lines, &hints, context)
    }

    fn opens_a_line_at_one_click(&self) -> bool {
        false
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        let (count, results) = (self.tables.len(), &self.tables[self.shown].1);
        let step = match intent {
            Intent::Back => return Next::Back,
            Intent::Left => count - 1,
            Intent::Right => 1,
            Intent::Confirm | Intent::Race | Intent::Review if !results.is_empty() => {
                let game = context.store.game_of_result(&results[self.list.chosen]);
                return open_game(
                    intent,
                    game.ok_or_else(|| Problem::new("Its recording is missing.")),
                    context,
                );
            }
            _ => {
                self.list.steer(intent, results.len());
                return Next::Stay;
            }
        };
        (self.shown, self.list) = ((self.shown + step) % count, List::default());
        Next::Stay
    }
}
