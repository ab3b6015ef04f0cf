//! The one loop that drives the engine from recorded inputs.

use super::input::{Input, Moment};
use crate::engine::{Game, Outcome, Setup};

/// A game, and how far it has come through some inputs.
#[derive(Clone, Debug)]
pub(crate) struct Playback {
    pub(super) game: Game,
    now: Moment,
}

/// An input and what it did, or with no input, a lock that time brought.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub input: Option<Input>,
    pub outcome: Outcome,
}

impl Playback {
    pub fn new(setup: &Setup) -> Self {
        Self { game: Game::new(setup), now: Moment::default() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// With no step left before `until`, it stops there, or where the game ends.
    #[inline]
    pub fn next_step(&mut self, inputs: &[Input], until: Moment) -> Option<Step> {
        if !self.game.is_playing() {
            return None;
        }
        let input = inputs[..until.inputs as usize].get(self.now.inputs as usize).copied();
        let lock = self.game.run_to_lock(input.map_or(until.tick, |input| input.tick));
        self.now.tick = self.game.tick();
        if let Some(lock) = lock {
            return Some(Step { input: None, outcome: Outcome::Locked(lock) });
        }
        if !self.game.is_playing() {
            return None;
        }
        let input = input?;
        self.now.inputs += 1;
        Some(Step { input: Some(input), outcome: self.game.act(input.action()) })
    }

    /// `moment` must not be past. It may be later than the game's end.
    pub fn run_to(&mut self, inputs: &[Input], moment: Moment) {
        while self.next_step(inputs, moment).is_some() {}
        self.now = moment;
    }
}
