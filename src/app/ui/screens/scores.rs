//! The best results, a table for each kind of game.

use super::shared::{BACK, CHOOSE, RACE, WATCH, capitalised, page, watch_or_race};
use crate::app::store::scores::{Best, TABLES};
use crate::app::ui::context::Context;
use crate::app::ui::intent::Intent;
use crate::app::ui::list::List;
use crate::app::ui::screen::{Next, Screen};
use crate::render::scene::{Line, PANEL_COLUMNS, Scene, Tone};

pub(super) struct Tables {
    /// Each with its title.
    tables: Vec<(String, Vec<Best>)>,
    shown: usize,
    list: List,
}

impl Tables {
    pub fn new(context: &mut Context) -> Self {
        let shelf = context.shelf();
        let (scores, problem) = context.outside.store.scores(&shelf);
        if let Some(problem) = problem {
            context.tell(&problem);
        }
        let tables = TABLES.map(|kind| (capitalised(kind.title()), scores.table(kind))).to_vec();
        let shown = tables.iter().position(|(_, results)| !results.is_empty()).unwrap_or(0);
        Self { tables, shown, list: List::default() }
    }
}

impl Screen for Tables {
    fn scene(&self, context: &Context) -> Scene {
        let (title, results) = &self.tables[self.shown];
        let line =
            |n: usize| Line::new(format!("{:2}  {}", n + 1, results[n].date), results[n].result());
        let mut lines = self.list.lines(results.len(), line);
        if lines.is_empty() {
            let text = [
                "No results yet. To rank, play",
                "a fresh game from level 1 to",
                "its end; a sprint, to 40 lines",
            ];
            lines.extend(text.map(|text| Line::new(text, "").toned(Tone::Faint)));
        }
        lines.splice(
            ..0,
            [Line::new(format!("{:^PANEL_COLUMNS$}", format!("< {title} >")), ""), Line::default()],
        );
        let hints = [("Mode", &[Intent::Left, Intent::Right][..]), CHOOSE, WATCH, RACE, BACK];
        page(Some("Scores"), lines, &hints, context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        context.notice = None;
        let (count, results) = (self.tables.len(), &self.tables[self.shown].1);
        let step = match intent {
            Intent::Back => return Next::Back,
            Intent::Left => count - 1,
            Intent::Right => 1,
            Intent::Confirm | Intent::Race if !results.is_empty() => {
                let Some(path) = results[self.list.chosen].find_recording(&context.shelf()) else {
                    context.notice = Some("Its recording is missing.".into());
                    return Next::Stay;
                };
                return watch_or_race(intent, &path, context);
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
