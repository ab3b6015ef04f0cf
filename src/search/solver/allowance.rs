//! How many more pieces a goal may take.

use crate::engine::{Action, Game, Hold, Outcome};
use crate::replay::{Goal, Moment, Replay};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Allowance {
    Locks(u32),
    /// Until a piece from the seed locks.
    Named(Named),
    Unlimited,
}

/// Where the pieces that the setup names have got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Named {
    is_falling: bool,
    /// Whether the held piece is a named one.
    hold: Hold<bool>,
    undealt: u32,
}

/// How a game stands with a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// At the lock that this is just after.
    Met(Moment),
    Open(Allowance),
    Failed,
}

impl Allowance {
    /// At the start of a game; `within` counts from there.
    pub fn at_the_start(replay: &Replay, within: Option<u32>) -> Self {
        let (named, held) = (replay.setup().pieces().len() as u32, replay.setup().held());
        match within {
            Some(locks) => Self::Locks(locks),
            None if named == 0 => Self::Unlimited,
            None => Self::Named(Named {
                is_falling: true,
                hold: Hold(held.map(|_| true)),
                undealt: named - 1,
            }),
        }
    }

    /// The most locks that are left.
    pub fn locks(self) -> u32 {
        match self {
            Self::Locks(locks) => locks,
            Self::Named(it) => {
                it.undealt + u32::from(it.is_falling) + u32::from(it.hold == Hold(Some(true)))
            }
            Self::Unlimited => u32::MAX,
        }
    }

    /// After a hold that acted.
    fn after_hold(self) -> Self {
        let Self::Named(mut named) = self else { return self };
        named.is_falling = named.hold.swap(named.is_falling, || draw(&mut named.undealt));
        Self::Named(named)
    }

    /// `None` if this lock does not count.
    fn after_lock(self) -> Option<Self> {
        match self {
            Self::Locks(locks) => Some(Self::Locks(locks.checked_sub(1)?)),
            Self::Named(mut named) if named.is_falling => {
                named.is_falling = draw(&mut named.undealt);
                Some(Self::Named(named))
            }
            Self::Named(_) => None,
            Self::Unlimited => Some(self),
        }
    }

    pub fn after_move(self, holds: bool) -> Option<Self> {
        if holds { self.after_hold() } else { self }.after_lock()
    }

    /// After an action, or with none, after time has passed.
    fn after(self, action: Option<Action>, outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Locked(_) => self.after_lock(),
            Outcome::Moved if action == Some(Action::Hold) => Some(self.after_hold()),
            _ => Some(self),
        }
    }

    /// What is left of it at the end of a replay.
    pub fn at_the_end(self, replay: &Replay) -> Self {
        let mut player = replay.player();
        let mut steps = std::iter::from_fn(|| player.next_step());
        let left = steps.try_fold(self, |left, step| {
            left.after(step.input.map(|it| it.action()), step.outcome)
        });
        left.unwrap_or(Self::Locks(0))
    }
}

/// Takes a piece from the queue, and says whether it was a named one.
fn draw(undealt: &mut u32) -> bool {
    std::mem::replace(undealt, undealt.saturating_sub(1)) > 0
}

impl Standing {
    /// At the end of a replay.
    pub fn of(replay: &Replay, goal: &Goal) -> Self {
        let (mut player, mut left) =
            (replay.player(), Allowance::at_the_start(replay, goal.within));
        while let Some(step) = player.next_step() {
            let Some(after) = left.after(step.input.map(|it| it.action()), step.outcome) else {
                return Self::Failed;
            };
            left = after;
            if step.outcome.lock().is_some() && goal.claim.is_reached(player.game()) {
                return Self::Met(player.now());
            }
        }
        if can_go_on(player.game(), left) { Self::Open(left) } else { Self::Failed }
    }
}

fn can_go_on(game: &Game, left: Allowance) -> bool {
    game.is_playing()
        && (left.after_move(false).is_some()
            || (game.may_hold() && left.after_move(true).is_some()))
}
