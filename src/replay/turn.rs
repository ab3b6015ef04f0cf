//! A game as a stream of turns, one for each piece that locked.

use super::input::{Input, Moment, Stroke};
use super::model::Replay;
use super::playback::Playback;
use crate::engine::{Action, Game, Lock, Setup};

pub(crate) struct Turn<'a> {
    /// The game just after the lock before, as the piece spawned.
    pub before: Game,
    pub spawn: Moment,
    /// The inputs from then until the lock.
    pub inputs: &'a [Input],
    /// How many of the inputs lead up to a hold that acted, the hold included.
    inputs_until_hold: usize,
    pub lock: Lock,
}

impl Turn<'_> {
    pub fn holds(&self) -> bool {
        self.inputs_until_hold > 0
    }

    /// The strokes that went to the piece that locked.
    pub fn strokes(&self) -> impl Iterator<Item = Stroke> {
        self.inputs[self.inputs_until_hold..].iter().map(|input| input.stroke)
    }

    pub fn ticks(&self) -> u32 {
        self.lock.tick() - self.spawn.tick
    }
}

/// Cuts inputs into turns. It does not own them, so it can follow a game that is still being played.
pub(crate) struct TurnReader {
    playback: Playback,
    before: Game,
    spawn: Moment,
    inputs_until_hold: usize,
}

impl TurnReader {
    pub fn new(setup: &Setup) -> Self {
        let playback = Playback::new(setup);
        Self {
            before: playback.game().clone(),
            playback,
            spawn: Moment::default(),
            inputs_until_hold: 0,
        }
    }

    /// The game just after the latest turn, or once there are no more, as far as the inputs go.
    pub fn game(&self) -> &Game {
        self.playback.game()
    }

    pub fn now(&self) -> Moment {
        self.playback.now()
    }

    pub fn next_turn<'a>(&mut self, inputs: &'a [Input], until: Moment) -> Option<Turn<'a>> {
        let lock = loop {
            let step = self.playback.next_step(inputs, until)?;
            if let Some(lock) = step.outcome.lock() {
                break lock;
            } else if step.input.is_some_and(|it| it.action() == Action::Hold)
                && step.outcome.changed()
            {
                self.inputs_until_hold = (self.now().inputs - self.spawn.inputs) as usize;
            }
        };
        let spawn = std::mem::replace(&mut self.spawn, self.playback.now());
        Some(Turn {
            before: std::mem::replace(&mut self.before, self.playback.game().clone()),
            spawn,
            inputs: &inputs[spawn.inputs as usize..self.spawn.inputs as usize],
            inputs_until_hold: std::mem::take(&mut self.inputs_until_hold),
            lock,
        })
    }
}

impl Replay {
    pub(crate) fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        let mut reader = TurnReader::new(self.setup());
        std::iter::from_fn(move || reader.next_turn(self.inputs(), self.end()))
    }
}
