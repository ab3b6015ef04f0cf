//! One player's side of one round, with its review and the move that is in view.

use std::rc::Rc;

use super::graph;
use crate::engine::{Game, Lock};
use crate::render::scene::GraphSeries;
use crate::replay::{Moment, Replay, Timeline};
use crate::study::{Assessment, Review};
use crate::ui::Context;
use crate::ui::work::PendingReview;

pub(super) struct PlayedMove {
    pub lock: Lock,
    pub spawn: Moment,
    pub holds: bool,
}

pub(super) struct ReviewedSide {
    /// It stands where the piece in view spawned, or at the end.
    timeline: Timeline,
    pub moves: Vec<PlayedMove>,
    /// The move in view, from 0. One past the last move is the final position.
    index: usize,
    pub review: PendingReview,
    pub series: Rc<GraphSeries>,
    /// The splits of the player's best game of the same kind.
    pub best_splits: Vec<u32>,
    pub opponent_at_the_end: Option<Game>,
}

impl ReviewedSide {
    /// Starts at the final position.
    pub fn new(replay: Replay, review: PendingReview, best_splits: Vec<u32>) -> Self {
        let moves: Vec<PlayedMove> = replay
            .turns()
            .map(|turn| PlayedMove { lock: turn.lock, spawn: turn.spawn, holds: turn.holds() })
            .collect();
        let (timeline, series) = (Timeline::new(replay), Rc::default());
        let mut side = Self {
            timeline,
            moves,
            index: 0,
            review,
            series,
            best_splits,
            opponent_at_the_end: None,
        };
        side.series = graph::series(&side).into();
        side.go_to(usize::MAX);
        side.opponent_at_the_end = side.opponent().cloned();
        side
    }

    pub fn open(replay: Replay, context: &mut Context) -> Self {
        let review = PendingReview::start(&replay, context);
        let has_splits = !replay.is_a_match() && !review.so_far().figures.splits.is_empty();
        let best_splits = has_splits.then(|| context.home.best_splits(&replay)).flatten();
        Self::new(replay, review, best_splits.unwrap_or_default())
    }

    /// Returns whether any verdicts have come.
    pub fn poll(&mut self, context: &Context) -> bool {
        let has_news = self.review.poll(context);
        if has_news {
            self.series = graph::series(self).into();
        }
        has_news
    }

    pub fn replay(&self) -> &Replay {
        self.timeline.replay()
    }

    pub fn so_far(&self) -> &Review {
        self.review.so_far()
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn go_to(&mut self, index: usize) {
        self.index = index.min(self.moves.len());
        self.timeline.go_to(self.played().map_or(self.timeline.end(), |played| played.spawn));
        self.review.hurry(self.index);
    }

    pub fn moment(&self) -> Moment {
        self.timeline.now()
    }

    /// Returns the game as the piece in view spawned.
    pub fn game(&self) -> Game {
        let game = self.timeline.game().clone();
        if game.is_playing() { game.respawned() } else { game }
    }

    pub fn opponent(&self) -> Option<&Game> {
        self.timeline.opponent()
    }

    /// Returns `None` at the final position.
    pub fn played(&self) -> Option<&PlayedMove> {
        self.moves.get(self.index)
    }

    pub fn verdict(&self) -> Option<&Assessment> {
        self.review.verdict(self.index)
    }

    /// Returns the tick at which a move locked. The final position has the game's last tick.
    pub fn tick_of(&self, index: usize) -> u32 {
        self.moves.get(index).map_or(self.end_tick(), |played| played.lock.tick())
    }

    pub fn end_tick(&self) -> u32 {
        self.timeline.end().tick
    }

    /// Returns the move that was being made at a tick.
    pub fn index_at(&self, tick: u32) -> usize {
        match tick >= self.end_tick() {
            true => self.moves.len(),
            false => self.moves.partition_point(|played| played.lock.tick() < tick),
        }
    }

    /// Returns the moves that cost the most, from 0 and in the order of the game.
    pub fn key_moments(&self) -> Vec<usize> {
        let moments = self.so_far().key_moments().into_iter();
        let mut indices: Vec<usize> = moments.map(|it| it.lock.number() as usize - 1).collect();
        indices.sort_unstable();
        indices
    }
}
