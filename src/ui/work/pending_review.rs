//! A game's review, whose verdicts come a few at a time.

use std::sync::Arc;

use super::{Job, request};
use crate::engine::Lock;
use crate::formats::recording::bare;
use crate::replay::{Moment, Replay};
use crate::study::{Assessment, GradedMove, Opener, Review, Thoroughness};
use crate::ui::{Context, IS_IN_A_BROWSER};

/// Every batch replays the game once on each side of the runner, so a long game has larger batches.
const MOST_BATCHES: usize = 100;
const SMALLEST_BATCH: usize = 4;
/// An opener takes up to three bags.
const OPENING_MOVES: usize = 21;
/// With a second batch in hand, a worker need not wait for the next poll.
const BATCHES_A_WORKER: usize = 2;

pub(crate) struct PendingReview {
    replay: Replay,
    /// The game as the workers are sent it, which is also its key in the cache.
    bytes: Vec<u8>,
    openers: Arc<[Opener]>,
    batch_size: usize,
    /// The batches are in the order of the moves. There are none once the review is finished.
    batches: Vec<Batch>,
    /// The batch of this move is asked for before any other.
    urgent_move: usize,
    /// Each move's lock and spawn, while there are verdicts to come.
    turns: Vec<(Lock, Moment)>,
    /// It has the verdicts of all the batches before the first that is missing.
    review: Review,
}

enum Batch {
    Waiting,
    Asked(Job<Vec<Assessment>>),
    Done(Vec<Assessment>),
}

impl Batch {
    fn verdicts(&self) -> Option<&[Assessment]> {
        if let Self::Done(verdicts) = self { Some(verdicts) } else { None }
    }
}

impl PendingReview {
    /// No work is asked for until the first [`poll`](Self::poll).
    pub fn start(replay: &Replay, context: &Context) -> Self {
        let (replay, openers) = (replay.without_checks(), context.home.puzzles.openers());
        let bytes = bare::write_unchecked(&replay);
        let key = (&bytes, replay.seat() as u8, Thoroughness::Usual);
        let cached: Vec<Assessment> = context.home.verdicts.get(&key).unwrap_or_default();
        let review = Review::new(&replay, &openers, cached);
        let is_to_do = review.is_graded && review.moves.is_empty();
        let turns = replay.turns().take_while(|_| is_to_do).map(|turn| (turn.lock, turn.spawn));
        let turns: Vec<(Lock, Moment)> = turns.collect();
        let moves = turns.len();
        let batch_size = moves.div_ceil(MOST_BATCHES).max(SMALLEST_BATCH);
        let batches = (0..moves.div_ceil(batch_size)).map(|_| Batch::Waiting).collect();
        Self { replay, bytes, openers, batch_size, batches, urgent_move: 0, turns, review }
    }

    /// Wraps a review that has been made already.
    #[cfg(feature = "app")]
    pub fn done(replay: &Replay, review: Review) -> Self {
        Self {
            replay: replay.without_checks(),
            bytes: Vec::new(),
            openers: Arc::new([]),
            batch_size: SMALLEST_BATCH,
            batches: Vec::new(),
            urgent_move: 0,
            turns: Vec::new(),
            review,
        }
    }

    /// Has this move, from 0, judged before the others that are still waiting.
    pub fn hurry(&mut self, index: usize) {
        self.urgent_move = index;
    }

    /// Collects verdicts and asks for more. Returns whether any have come.
    pub fn poll(&mut self, context: &Context) -> bool {
        let mut has_news = false;
        for batch in &mut self.batches {
            if let Batch::Asked(job) = batch
                && let Some(verdicts) = job.result()
            {
                (*batch, has_news) = (Batch::Done(verdicts), true);
            }
        }
        self.ask_for_more(context);
        if has_news {
            self.update_the_review(context);
        }
        has_news
    }

    fn ask_for_more(&mut self, context: &Context) {
        let asked = self.batches.iter().filter(|batch| matches!(batch, Batch::Asked(_))).count();
        let mut room = (BATCHES_A_WORKER * context.runner().workers()).saturating_sub(asked);
        let (size, seat) = (self.batch_size, self.replay.seat());
        for n in [self.urgent_move / size].into_iter().chain(0..self.batches.len()) {
            if let (Some(batch @ Batch::Waiting), 1..) = (self.batches.get_mut(n), room) {
                let moves = n * size..(n + 1) * size;
                *batch =
                    Batch::Asked(request::assessments(&self.bytes, seat, moves, context.runner()));
                room -= 1;
            }
        }
    }

    /// Making a whole review replays the game many times, which is too slow for every frame. So until
    /// the last verdict has come, only the opening is reviewed, for the moves that an opener excuses.
    fn update_the_review(&mut self, context: &Context) {
        let verdicts = || self.batches.iter().map_while(Batch::verdicts).flatten();
        if self.batches.iter().all(|batch| batch.verdicts().is_some()) {
            self.review = Review::new(&self.replay, &self.openers, verdicts().cloned());
            // A browser keeps its whole home in memory, so there the cache would cost too much.
            if !IS_IN_A_BROWSER {
                let key = (&self.bytes, self.replay.seat() as u8, Thoroughness::Usual);
                context.home.verdicts.trim();
                context.home.verdicts.put(&key, &verdicts().collect::<Vec<_>>());
            }
            return self.batches.clear();
        }
        if self.review.moves.len() < OPENING_MOVES {
            let end = self.turns.get(OPENING_MOVES).map_or(self.replay.end(), |&(_, spawn)| spawn);
            self.review.moves =
                Review::new(&self.replay.until(end), &self.openers, verdicts().cloned()).moves;
        }
        for (&(lock, spawn), verdict) in
            self.turns.iter().zip(verdicts()).skip(self.review.moves.len())
        {
            self.review.moves.push(GradedMove { lock, spawn, assessment: verdict.clone() });
        }
    }

    pub fn so_far(&self) -> &Review {
        &self.review
    }

    pub fn finished(&self) -> Option<&Review> {
        self.batches.is_empty().then_some(&self.review)
    }

    /// Returns the verdict on a move, from 0, if it has come.
    pub fn verdict(&self, index: usize) -> Option<&Assessment> {
        let early =
            || self.batches.get(index / self.batch_size)?.verdicts()?.get(index % self.batch_size);
        self.review.moves.get(index).map(|graded| &graded.assessment).or_else(early)
    }

    /// Returns how far the review has come, or `None` once it is finished.
    pub fn percent(&self) -> Option<usize> {
        let done = self.batches.iter().filter_map(Batch::verdicts).count();
        (100 * done).checked_div(self.batches.len())
    }
}
