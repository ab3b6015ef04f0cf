//! The best results, a table for each kind of game.

use super::shared::{
    BACK, CHOOSE, RACE, REVIEW, WATCH, capitalised, open_recording, page, selector,
};
use crate::engine::Kind;
use crate::home::{Best, TABLES};
use crate::render::scene::{Line, Scene, Tone};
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
        let (scores, problem) = context.outside.store.scores(&shelf);
        if let Some(problem) = problem {
            context.tell(&problem);
        }
        let tables = TABLES.map(|kind| (kind, scores.table(kind))).to_vec();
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
            let used = best.pieces.filter(|_| kind.garbage().is_some());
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
        let hints =
            [("Mode", &[Intent::Left, Intent::Right][..]), CHOOSE, WATCH, REVIEW, RACE, BACK];
        page(Some("Scores"), lines, &hints, context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        context.notice = None;
        let (count, results) = (self.tables.len(), &self.tables[self.shown].1);
        let step = match intent {
            Intent::Back => return Next::Back,
            Intent::Left => count - 1,
            Intent::Right => 1,
            Intent::Confirm | Intent::Race | Intent::Review if !results.is_empty() => {
                let Some(path) = results[self.list.chosen].find_recording(&context.shelf()) else {
                    context.notice = Some("Its recording is missing.".into());
                    return Next::Stay;
                };
                return open_recording(intent, &path, context);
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
