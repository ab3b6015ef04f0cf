//! The one loop that drives the engine from recorded events.

use super::event::{Cause, GameEvent, Moment};
use super::input::Input;
use crate::engine::{Arena, Game, Outcome, Seat, Setup};

/// A game or a match, and how far it has come through some events.
#[derive(Clone, Debug)]
pub(crate) struct Playback {
    arena: Arena,
    /// The side that it tells of.
    seat: Seat,
    now: Moment,
}

/// An event, or a tick in which a piece locked, as one side has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The side's own key, if that is what it was.
    pub input: Option<Input>,
    /// What it did to that side's piece.
    pub outcome: Outcome,
}

impl Playback {
    pub fn new(setup: &Setup, seat: Seat) -> Self {
        Self { arena: Arena::new(setup), seat, now: Moment::default() }
    }

    pub fn game(&self) -> &Game {
        self.arena.game(self.seat)
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// With no step left before `until`, it stops there, or where the game ends.
    #[inline]
    pub fn next_step(&mut self, events: &[GameEvent], until: Moment) -> Option<Step> {
        if !self.arena.is_running() {
            return None;
        }
        let event = events[..until.events as usize].get(self.now.events as usize);
        let locked = self.arena.run_to_lock(event.map_or(until.tick, |it| it.tick), self.seat);
        self.now.tick = self.arena.clock();
        if let Some(outcome) = locked {
            return Some(Step { input: None, outcome });
        }
        if !self.arena.is_running() {
            return None;
        }
        let event = event?;
        self.now.events += 1;
        let outcome = event.happen(&mut self.arena);
        let outcome = if event.seat == self.seat { outcome } else { Outcome::Nothing };
        Some(Step { input: event.input_of(self.seat), outcome })
    }

    /// `moment` must not be past. It may be later than the game's end.
    pub fn run_to(&mut self, events: &[GameEvent], moment: Moment) {
        // Stopping at each step would take a third longer.
        let events = &events[self.now.events as usize..moment.events as usize];
        match &mut self.arena {
            Arena::Solo(game) => {
                for event in events {
                    game.run_to(event.tick);
                    match event.cause {
                        Cause::Key(stroke) => _ = game.act(stroke.action),
                        Cause::Incoming(lines) => game.receive(lines.into()),
                        Cause::Fact(_) => {}
                    }
                }
                game.run_to(moment.tick);
            }
            Arena::Match(both) => {
                for event in events {
                    if let Cause::Key(stroke) = event.cause {
                        both.act_at(event.tick, event.seat, stroke.action);
                    }
                }
                both.run_to(moment.tick);
            }
            Arena::Stated(_) => {
                for event in events {
                    while self.arena.run_to_lock(event.tick, self.seat).is_some() {}
                    event.happen(&mut self.arena);
                }
                while self.arena.run_to_lock(moment.tick, self.seat).is_some() {}
            }
        }
        self.now = moment;
    }
}
