//! A replay indexed for moving about in.

use super::event::Moment;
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

    pub fn opponent(&self) -> Option<&Game> {
        self.player.opponent()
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

    /// Tick 0 has no tick before it, but may have actions.
    pub fn previous_tick(&mut self) {
        self.go_to(
            self.now()
                .tick
                .checked_sub(1)
                .map_or(Moment::default(), |tick| self.replay.moment(tick)),
        );
    }

    pub fn next_action(&mut self) {
        let next = (self.now().events + 1..=self.end.events).find_map(|n| self.just_after_a_key(n));
        self.go_to(next.unwrap_or(self.end));
    }

    pub fn previous_action(&mut self) {
        let mut earlier = (1..=self.now().events).rev().filter_map(|n| self.just_after_a_key(n));
        let last = earlier.find(|&moment| moment < self.now());
        self.go_to(last.unwrap_or_default());
    }

    /// The moment after this many events, if the last of them is a key of the side in view.
    fn just_after_a_key(&self, events: u32) -> Option<Moment> {
        let input = self.replay.events()[..events as usize].last()?.input_of(self.replay.seat())?;
        Some(Moment { tick: input.tick, events })
    }

    pub fn next_piece(&mut self) {
        let next = self.locks.partition_point(|lock| *lock <= self.now());
        self.go_to(self.locks.get(next).copied().unwrap_or(self.end));
    }

    /// The moment just after the latest lock, or else the start.
    pub fn spawn(&self) -> Moment {
        let earlier = &self.locks[..self.locks.partition_point(|lock| *lock <= self.now())];
        earlier.last().copied().unwrap_or_default()
    }

    pub fn previous_piece(&mut self) {
        let earlier = &self.locks[..self.locks.partition_point(|lock| *lock < self.now())];
        self.go_to(earlier.last().copied().unwrap_or_default());
    }
}
