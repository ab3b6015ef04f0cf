//! The viewer's way through a game's marks.

use std::rc::Rc;

use super::PendingReview;
use super::mark_filter::MarkFilter;
use crate::render::scene::{Line, Tone};
use crate::replay::{Replay, Timeline};
use crate::study::Mark;
use crate::ui::Context;
use crate::ui::learn::{CARD_LINES, Remark, tone_of};

/// Retrying a mark leads on to at most this many marks after it.
const LESSONS: usize = 50;

pub(super) struct MarkGuide {
    pub review: PendingReview,
    filter: MarkFilter,
    /// The marks that the filter lets through.
    marks: Vec<Mark>,
    /// The marks as the timeline shows them.
    pub ticks: Rc<[(u32, char, Tone)]>,
    /// The mark that the viewer has stopped at.
    pub shown: Option<usize>,
}

impl MarkGuide {
    pub fn new(replay: &Replay, started: Option<PendingReview>, context: &Context) -> Self {
        let review = started.unwrap_or_else(|| PendingReview::start(replay, context));
        let (filter, marks) = (MarkFilter::All, review.marks().to_vec());
        Self { ticks: ticks(&marks), review, filter, marks, shown: None }
    }

    pub fn mark(&self) -> Option<&Mark> {
        self.marks.get(self.shown?)
    }

    /// Goes on to the next filter and to its first mark, and says which filter that is.
    pub fn change_the_filter(&mut self, timeline: &mut Timeline) -> String {
        let Some(review) = self.review.finished() else {
            return self.review.progress().unwrap_or_default();
        };
        self.filter = self.filter.next(review);
        self.apply_the_filter();
        self.shown = None;
        if let Some(first) = self.marks.first() {
            timeline.go_to_the_end_of(first.piece());
            self.shown = Some(0);
        }
        format!("{}: {}", self.filter, self.marks.len())
    }

    fn apply_the_filter(&mut self) {
        self.marks = self.review.finished().map(|it| self.filter.marks(it)).unwrap_or_default();
        self.ticks = ticks(&self.marks);
    }

    pub fn poll(&mut self) {
        if self.review.poll() {
            self.apply_the_filter();
        }
    }

    /// Goes to the next mark or the one before, or says why it cannot.
    pub fn step(&mut self, is_forward: bool, timeline: &mut Timeline) -> Result<(), String> {
        let (marks, from) = (&self.marks, self.shown);
        let is_behind = |mark: &Mark| mark.piece() <= timeline.game().pieces();
        let ahead = if self.filter == MarkFilter::WorstFirst {
            0
        } else {
            marks.partition_point(is_behind)
        };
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

    /// Explains the mark that is shown. A move's cost gives way to the hints, one of which shows the better move.
    pub fn remark(&self) -> Remark {
        let Some(n) = self.shown else { return Remark::default() };
        let (mark, all) = (&self.marks[n], self.marks.len());
        let mut remark = Remark::on(&mark.finding, &mark.lock);
        let heading = Line::new(
            format!("Piece {}: {}", mark.piece(), mark.finding.name()),
            format!("{}/{all}", n + 1),
        );
        remark.lines.insert(0, heading.toned(tone_of(&mark.finding)));
        remark.lines.truncate(if mark.assessment().is_some() {
            CARD_LINES - 1
        } else {
            CARD_LINES
        });
        remark
    }

    /// Returns the marks that can be retried, from the one that is shown on.
    pub fn marks_to_retry(&self) -> Vec<&Mark> {
        let marks = &self.marks[self.shown.unwrap_or(0)..];
        self.review
            .finished()
            .map_or(Vec::new(), |review| review.to_retry(marks).take(LESSONS).collect())
    }
}

fn ticks(marks: &[Mark]) -> Rc<[(u32, char, Tone)]> {
    let letter =
        |mark: &Mark| mark.finding.name().chars().next().unwrap_or_default().to_ascii_uppercase();
    let (mistakes, others): (Vec<&Mark>, Vec<&Mark>) =
        marks.iter().partition(|it| it.assessment().is_some());
    others
        .into_iter()
        .chain(mistakes)
        .map(|mark| (mark.lock.tick(), letter(mark), tone_of(&mark.finding)))
        .collect()
}
