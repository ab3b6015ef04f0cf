//! Actions in time.

use crate::engine::Action;

/// An action and when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub(crate) tick: u32,
    pub(crate) action: Action,
}

impl Input {
    /// It applies after this many ticks have run.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// What was done, or tried.
    pub fn action(&self) -> Action {
        self.action
    }
}

/// A point in a game. The tick alone would not do: several actions can share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Moment {
    pub tick: u32,
    pub inputs: u32,
}

impl Moment {
    /// Just after the actions stamped `tick`.
    pub(super) fn after(inputs: &[Input], tick: u32) -> Self {
        Self { tick, inputs: inputs.partition_point(|input| input.tick <= tick) as u32 }
    }
}
