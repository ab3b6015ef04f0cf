//! The ways a game can begin.

use crate::engine::Setup;
use crate::replay::{Moment, Origin, Replay};

#[derive(Clone)]
pub(crate) enum Plan {
    /// This kind of game, with a new seed each time.
    Fresh(Setup),
    Seeded(Setup),
    Race(Replay),
    /// Each of these holds the past to go on from.
    TakeOver(Replay),
    Continue(Replay),
}

impl Plan {
    /// `None` if the game has ended by then.
    pub fn take_over(replay: &Replay, moment: Moment) -> Option<Self> {
        let past = replay.until(moment);
        past.last().is_playing().then_some(Self::TakeOver(past))
    }

    /// The game so far, with the origin that the new recording gets.
    pub(super) fn past(&self) -> Replay {
        match self {
            Self::Fresh(kind) => {
                Replay::new(Setup { seed: rand::random(), ..kind.clone() }, Origin::Fresh)
            }
            Self::Seeded(setup) => Replay::new(setup.clone(), Origin::Seeded),
            Self::Race(rival) => Replay::new(rival.setup.clone(), Origin::Raced),
            Self::TakeOver(past) => Replay { origin: Origin::TakenOver, ..past.clone() },
            Self::Continue(past) if past.is_fresh() => {
                Replay { origin: Origin::Continued, ..past.clone() }
            }
            // Leaving a game that does not rank, and coming back to it, must not make it rank.
            Self::Continue(past) => past.clone(),
        }
    }

    /// What a restart plays. A game can be continued only once, or it could be retried for a rank.
    pub(super) fn again(&self) -> Self {
        match self {
            Self::Continue(past) if past.is_fresh() => Self::Fresh(past.setup.clone()),
            Self::Continue(past) => Self::Seeded(past.setup.clone()),
            other => other.clone(),
        }
    }

    /// Whether the player is dropped into the middle of a game, and so needs a moment.
    pub(super) fn waits_for_a_key(&self) -> bool {
        matches!(self, Self::TakeOver(_) | Self::Continue(_))
    }
}
