//! The viewer's way through a game's marks.

use std::rc::Rc;

use super::context::Context;
use super::course::{Course, MarkToRetry};
use super::pending_review::PendingReview;
use super::remark::{CARD_LINES, Remark, tone_of};
use crate::render::scene::{Line, Tone};
use crate::replay::{Replay, Timeline};
use crate::study::{Flaw, Mark, Review};

/// Retrying a mark leads on to at most this many after it.
const LESSONS: usize = 50;

pub(super) struct MarkGuide {
    pub review: PendingReview,
    /// The marks as the timeline shows them.
    pub ticks: Rc<[(u32, char, Tone)]>,
    /// How far the review had come when it was last asked.
    pub percent: Option<u64>,
    /// The mark that the viewer has stopped at.
    pub shown: Option<usize>,
}

impl MarkGuide {
    pub fn new(replay: &Replay, made: Option<Rc<Review>>, context: &Context) -> Self {
        let review = PendingReview::new(replay, made, context);
        Self { ticks: ticks(review.marks()), review, percent: None, shown: None }
    }

    pub fn poll(&mut self) {
        if self.review.poll() {
            self.ticks = ticks(self.review.marks());
        }
        self.percent = self.review.percent();
    }

    /// Goes to the next mark or the last, or says why not. `from` is the one that was shown.
    pub fn step(
        &mut self,
        from: Option<usize>,
        is_forward: bool,
        timeline: &mut Timeline,
    ) -> Result<(), String> {
        let marks = self.review.marks();
        let ahead = marks.partition_point(|mark| mark.piece() <= timeline.game().pieces());
        let wanted = if is_forward {
            Some(from.map_or(ahead, |n| n + 1))
        } else {
            from.unwrap_or(ahead).checked_sub(1)
        };
        self.shown = wanted.filter(|&n| n < marks.len()).or(from);
        match self.shown {
            Some(n) if self.shown != from => {
                timeline.go_to_the_end_of(marks[n].piece());
                Ok(())
            }
            _ if marks.is_empty() => {
                Err(self.review.progress().unwrap_or("This game has no marks".into()))
            }
            _ => Err(format!("No marks {} here", if is_forward { "after" } else { "before" })),
        }
    }

    /// `keys` is the line that says what can be done with it.
    pub fn remark(&self, keys: Line) -> Remark {
        let Some(n) = self.shown else { return Remark::default() };
        let (mark, all) = (&self.review.marks()[n], self.review.marks().len());
        let mut remark = Remark::on(&mark.flaw, &mark.lock);
        let heading = Line::new(
            format!("Piece {}: {}", mark.piece(), mark.flaw.name()),
            format!("{}/{all}", n + 1),
        );
        remark.lines.insert(0, heading.toned(tone_of(&mark.flaw)));
        remark.lines.push(keys.toned(Tone::Faint));
        remark.lines.truncate(CARD_LINES);
        remark
    }

    pub fn retry(&self, from: usize, replay: &Replay, context: &mut Context) -> Option<Course> {
        let retries =
            MarkToRetry::each(replay, self.review.finished()?.to_retry_from(from).take(LESSONS));
        Course::drill(retries, &mut context.seeds)
    }
}

fn ticks(marks: &[Mark]) -> Rc<[(u32, char, Tone)]> {
    let letter =
        |mark: &Mark| mark.flaw.name().chars().next().unwrap_or_default().to_ascii_uppercase();
    let (mistakes, others): (Vec<&Mark>, Vec<&Mark>) =
        marks.iter().partition(|it| matches!(it.flaw, Flaw::Mistake(_)));
    others
        .into_iter()
        .chain(mistakes)
        .map(|mark| (mark.lock.tick(), letter(mark), tone_of(&mark.flaw)))
        .collect()
}
