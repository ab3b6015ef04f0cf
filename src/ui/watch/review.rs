//! A game's review: its figures and what cost the most, and on a second page its moves, clears and splits.

use std::time::Duration;

use super::{PendingReview, Viewing};
use crate::engine::Status;
use crate::home::settings::Key;
use crate::render::chart::{self, BARS};
use crate::render::figures::{exact_time, split};
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::replay::Replay;
use crate::study::{Figures, Grade, Review};
use crate::text::capitalised;
use crate::ui::learn::{Course, Lesson};
use crate::ui::sharing::SharedGame;
use crate::ui::{CommandTable, Commands, Context, Next, Route, Screen, Trigger, View};
use crate::word::Word;

const LESSONS: usize = 10;
const HABITS: usize = 3;
const PAGE_LINES: usize = 20;

pub(crate) struct ReviewScreen {
    replay: Replay,
    figures: Figures,
    best_splits: Vec<u32>,
    review: PendingReview,
    /// How far down the second page is scrolled, while that page is shown.
    details: Option<usize>,
}

impl ReviewScreen {
    pub fn new(replay: Replay, started: Option<PendingReview>, context: &mut Context) -> Self {
        Self {
            figures: Figures::of(&replay),
            best_splits: context.home.best_splits(&replay).unwrap_or_default(),
            review: started.unwrap_or_else(|| PendingReview::start(&replay, context)),
            replay,
            details: None,
        }
    }

    fn title(&self) -> String {
        let (kind, game) = (self.replay.setup().kind(), &self.figures.game);
        if let Some(seat) = game.seat() {
            let side = Line::naming(&self.replay.header().players.label(seat), game);
            return format!("{} {}", side.left, side.right);
        }
        let result = match (kind.is_against_the_clock(), game.status()) {
            (true, Status::Finished) => exact_time(game.tick()),
            (true, Status::Over) => "topped out".to_owned(),
            (true, _) => "unfinished".to_owned(),
            (false, _) => game.score().to_string(),
        };
        format!("{}, {result}", capitalised(&kind.name()))
    }

    fn summary(&self) -> Vec<Pane> {
        let mut lines: Vec<Line> =
            self.figures.headlines().into_iter().map(|(name, it)| Line::new(name, it)).collect();
        if let Some(accuracy) = self.review.finished().and_then(|it| it.accuracy()) {
            lines.push(Line::new("Accuracy", format!("{accuracy:.1}")).toned(Tone::Good));
        }
        let (mut panes, pace) = (vec![Pane::Text(lines)], self.figures.pace(BARS));
        if !pace.is_empty() {
            let range = format!("{} a second", chart::range(&pace, 1));
            panes.extend([Pane::Text(vec![Line::faint("Pace", range)]), Pane::chart(&pace)]);
        }
        let advice = match self.review.finished().map(|review| &review.advice[..]) {
            None => vec![Line::faint(self.review.progress().unwrap_or_default(), "")],
            Some([]) => Line::paragraph("Nothing in it cost much.", Tone::Good),
            Some(advice) => {
                let heading = Line::new("What cost the most", "").toned(Tone::Bad);
                [heading]
                    .into_iter()
                    .chain(advice.iter().flat_map(|words| Line::bullet(words)))
                    .collect()
            }
        };
        [panes, vec![Pane::gap(), Pane::Text(advice)]].concat()
    }

    fn details(&self) -> Vec<Line> {
        let (splits, best) = (self.figures.timed_splits(), &self.best_splits);
        let split_line = |n: usize| {
            let (name, time) = split(n, splits, best);
            let tone = best
                .get(n)
                .map_or(Tone::Plain, |&it| if splits[n] <= it { Tone::Good } else { Tone::Bad });
            Line::new(name, time).toned(tone)
        };
        let clears = self.figures.named_clears();
        let mut lines = self.review.finished().map(on_the_moves).unwrap_or_default();
        lines.push(Line::faint("Clears", if clears.is_empty() { "none" } else { "" }));
        lines.extend(clears.iter().map(|(name, count)| Line::new(capitalised(name), count)));
        if !splits.is_empty() {
            lines.extend([
                Line::default(),
                Line::faint("Splits", if best.is_empty() { "" } else { "against your best" }),
            ]);
            lines.extend((0..splits.len()).map(split_line));
        }
        lines
    }

    fn drill(&mut self, context: &mut Context) -> Result<Route, &'static str> {
        let marks = self.review.finished().map_or(Vec::new(), |review| review.costliest(LESSONS));
        let course = Course::new(Lesson::retries(&self.replay, marks, context), 0);
        course.map(Route::Practice).ok_or("None of its marks can be retried.")
    }
}

/// Returns the grades, the opener, the habits and the turning point.
fn on_the_moves(review: &Review) -> Vec<Line> {
    let grades = Grade::values().map(|grade| (grade, review.count_of(grade))).filter(|it| it.1 > 0);
    let mut lines: Vec<Line> =
        grades.map(|(grade, count)| Line::new(capitalised(grade.word()), count)).collect();
    lines.extend(review.opener.as_ref().map(|name| Line::new("Opener", name)));
    lines.extend(
        review.habits().take(HABITS).map(|it| Line::new(it.in_words(), "").toned(Tone::Bad)),
    );
    if !lines.is_empty() {
        lines.insert(0, Line::faint("Moves", ""));
        lines.push(Line::default());
    }
    lines
}

impl Screen for ReviewScreen {
    fn commands(&self, _: &Context) -> CommandTable {
        let (has_marks, lowest) =
            (!self.review.marks().is_empty(), self.details().len().saturating_sub(PAGE_LINES));
        Commands::<Self>::table(|commands| {
            if let Some(top) = self.details.filter(|_| lowest > 0) {
                for (trigger, top) in
                    [(Trigger::Up, top.saturating_sub(1)), (Trigger::Down, lowest.min(top + 1))]
                {
                    commands
                        .add(trigger, "Scroll", move |it, _| it.details = Some(top))
                        .repeating(true);
                }
            }
            commands.add(
                Trigger::Confirm,
                if has_marks { "See the marks" } else { "Watch" },
                |it, _| {
                    Route::Viewer(Viewing {
                        review: Some(it.review.clone()),
                        ..Viewing::of(it.replay.clone())
                    })
                },
            );
            if has_marks && self.replay.has_srs() {
                commands.add(Trigger::PRACTISE, "Drill them", Self::drill);
            }
            if self.replay.is_a_match() {
                commands.add(
                    Trigger::Keys(&[Key::S, Key::TAB, Key::PAD_NORTH]),
                    "Other side",
                    |it, _| {
                        Next::Replace(Route::Review(
                            it.replay.clone().seen_from(it.replay.seat().other()),
                            None,
                        ))
                    },
                );
            }
            let other_page = if self.details.is_some() { "Summary" } else { "Moves, splits" };
            commands.option(other_page, false, |it, _, _| it.details = it.details.xor(Some(0)));
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let body = match self.details {
            Some(top) => {
                vec![Pane::Text(self.details().into_iter().skip(top).take(PAGE_LINES).collect())]
            }
            None => self.summary(),
        };
        view.page(Some(&self.title()), body)
    }

    fn advance(&mut self, _: Duration, _: &mut Context) -> Next {
        self.review.poll();
        Next::Stay
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        Some(self.replay.clone().into())
    }
}
