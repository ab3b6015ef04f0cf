//! A game as a stream of turns, one for each piece that locked.

use super::event::{GameEvent, Moment};
use super::input::{Input, Stroke};
use super::model::Replay;
use super::playback::Playback;
use crate::engine::{Action, Game, Lock, Seat};

pub(crate) struct Turn<'a> {
    /// The game just after the lock before, as the piece spawned.
    pub before: Game,
    pub spawn: Moment,
    /// The events of both sides from then until the lock.
    events: &'a [GameEvent],
    seat: Seat,
    /// How many of the events lead up to a hold that acted, the hold included.
    events_until_hold: usize,
    pub lock: Lock,
}

impl Turn<'_> {
    pub fn holds(&self) -> bool {
        self.events_until_hold > 0
    }

    /// The strokes that went to the piece that locked.
    pub fn strokes(&self) -> impl Iterator<Item = Stroke> {
        self.inputs_after(self.events_until_hold).map(|input| input.stroke)
    }

    /// The keys from the spawn until the lock.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs_after(0)
    }

    fn inputs_after(&self, events: usize) -> impl Iterator<Item = Input> {
        self.events[events..].iter().filter_map(|event| event.input_of(self.seat))
    }

    pub fn ticks(&self) -> u32 {
        self.lock.tick() - self.spawn.tick
    }
}

/// Cuts events into turns. It does not own them, so it can follow a game that is still being played.
pub(crate) struct TurnReader {
    playback: Playback,
    before: Game,
    spawn: Moment,
    events_until_hold: usize,
}

impl TurnReader {
    /// It starts as this replay does, and reads the turns of the side that the replay tells of.
    pub fn new(replay: &Replay) -> Self {
        let playback = Playback::new(replay.setup(), replay.seat());
        Self {
            before: playback.game().clone(),
            playback,
            spawn: Moment::default(),
            events_until_hold: 0,
        }
    }

    /// The game just after the latest turn, or once there are no more, as far as the events go.
    pub fn game(&self) -> &Game {
        self.playback.game()
    }

    pub fn opponent(&self) -> Option<&Game> {
        self.playback.arena().opponent_of(self.playback.seat())
    }

    pub fn now(&self) -> Moment {
        self.playback.now()
    }

    pub fn next_turn<'a>(&mut self, events: &'a [GameEvent], until: Moment) -> Option<Turn<'a>> {
        let lock = loop {
            let step = self.playback.next_step(events, until)?;
            if let Some(lock) = step.outcome.lock() {
                break lock;
            } else if step.input.is_some_and(|it| it.action() == Action::Hold)
                && step.outcome.changed()
            {
                self.events_until_hold = (self.now().events - self.spawn.events) as usize;
            }
        };
        let spawn = std::mem::replace(&mut self.spawn, self.playback.now());
        Some(Turn {
            before: std::mem::replace(&mut self.before, self.playback.game().clone()),
            spawn,
            seat: self.playback.seat(),
            events: &events[spawn.events as usize..self.spawn.events as usize],
            events_until_hold: std::mem::take(&mut self.events_until_hold),
            lock,
        })
    }
}

impl Replay {
    pub(crate) fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        let mut reader = TurnReader::new(self);
        std::iter::from_fn(move || reader.next_turn(self.events(), self.end()))
    }
}
