//! A game's review: its figures and what cost the most, and on a second page its moves, clears and splits.

use std::time::Duration;

use super::shared::{BACK, Hint, page};
use crate::engine::Status;
use crate::render::chart::{self, BARS};
use crate::render::figures::{exact_time, split};
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Replay;
use crate::study::{Figures, Grade, Review};
use crate::text::capitalised;
use crate::ui::context::Context;
use crate::ui::course::{Course, MarkToRetry};
use crate::ui::intent::Intent;
use crate::ui::pending_review::PendingReview;
use crate::ui::screen::{Next, Route, Screen, Viewing};
use crate::word::Word;

const LESSONS: usize = 10;
const HABITS: usize = 3;
const PAGE_LINES: usize = 20;

pub(super) struct ReviewScreen {
    replay: Replay,
    figures: Figures,
    best_splits: Vec<u32>,
    review: PendingReview,
    /// On the second page, how far down it is scrolled.
    details: Option<usize>,
}

impl ReviewScreen {
    pub fn new(replay: Replay, begun: Option<PendingReview>, context: &mut Context) -> Self {
        Self {
            figures: Figures::of(&replay),
            best_splits: context.store.best_splits(&replay).unwrap_or_default(),
            review: begun.unwrap_or_else(|| PendingReview::start(&replay, context)),
            replay,
            details: None,
        }
    }

    fn title(&self) -> String {
        let (kind, game) = (self.replay.setup().kind(), &self.figures.game);
        if let Some(seat) = game.seat() {
            let side =
                Line::naming(&format!("{:.10}", self.replay.header().players.label(seat)), game);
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

    fn summary(&self) -> Vec<Line> {
        let mut lines: Vec<Line> =
            self.figures.headlines().into_iter().map(|(name, it)| Line::new(name, it)).collect();
        if let Some(accuracy) = self.review.finished().and_then(|it| it.accuracy()) {
            lines.push(Line::new("Accuracy", format!("{accuracy:.1}")).toned(Tone::Good));
        }
        let pace = self.figures.pace(BARS);
        if !pace.is_empty() {
            let range = format!("{} a second", chart::range(&pace, 1));
            lines.extend([Line::new("Pace", range).toned(Tone::Faint), Line::chart(&pace)]);
        }
        lines.push(Line::default());
        match self.review.finished() {
            None => lines
                .push(Line::new(self.review.progress().unwrap_or_default(), "").toned(Tone::Faint)),
            Some(review) if review.advice.is_empty() => {
                lines.extend(Line::paragraph("Nothing in it cost much.", Tone::Good))
            }
            Some(review) => {
                lines.push(Line::new("What cost the most", "").toned(Tone::Bad));
                lines.extend(review.advice.iter().flat_map(|words| Line::bullet(words)));
            }
        }
        lines
    }

    fn details(&self) -> Vec<Line> {
        let heading = |left: &str, right: &str| Line::new(left, right).toned(Tone::Faint);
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
        lines.push(heading("Clears", if clears.is_empty() { "none" } else { "" }));
        lines.extend(clears.iter().map(|(name, count)| Line::new(capitalised(name), count)));
        if !splits.is_empty() {
            lines.extend([
                Line::default(),
                heading("Splits", if best.is_empty() { "" } else { "against your best" }),
            ]);
            lines.extend((0..splits.len()).map(split_line));
        }
        lines
    }

    fn drill(&self, context: &mut Context) -> Option<Course> {
        let retries = MarkToRetry::each(&self.replay, self.review.finished()?.costliest(LESSONS));
        let course = Course::drill(retries, &mut context.seeds)?;
        context.note_looking_ahead(&self.replay);
        Some(course)
    }
}

/// The grades, the opener, the habits and the turning point.
fn on_the_moves(review: &Review) -> Vec<Line> {
    let grades = Grade::values().map(|grade| (grade, review.count_of(grade))).filter(|it| it.1 > 0);
    let mut lines: Vec<Line> =
        grades.map(|(grade, count)| Line::new(capitalised(grade.word()), count)).collect();
    lines.extend(review.opener.as_ref().map(|name| Line::new("Opener", name)));
    lines.extend(
        review.habits().take(HABITS).map(|it| Line::new(it.in_words(), "").toned(Tone::Bad)),
    );
    lines.extend(
        review.turning_point.iter().flat_map(|it| Line::paragraph(&it.to_string(), Tone::Plain)),
    );
    if !lines.is_empty() {
        lines.insert(0, Line::new("Moves", "").toned(Tone::Faint));
        lines.push(Line::default());
    }
    lines
}

impl Screen for ReviewScreen {
    fn scene(&self, context: &Context) -> Scene {
        const TURN: &[Intent] = &[Intent::Left, Intent::Right];
        let mut hints: Vec<Hint> = vec![("Watch", &[Intent::Confirm])];
        if !self.review.marks().is_empty() {
            hints[0].0 = "See the marks";
            if self.replay.has_srs() {
                hints.push(("Drill them", &[Intent::Practise]));
            }
        }
        if self.replay.is_a_match() {
            hints.push(("Other side", &[Intent::Race]));
        }
        hints.extend([
            (if self.details.is_some() { "Summary" } else { "Moves, splits" }, TURN),
            BACK,
        ]);
        if self.details.is_some() && self.details().len() > PAGE_LINES {
            hints.insert(0, ("Scroll for more", &[Intent::Down]));
        }
        let lines = match self.details {
            Some(top) => self.details().into_iter().skip(top).take(PAGE_LINES).collect(),
            None => self.summary(),
        };
        page(Some(&self.title()), lines, &hints, context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        let lowest = self.details().len().saturating_sub(PAGE_LINES);
        match (intent, self.details) {
            (Intent::Back, _) => return Next::Back,
            (Intent::Confirm, _) => {
                let viewing = Viewing {
                    review: Some(self.review.clone()),
                    ..Viewing::of(self.replay.clone())
                };
                return Next::Open(Route::Viewer(viewing));
            }
            (Intent::Race, _) if self.replay.is_a_match() => {
                let other = self.replay.clone().seen_from(self.replay.seat().other());
                return Next::Become(Route::Review(other, None));
            }
            (Intent::Practise, _) => {
                return self
                    .drill(context)
                    .map_or(Next::Stay, |it| Next::Open(Route::Practice(it)));
            }
            (Intent::Left | Intent::Right, page) => self.details = page.xor(Some(0)),
            (Intent::Up, Some(top)) => self.details = Some(top.saturating_sub(1)),
            (Intent::Down, Some(top)) => self.details = Some((top + 1).min(lowest)),
            _ => {}
        }
        Next::Stay
    }

    fn game(&self, _: &Context) -> Option<Replay> {
        Some(self.replay.clone())
    }

    fn advance(&mut self, _: Duration, _: &mut Context) -> Next {
        self.review.poll();
        Next::Stay
    }
}
