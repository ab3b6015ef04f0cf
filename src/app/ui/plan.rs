//! The ways a game can begin.

use crate::engine::Setup;
use crate::replay::{Header, Moment, Origin, Replay};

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
        if past.last().is_playing() { Some(Self::TakeOver(past)) } else { None }
    }

    /// The game so far, with the origin that the new recording gets.
    pub(super) fn past(&self, new_seed: &mut dyn FnMut() -> u64) -> Replay {
        let start = |setup: &Setup, origin: Origin| Replay::new(Header::new(setup.clone(), origin));
        match self {
            Self::Fresh(setup) => start(&setup.clone().with_seed(new_seed()), Origin::Fresh),
            Self::Seeded(setup) => start(setup, Origin::Seeded),
            Self::Race(rival) => start(rival.setup(), Origin::Raced),
            Self::TakeOver(past) => past.clone().with_origin(Origin::TakenOver),
            Self::Continue(past) if past.header().is_fresh() => {
                past.clone().with_origin(Origin::Continued)
            }
            // Leaving a game that does not rank, and coming back to it, must not make it rank.
            Self::Continue(past) => past.clone(),
        }
    }

    /// What a restart plays. A game can be continued only once, or it could be retried for a rank.
    pub(super) fn again(&self) -> Self {
        match self {
            Self::Continue(past) if past.header().is_fresh() => Self::Fresh(past.setup().clone()),
            Self::Continue(past) => Self::Seeded(past.setup().clone()),
            other => other.clone(),
        }
    }

    pub(super) fn rival(&self) -> Option<&Replay> {
        match self {
            Self::Race(rival) => Some(rival),
            _ => None,
        }
    }

    /// Whether the player is dropped into the middle of a game, and so needs a moment.
    pub(super) fn waits_for_a_key(&self) -> bool {
        matches!(self, Self::TakeOver(_) | Self::Continue(_))
    }
}
