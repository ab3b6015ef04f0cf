//! The best results, a table for each kind of game.

use super::choice::Choice;
use super::{Next, Screen, WATCH_OR_RACE_KEYS, capitalised, page, watch_or_race};
use crate::app::store::scores::{Best, Scores, tables};
use crate::app::ui::{Context, Key};
use crate::render::scene::{Line, PANEL_COLUMNS, Scene, Tone};

struct Tables {
    /// Each with its title.
    tables: Vec<(String, Vec<Best>)>,
    shown: usize,
    choice: Choice,
}

pub(super) fn scores(context: &mut Context) -> Box<dyn Screen> {
    let (scores, problem) = Scores::load(&context.home);
    problem.iter().for_each(|problem| context.tell(problem));
    let tables = tables().map(|kind| (capitalised(kind.title()), scores.table(&kind))).to_vec();
    let shown = tables.iter().position(|(_, results)| !results.is_empty()).unwrap_or(0);
    Box::new(Tables { tables, shown, choice: Choice::default() })
}

impl Screen for Tables {
    fn scene(&self, context: &Context) -> Scene {
        let (title, results) = &self.tables[self.shown];
        let line = |(best, place): (&Best, usize)| {
            Line::new(format!("{place:2}  {}", best.date), best.result())
        };
        let mut lines = self.choice.mark(results.iter().zip(1..).map(line).collect());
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
        let keys =
            [&[("Mode", "Left, Right"), ("Choose", "Up, Down")], &WATCH_OR_RACE_KEYS[..]].concat();
        page(Some("Scores"), lines, &keys, context)
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Next {
        context.notice = None;
        let (count, results) = (self.tables.len(), &self.tables[self.shown].1);
        let step = match key {
            Key::ESC => return Next::Back,
            Key::LEFT => count - 1,
            Key::RIGHT => 1,
            _ => {
                self.choice.steer(key, results.len());
                let path = results.get(self.choice.0).map(|best| best.recording(&context.home));
                return path.map_or(Next::Stay, |path| watch_or_race(key, &path, context));
            }
        };
        (self.shown, self.choice) = ((self.shown + step) % count, Choice::default());
        Next::Stay
    }
}
