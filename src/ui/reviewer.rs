//! A game's review, which takes a moment to make.

use std::rc::Rc;

use crate::replay::Replay;
use crate::study::{Mark, Review};
use crate::ui::job::Job;

pub(super) enum Reviewer {
    /// With how many pieces there are to judge.
    Working(Job<Option<Review>>, u32),
    Done(Rc<Review>),
}

impl Reviewer {
    pub fn new(replay: &Replay, made: Option<Rc<Review>>) -> Self {
        if let Some(review) = made {
            return Self::Done(review);
        }
        let (pieces, replay) = (replay.last().pieces(), replay.clone());
        Self::Working(
            Job::start(move |gauge| Review::of(&replay, &mut || gauge.advance(1))),
            pieces,
        )
    }

    /// Says whether the review has just come.
    pub fn poll(&mut self) -> bool {
        let Self::Working(job, _) = self else { return false };
        job.take().flatten().map(|review| *self = Self::Done(review.into())).is_some()
    }

    pub fn review(&self) -> Option<&Rc<Review>> {
        match self {
            Self::Working(..) => None,
            Self::Done(review) => Some(review),
        }
    }

    pub fn marks(&self) -> &[Mark] {
        self.review().map_or(&[], |review| &review.marks)
    }

    /// `None` once it is done.
    pub fn percent(&self) -> Option<u64> {
        match self {
            Self::Working(job, pieces) => Some(job.percent_of((*pieces).into())),
            Self::Done(_) => None,
        }
    }

    pub fn progress(&self) -> Option<String> {
        self.percent().map(|percent| format!("Reviewing: {percent}%"))
    }
}
