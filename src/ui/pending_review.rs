//! A game's review, which takes a moment to make.

use std::rc::Rc;

use super::context::Context;
use super::job::Job;
use crate::replay::Replay;
use crate::study::{Mark, Review, Reviewer};

pub(super) enum PendingReview {
    Working { job: Job<Review>, pieces: u32 },
    Done(Rc<Review>),
}

impl PendingReview {
    pub fn new(replay: &Replay, made: Option<Rc<Review>>, context: &Context) -> Self {
        if let Some(review) = made {
            return Self::Done(review);
        }
        let mut reviewer = Reviewer::new(replay.clone(), context.store.openers());
        Self::Working {
            job: Job::start(&context.runner, move || reviewer.step()),
            pieces: replay.last().pieces(),
        }
    }

    /// Says whether the review has just come.
    pub fn poll(&mut self) -> bool {
        let Self::Working { job, .. } = self else { return false };
        job.result().map(|review| *self = Self::Done(review.into())).is_some()
    }

    pub fn finished(&self) -> Option<&Rc<Review>> {
        match self {
            Self::Working { .. } => None,
            Self::Done(review) => Some(review),
        }
    }

    pub fn marks(&self) -> &[Mark] {
        self.finished().map_or(&[], |review| &review.marks)
    }

    /// `None` once it is done.
    pub fn percent(&self) -> Option<u64> {
        match self {
            Self::Working { job, pieces } => Some(job.percent_of((*pieces).into())),
            Self::Done(_) => None,
        }
    }

    pub fn progress(&self) -> Option<String> {
        self.percent().map(|percent| format!("Reviewing: {percent}%"))
    }
}
