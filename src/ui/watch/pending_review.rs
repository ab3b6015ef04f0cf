//! A game's review, which takes a moment to make.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::replay::Replay;
use crate::study::{Assessment, Mark, Opener, Review};
use crate::ui::work::request;
use crate::ui::{Context, Job};

/// Every clone waits for the same work, so a review goes on from one screen to the next.
#[derive(Clone)]
pub(crate) struct PendingReview {
    shares: Rc<RefCell<Shares>>,
    /// It is `None` until this clone has been polled after the work was done.
    finished: Option<Rc<Review>>,
}

type Share = Vec<Assessment>;

/// The moves are dealt out in turn among the workers.
struct Shares {
    replay: Replay,
    pieces: u32,
    openers: Arc<[Opener]>,
    /// Each job has its result beside it, once that has come.
    jobs: Vec<(Job<Share>, Option<Share>)>,
    review: Option<Rc<Review>>,
}

impl Shares {
    fn poll(&mut self) -> Option<Rc<Review>> {
        for (job, result) in self.jobs.iter_mut().filter(|(_, result)| result.is_none()) {
            *result = job.result();
        }
        if self.review.is_none() {
            let all: Vec<&Share> =
                self.jobs.iter().map(|(_, result)| result.as_ref()).collect::<Option<_>>()?;
            let in_order =
                (0..).map_while(|n: usize| all[n % all.len()].get(n / all.len()).cloned());
            self.review = Some(Review::new(&self.replay, &self.openers, in_order).into());
            self.jobs.clear();
        }
        self.review.clone()
    }
}

impl PendingReview {
    pub fn start(replay: &Replay, context: &Context) -> Self {
        let (runner, workers) = (context.runner(), context.runner().workers());
        let jobs = (0..workers)
            .map(|first| (request::assessments(replay, first, workers, runner), None))
            .collect();
        let (pieces, openers) = (replay.last().pieces(), context.home.puzzles.openers());
        let shares =
            Shares { replay: replay.without_checks(), pieces, openers, jobs, review: None };
        Self { shares: Rc::new(shares.into()), finished: None }
    }

    /// Returns whether the review has just come.
    pub fn poll(&mut self) -> bool {
        if self.finished.is_some() {
            return false;
        }
        self.finished = self.shares.borrow_mut().poll();
        self.finished.is_some()
    }

    pub fn finished(&self) -> Option<&Review> {
        self.finished.as_deref()
    }

    pub fn marks(&self) -> &[Mark] {
        self.finished().map_or(&[], |review| &review.marks)
    }

    /// Returns how far the review has come, or `None` once it is done.
    pub fn percent(&self) -> Option<u64> {
        let shares = self.finished.is_none().then(|| self.shares.borrow())?;
        let assessed: u64 = shares.jobs.iter().map(|(job, _)| job.steps()).sum();
        Some((100 * assessed / u64::from(shares.pieces.max(1))).min(99))
    }

    pub fn progress(&self) -> Option<String> {
        self.percent().map(|percent| format!("Reviewing: {percent}%"))
    }
}
