//! Which sound an event has.

use crate::engine::{Action, Outcome, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Move,
    Turn,
    Lock,
    Clear,
    Send,
    Cancel,
    Incoming,
    Rise,
    /// A piece took too many keys.
    Fault,
    GameOver,
    Finished,
}

impl Effect {
    /// Returns the sound of an action, or with no action, of a tick.
    pub fn of(action: Option<Action>, outcome: Outcome) -> Option<Self> {
        match (outcome, action) {
            (Outcome::Locked(lock), _) if lock.sent() > 0 => Some(Self::Send),
            (Outcome::Locked(lock), _) if lock.cancelled() > 0 => Some(Self::Cancel),
            (Outcome::Locked(lock), _) if lock.risen() > 0 => Some(Self::Rise),
            (Outcome::Locked(lock), _) if lock.rows() > 0 => Some(Self::Clear),
            (Outcome::Locked(_), _) => Some(Self::Lock),
            (Outcome::Moved, Some(Action::Left | Action::Right)) => Some(Self::Move),
            (Outcome::Nothing, _) | (_, Some(Action::Down) | None) => None,
            (Outcome::Moved, Some(_)) => Some(Self::Turn),
        }
    }

    pub fn at_the_end(status: Status) -> Self {
        if status == Status::Finished { Self::Finished } else { Self::GameOver }
    }
}
