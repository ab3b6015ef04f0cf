//! A replay indexed for moving about in.

use super::input::Moment;
use super::model::Replay;
use super::player::Player;
use crate::engine::Game;

/// A seek re-drives at most this many pieces, however long the game.
const LOCKS_PER_KEYFRAME: usize = 64;

pub(crate) struct Timeline {
    replay: Replay,
    player: Player,
    locks: Vec<Moment>,
    keyframes: Vec<Player>,
    /// Where the game or the file stops, whichever is first.
    end: Moment,
}

impl Timeline {
    pub fn new(replay: Replay) -> Self {
        let mut scout = replay.player();
        let (mut locks, mut keyframes) = (Vec::new(), vec![scout.clone()]);
        while scout.next_lock().is_some() {
            locks.push(scout.now());
            if locks.len().is_multiple_of(LOCKS_PER_KEYFRAME) {
                keyframes.push(scout.clone());
            }
        }
        Self { player: replay.player(), replay, locks, keyframes, end: scout.now() }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn game(&self) -> &Game {
        self.player.game()
    }

    pub fn now(&self) -> Moment {
        self.player.now()
    }

    pub fn end(&self) -> Moment {
        self.end
    }

    pub fn go_to(&mut self, moment: Moment) {
        let moment = moment.min(self.end);
        let keyframe = &self.keyframes[self.keyframes.partition_point(|at| at.now() <= moment) - 1];
        if moment < self.now() || self.now() < keyframe.now() {
            self.player.clone_from(keyframe);
        }
        self.player.go_to(moment);
    }

    pub fn seek(&mut self, tick: u32) {
        self.go_to(self.replay.moment(tick));
    }

    pub fn next_piece(&mut self) {
        let next = self.locks.partition_point(|lock| *lock <= self.now());
        self.go_to(self.locks.get(next).copied().unwrap_or(self.end));
    }

    pub fn previous_piece(&mut self) {
        let earlier = &self.locks[..self.locks.partition_point(|lock| *lock < self.now())];
        self.go_to(earlier.last().copied().unwrap_or_default());
    }
}
