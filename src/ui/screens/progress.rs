//! Charts of the player's results, pace and finesse, for each kind of game.

use super::shared::{BACK, page, selector};
use crate::engine::{Kind, Mode, Source, TICKS_PER_SECOND};
use crate::home::{Summary, TABLES};
use crate::render::figures::exact_time;
use crate::render::scene::{Line, PANEL_COLUMNS, Scene, Tone};
use crate::replay::Id;
use crate::study::pace_in_words;
use crate::text::capitalised;
use crate::text::counted;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::screen::{Next, Route, Screen};

pub(super) struct Progress {
    /// There is a page for each of [`TABLES`], and then for each kind of imported game.
    pages: Vec<Page>,
    shown: usize,
}

struct Page {
    kind: Kind,
    lines: Vec<Line>,
    /// The oldest comes first.
    games: Vec<Id>,
}

type Subject = (Option<Source>, Kind);

impl Page {
    fn is_graded(&self) -> bool {
        self.kind.rules().properties().has_srs && !self.games.is_empty()
    }
}

impl Progress {
    /// It opens on the kind that was last played out.
    pub fn new(context: &mut Context) -> Self {
        let shelf = context.shelf();
        let subject = |game: &Summary| (game.source(), game.kind());
        let own = context.store.own_games(&shelf).map(|(game, _)| game);
        let games: Vec<&Summary> = own.filter(|game| game.is_complete()).collect();
        let mut subjects: Vec<Subject> = TABLES.map(|kind| (None, kind)).into();
        for game in games.iter().filter(|game| game.import.is_some()) {
            if !subjects.contains(&subject(game)) {
                subjects.push(subject(game));
            }
        }
        let page = |&wanted: &Subject| {
            let games = games.iter().rev().copied().filter(|it| subject(it) == wanted);
            let games: Vec<&Summary> = games.collect();
            Page {
                kind: wanted.1,
                lines: lines(wanted, &games),
                games: games.iter().map(|it| it.id()).collect(),
            }
        };
        let place = |game: &&Summary| subjects.iter().position(|&it| it == subject(game));
        Self {
            pages: subjects.iter().map(page).collect(),
            shown: games.iter().find_map(place).unwrap_or(0),
        }
    }
}

/// The games come oldest first.
fn lines((source, kind): Subject, games: &[&Summary]) -> Vec<Line> {
    let from = source.map(|source| format!("From {}", source.title()));
    let mut lines = vec![
        selector(&format!("{}, {}", capitalised(&kind.name()), counted(games.len(), "game"))),
        from.map_or(Line::default(), |it| {
            Line::new(format!("{it:^PANEL_COLUMNS$}"), "").toned(Tone::Faint)
        }),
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
    } else if kind.mode() == Mode::Versus {
        let attack = each(|it| Some(60.0 * a_second(it.import.as_ref()?.attack, it)));
        lines.extend(chart("Attack a minute", &attack, f64::max, |lines| format!("{lines:.1}")));
    } else {
        lines.extend(chart("Score", &each(|it| Some(it.score as f64)), f64::max, |score| {
            score.to_string()
        }));
    }
    let pace = each(|it| Some(a_second(it.pieces, it)));
    lines.extend(chart("Pieces a second", &pace, f64::max, pace_in_words));
    let faults =
        each(|it| Some(100.0 * f64::from(it.finesse_faults?) / f64::from(it.pieces.max(1))));
    lines.extend(chart("Extra keys in 100 pieces", &faults, f64::min, |faults| {
        format!("{faults:.0}")
    }));
    lines
}

fn a_second(count: u32, game: &Summary) -> f64 {
    f64::from(count) * f64::from(TICKS_PER_SECOND) / f64::from(game.ticks.max(1))
}

pub(super) fn chart(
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
        let (shown, mut hints) =
            (&self.pages[self.shown], vec![("Mode", &[Intent::Left, Intent::Right][..]), BACK]);
        if shown.is_graded() {
            hints.insert(1, ("Accuracy", &[Intent::Confirm]));
        }
        page(Some("Progress"), shown.lines.clone(), &hints, context)
    }

    fn press(&mut self, intent: Intent, _: &mut Context) -> Next {
        let shown = &self.pages[self.shown];
        match intent {
            Intent::Confirm if shown.is_graded() => {
                return Next::Open(Route::Accuracy(shown.kind.name(), shown.games.clone()));
            }
            Intent::Back => return Next::Back,
            Intent::Left => self.shown = (self.shown + self.pages.len() - 1) % self.pages.len(),
            Intent::Right => self.shown = (self.shown + 1) % self.pages.len(),
            _ => {}
        }
        Next::Stay
    }
}
