//! A game's review, which takes a moment to make.

use std::rc::Rc;
use std::sync::Arc;

use super::context::Context;
use super::job::Job;
use super::question;
use crate::replay::Replay;
use crate::study::{Assessment, Mark, Opener, Review};

pub(super) enum PendingReview {
    Working(Box<Shares>),
    Done(Rc<Review>),
}

type Share = Vec<Assessment>;

/// The moves are dealt out in turn among the workers.
pub(super) struct Shares {
    replay: Replay,
    pieces: u32,
    openers: Arc<[Opener]>,
    /// Each job has its result beside it, once that has come.
    jobs: Vec<(Job<Share>, Option<Share>)>,
}

impl PendingReview {
    pub fn new(replay: &Replay, made: Option<Rc<Review>>, context: &Context) -> Self {
        if let Some(review) = made {
            return Self::Done(review);
        }
        let (runner, workers) = (&*context.runner, context.runner.workers());
        let jobs = (0..workers)
            .map(|first| (question::assessments(replay, first, workers, runner), None))
            .collect();
        let (pieces, openers) = (replay.last().pieces(), context.store.openers());
        Self::Working(Box::new(Shares { replay: replay.without_checks(), pieces, openers, jobs }))
    }

    /// Says whether the review has just come.
    pub fn poll(&mut self) -> bool {
        let Self::Working(shares) = self else { return false };
        for (job, result) in shares.jobs.iter_mut().filter(|(_, result)| result.is_none()) {
            *result = job.result();
        }
        let Some(all) =
            shares.jobs.iter().map(|(_, result)| result.as_ref()).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let in_order = (0..).map_while(|n: usize| all[n % all.len()].get(n / all.len()).cloned());
        *self = Self::Done(Review::new(&shares.replay, &shares.openers, in_order).into());
        true
    }

    pub fn finished(&self) -> Option<&Rc<Review>> {
        match self {
            Self::Working(_) => None,
            Self::Done(review) => Some(review),
        }
    }

    pub fn marks(&self) -> &[Mark] {
        self.finished().map_or(&[], |review| &review.marks)
    }

    /// `None` once it is done.
    pub fn percent(&self) -> Option<u64> {
        let Self::Working(shares) = self else { return None };
        let assessed: u64 = shares.jobs.iter().map(|(job, _)| job.steps()).sum();
        Some((100 * assessed / u64::from(shares.pieces.max(1))).min(99))
    }

    pub fn progress(&self) -> Option<String> {
        self.percent().map(|percent| format!("Reviewing: {percent}%"))
    }
}
