//! The things that happen to a recorded game, and the points between them.

use std::fmt;

use super::input::{Input, Stroke};
use crate::engine::{Action, Arena, Fact, Game, Outcome, Seat};

/// Something other than time that changes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameEvent {
    pub tick: u32,
    pub seat: Seat,
    pub cause: Cause,
}

/// It displays as its script words. It has a tag of its own, which playback tests quickest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Cause {
    Key(Stroke),
    /// An attack of this many lines arrives, in a versus game that is imported or of one player.
    Incoming(u16),
    Fact(Fact),
}

impl GameEvent {
    /// `None` unless it is a key of this seat.
    #[inline]
    pub fn input_of(&self, seat: Seat) -> Option<Input> {
        match self.cause {
            Cause::Key(stroke) if self.seat == seat => Some(Input { tick: self.tick, stroke }),
            _ => None,
        }
    }

    #[inline]
    pub fn happen(&self, arena: &mut Arena) -> Outcome {
        match self.cause {
            Cause::Key(stroke) => arena.act(self.seat, stroke.action),
            Cause::Incoming(lines) => {
                arena.receive(self.seat, lines.into());
                Outcome::Nothing
            }
            Cause::Fact(fact) => arena.state(self.seat, fact),
        }
    }
}

/// Says whether a game's last piece was hard dropped. The events are those of its recording so far.
pub(crate) fn was_dropped(game: &Game, events: &[GameEvent]) -> bool {
    let Some(tick) = game.last_lock().map(|lock| lock.tick()) else { return false };
    let later = &events[events.partition_point(|event| event.tick < tick)..];
    let mut at_that_tick = later.iter().take_while(|event| event.tick == tick);
    let seat = game.seat().unwrap_or(Seat::One);
    at_that_tick.any(|event| event.input_of(seat).is_some_and(|it| it.action() == Action::Drop))
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(stroke) => stroke.fmt(f),
            Self::Incoming(lines) => write!(f, "incoming {lines}"),
            Self::Fact(fact) => fact.fmt(f),
        }
    }
}

/// A point in a game. The tick alone would not do: several events can share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Moment {
    pub tick: u32,
    /// How many events have happened.
    pub events: u32,
}

impl Moment {
    /// The moment just after the events stamped `tick`.
    pub(super) fn after(events: &[GameEvent], tick: u32) -> Self {
        Self { tick, events: events.partition_point(|event| event.tick <= tick) as u32 }
    }
}
