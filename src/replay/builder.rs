//! The one way to make a [`Replay`], which keeps it in order and within the limits.

use std::fmt;
use std::sync::Arc;

use super::claim::{Check, Claim};
use super::event::{Cause, GameEvent, Moment};
use super::header::Header;
use super::input::Stroke;
use super::model::Replay;
use crate::engine::{MAX_INCOMING, Mode, Seat, Verb};

pub(crate) const MAX_ACTIONS: usize = 20_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Builder {
    pub header: Header,
    events: Vec<GameEvent>,
    checks: Vec<Check>,
    tick: u32,
    /// Whose the next events and claims are.
    seat: Seat,
}

/// It displays as the end of a sentence such as "the script is…".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    NotInTheRules,
    TooManyActions,
    TooLate,
}

impl Builder {
    pub fn new(header: Header) -> Self {
        Self { header, events: Vec::new(), checks: Vec::new(), tick: 0, seat: Seat::One }
    }

    pub fn now(&self) -> Moment {
        Moment { tick: self.tick, events: self.events.len() as u32 }
    }

    pub fn events(&self) -> &[GameEvent] {
        &self.events
    }

    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    pub fn actions_left(&self) -> usize {
        MAX_ACTIONS - self.events.len()
    }

    #[inline]
    pub fn act(&mut self, stroke: Stroke, count: usize) -> Result<(), Refusal> {
        if !self.header.setup.rules().allows(stroke.action) {
            return Err(Refusal::NotInTheRules);
        } else if count > self.actions_left() {
            return Err(Refusal::TooManyActions);
        }
        let event = GameEvent { tick: self.tick, seat: self.seat, cause: Cause::Key(stroke) };
        self.events.extend(std::iter::repeat_n(event, count));
        Ok(())
    }

    pub fn receive(&mut self, lines: u32) -> Result<(), Refusal> {
        let setup = &self.header.setup;
        let comes_from_outside = !setup.is_a_match() || setup.source().is_some();
        let is_allowed = setup.mode() == Mode::Versus && (1..=MAX_INCOMING).contains(&lines);
        self.push_if(comes_from_outside && is_allowed, Cause::Incoming(lines as u16))
    }

    pub fn add(&mut self, cause: Cause) -> Result<(), Refusal> {
        match cause {
            Cause::Key(stroke) => self.act(stroke, 1),
            Cause::Incoming(lines) => self.receive(lines.into()),
            Cause::Fact(fact) => {
                let setup = &self.header.setup;
                let hands_over_a_match = fact.verb == Verb::Handover && setup.is_a_match();
                self.push_if(
                    setup.source().is_some() && fact.is_valid() && !hands_over_a_match,
                    cause,
                )
            }
        }
    }

    fn push_if(&mut self, is_in_the_rules: bool, cause: Cause) -> Result<(), Refusal> {
        if !is_in_the_rules {
            return Err(Refusal::NotInTheRules);
        } else if self.actions_left() == 0 {
            return Err(Refusal::TooManyActions);
        }
        self.events.push(GameEvent { tick: self.tick, seat: self.seat, cause });
        Ok(())
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn set_seat(&mut self, seat: Seat) -> Result<(), Refusal> {
        if !self.header.setup.seats().contains(&seat) {
            return Err(Refusal::NotInTheRules);
        }
        self.seat = seat;
        Ok(())
    }

    pub fn wait(&mut self, ticks: u64) -> Result<(), Refusal> {
        let tick = u64::from(self.tick).saturating_add(ticks);
        self.tick = u32::try_from(tick).map_err(|_| Refusal::TooLate)?;
        Ok(())
    }

    /// Does nothing if that tick has passed.
    pub fn wait_until(&mut self, tick: u32) {
        self.tick = self.tick.max(tick);
    }

    /// Takes back the events and the time since `moment`, which no check may follow.
    pub fn rewind(&mut self, moment: Moment) {
        self.events.truncate(moment.events as usize);
        self.tick = moment.tick;
    }

    pub fn claim(&mut self, claim: Claim) -> &mut Check {
        self.claim_for(self.seat, claim)
    }

    pub(super) fn claim_for(&mut self, seat: Seat, claim: Claim) -> &mut Check {
        self.checks.push(Check::new(self.now(), seat, claim));
        self.checks.last_mut().expect("one has just been added")
    }

    pub fn finish(self) -> Replay {
        let Self { header, events, checks, tick, .. } = self;
        Replay { events: Arc::new(events), checks, end: tick, ..Replay::new(header) }
    }

    /// Ends a recording that stops being whole at this byte.
    pub fn cut_off(self, byte: usize) -> Replay {
        Replay { cut_at: Some(byte), ..self.finish() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotInTheRules => "not in its rules",
            Self::TooManyActions => "over the limit of 20 million actions",
            Self::TooLate => "past the last tick, 4294967295",
        })
    }
}
