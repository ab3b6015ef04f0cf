//! Charts of the player's results, pace and finesse, for each kind of game.

use crate::engine::{Kind, Mode, Source, TICKS_PER_SECOND};
use crate::home::{Summary, TABLES, name_with_rules};
use crate::render::figures::exact_time;
use crate::render::scene::{Line, PAGE_COLUMNS, Pane, Scene, Tone};
use crate::study::pace_in_words;
use crate::text::{capitalised, counted};
use crate::ui::cursor::wrapping_step;
use crate::ui::{CommandTable, Commands, Context, Route, Screen, Trigger, View};

/// The games that one page charts: where they were played, and their kind.
type Subject = (Option<Source>, Kind);

pub(crate) struct ProgressCharts {
    subject: Subject,
}

fn subject_of(game: &Summary) -> Subject {
    (game.source(), game.kind())
}

/// Returns the player's games that were played to their end, the newest first.
fn complete_games(context: &Context) -> impl DoubleEndedIterator<Item = &Summary> {
    context.home.games.own().summaries().filter(|game| game.is_complete())
}

/// Returns each kind that has a table of scores, and then each kind of imported game.
fn subjects(context: &Context) -> Vec<Subject> {
    let mut subjects: Vec<Subject> = TABLES.map(|kind| (None, kind)).into();
    for game in complete_games(context).filter(|game| game.import.is_some()) {
        if !subjects.contains(&subject_of(game)) {
            subjects.push(subject_of(game));
        }
    }
    subjects
}

fn a_second(count: u32, game: &Summary) -> f64 {
    f64::from(count) * f64::from(TICKS_PER_SECOND) / f64::from(game.ticks.max(1))
}

/// Returns a chart with its name, and with its best and its latest value.
pub(super) fn chart(
    name: &str,
    values: &[f64],
    better: fn(f64, f64) -> f64,
    text: impl Fn(f64) -> String,
) -> Vec<Pane> {
    let Some(&latest) = values.last() else { return Vec::new() };
    let best = values.iter().copied().fold(latest, better);
    let figures = Line::faint(format!("best {}", text(best)), format!("latest {}", text(latest)));
    vec![
        Pane::Text(vec![Line::new(name, "")]),
        Pane::chart(values),
        Pane::Text(vec![figures, Line::default()]),
    ]
}

impl ProgressCharts {
    /// It opens on the kind that was last played to its end.
    pub fn new(context: &Context) -> Self {
        let subjects = subjects(context);
        let latest = complete_games(context).map(subject_of).find(|it| subjects.contains(it));
        Self { subject: latest.unwrap_or(subjects[0]) }
    }

    /// Returns the games of the page that is shown, the oldest first.
    fn games<'a>(&self, context: &'a Context) -> impl Iterator<Item = &'a Summary> {
        complete_games(context).rev().filter(|game| subject_of(game) == self.subject)
    }

    fn charts(&self, games: &[&Summary]) -> Vec<Pane> {
        let each = |figure: fn(&Summary) -> Option<f64>| -> Vec<f64> {
            games.iter().copied().filter_map(figure).collect()
        };
        let (_, kind) = self.subject;
        let result = if kind.is_against_the_clock() {
            chart("Time", &each(|it| Some(it.ticks.into())), f64::min, |ticks| {
                exact_time(ticks as u32)
            })
        } else if kind.mode() == Mode::Versus {
            let attack = each(|it| Some(60.0 * a_second(it.import.as_ref()?.attack, it)));
            chart("Attack a minute", &attack, f64::max, |lines| format!("{lines:.1}"))
        } else {
            chart("Score", &each(|it| Some(it.score as f64)), f64::max, |score| score.to_string())
        };
        let pace = chart(
            "Pieces a second",
            &each(|it| Some(a_second(it.pieces, it))),
            f64::max,
            pace_in_words,
        );
        let faults =
            each(|it| Some(100.0 * f64::from(it.finesse_faults?) / f64::from(it.pieces.max(1))));
        [
            result,
            pace,
            chart("Extra keys in 100 pieces", &faults, f64::min, |faults| format!("{faults:.0}")),
        ]
        .concat()
    }
}

impl Screen for ProgressCharts {
    fn commands(&self, context: &Context) -> CommandTable {
        let (_, kind) = self.subject;
        Commands::<Self>::table(|commands| {
            commands.option("Mode", false, |it, step, context| {
                let subjects = subjects(context);
                let shown = subjects.iter().position(|&subject| subject == it.subject).unwrap_or(0);
                it.subject = subjects[wrapping_step(shown, step, subjects.len())];
            });
            if kind.rules().properties().has_srs && self.games(context).next().is_some() {
                commands.add(Trigger::Confirm, "Accuracy", move |it, context| {
                    Route::Accuracy(
                        name_with_rules(kind),
                        it.games(context).map(Summary::id).collect(),
                    )
                });
            }
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let ((source, kind), games) = (self.subject, Vec::from_iter(self.games(view.context)));
        let source = source.map(|source| {
            Line::faint(format!("{:^PAGE_COLUMNS$}", format!("From {}", source.title())), "")
        });
        let mut body = vec![
            Pane::Selector(format!(
                "{}, {}",
                capitalised(&name_with_rules(kind)),
                counted(games.len(), "game")
            )),
            Pane::Text(vec![source.unwrap_or_default()]),
        ];
        if games.is_empty() {
            body.push(Pane::paragraph(
                "Play one to its end, and its figures will be charted here.",
                Tone::Faint,
            ));
        }
        view.page(Some("Progress"), [body, self.charts(&games)].concat())
    }
}
