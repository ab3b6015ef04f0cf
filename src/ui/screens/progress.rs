//! Charts of the player's results, pace and finesse, for each kind of game.

use super::shared::{BACK, capitalised, page, selector};
use crate::engine::{Kind, TICKS_PER_SECOND};
use crate::home::{Summary, TABLES};
use crate::render::figures::exact_time;
use crate::render::scene::{Line, Scene, Tone};
use crate::study::pace_in_words;
use crate::text::counted;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::screen::{Next, Screen};

pub(super) struct Progress {
    /// There is a page for each of [`TABLES`].
    pages: Vec<Vec<Line>>,
    shown: usize,
}

impl Progress {
    /// It opens on the kind that was last played out.
    pub fn new(context: &mut Context) -> Self {
        let shelf = context.shelf();
        let own = context.store.own_games(&shelf).map(|(game, _)| game);
        let games: Vec<&Summary> =
            own.filter(|game| game.is_complete() && TABLES.contains(&game.kind())).collect();
        let of_kind = |kind: Kind| -> Vec<&Summary> {
            games.iter().rev().copied().filter(|it| it.kind() == kind).collect()
        };
        let pages = TABLES.map(|kind| lines(kind, &of_kind(kind))).into();
        let shown =
            games.first().and_then(|game| TABLES.iter().position(|&kind| kind == game.kind()));
        Self { pages, shown: shown.unwrap_or(0) }
    }
}

/// The games come oldest first.
fn lines(kind: Kind, games: &[&Summary]) -> Vec<Line> {
    let mut lines = vec![
        selector(&format!("{}, {}", capitalised(&kind.name()), counted(games.len(), "game"))),
        Line::default(),
    ];
    if games.is_empty() {
        lines.extend(Line::paragraph(
            "Play one to its end, and its figures will be charted here.",
            Tone::Faint,
        ));
    }
    let each = |figure: fn(&Summary) -> Option<f64>| -> Vec<f64> {
        games.iter().copied().filter_map(figure).collect()
    };
    if kind.is_against_the_clock() {
        lines.extend(chart("Time", &each(|it| Some(it.ticks.into())), f64::min, |ticks| {
            exact_time(ticks as u32)
        }));
    } else {
        lines.extend(chart("Score", &each(|it| Some(it.score as f64)), f64::max, |score| {
            score.to_string()
        }));
    }
    let pace = each(|it| {
        Some(f64::from(it.pieces) * f64::from(TICKS_PER_SECOND) / f64::from(it.ticks.max(1)))
    });
    lines.extend(chart("Pieces a second", &pace, f64::max, pace_in_words));
    let faults =
        each(|it| Some(100.0 * f64::from(it.finesse_faults?) / f64::from(it.pieces.max(1))));
    lines.extend(chart("Extra keys in 100 pieces", &faults, f64::min, |faults| {
        format!("{faults:.0}")
    }));
    lines
}

fn chart(
    name: &str,
    values: &[f64],
    better: fn(f64, f64) -> f64,
    text: impl Fn(f64) -> String,
) -> Vec<Line> {
    let Some(&latest) = values.last() else { return Vec::new() };
    let best = values.iter().copied().fold(latest, better);
    let figures = Line::new(format!("best {}", text(best)), format!("latest {}", text(latest)));
    vec![Line::new(name, ""), Line::chart(values), figures.toned(Tone::Faint), Line::default()]
}

impl Screen for Progress {
    fn scene(&self, context: &Context) -> Scene {
        let hints = [("Mode", &[Intent::Left, Intent::Right][..]), BACK];
        page(Some("Progress"), self.pages[self.shown].clone(), &hints, context)
    }

    fn press(&mut self, intent: Intent, _: &mut Context) -> Next {
        match intent {
            Intent::Back => return Next::Back,
            Intent::Left => self.shown = (self.shown + self.pages.len() - 1) % self.pages.len(),
            Intent::Right => self.shown = (self.shown + 1) % self.pages.len(),
            _ => {}
        }
        Next::Stay
    }
}
