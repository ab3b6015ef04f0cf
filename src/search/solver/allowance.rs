//! How many more pieces a goal may take.

use crate::engine::{Action, Game, Hold};
use crate::replay::{Claim, Goal, Moment, Replay, Turn, TurnReader};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Allowance {
    Locks(u32),
    /// Play goes on until a piece from the seed locks.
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
    /// The moment is just after the lock that met it.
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

    /// What is left after a hold that acted.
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

    /// From what was left at the spawn of the game's falling piece, to what is left now.
    fn in_mid_turn(self, game: &Game) -> Self {
        let has_held = game.rules().allows(Action::Hold) && game.has_used_hold();
        if has_held { self.after_hold() } else { self }
    }

    /// What is left of it at the end of a replay.
    pub fn at_the_end(self, replay: &Replay) -> Self {
        let left = replay.turns().try_fold(self, |left, turn| left.after_move(turn.holds()));
        left.map_or(Self::Locks(0), |left| left.in_mid_turn(&replay.last()))
    }
}

/// Takes a piece from the queue, and says whether it was a named one.
fn draw(undealt: &mut u32) -> bool {
    std::mem::replace(undealt, undealt.saturating_sub(1)) > 0
}

impl Standing {
    /// How the game stands at the end of a replay.
    pub fn of(replay: &Replay, goal: &Goal) -> Self {
        let mut reader = TurnReader::new(replay);
        let mut standing = Self::Open(Allowance::at_the_start(replay, goal.within));
        while let Some(turn) = reader.next_turn(replay.events(), replay.end()) {
            standing = standing.after_turn(&turn, &reader, &goal.claim);
        }
        standing.in_mid_turn(reader.game())
    }

    /// The reader must have just given this turn.
    pub fn after_turn(self, turn: &Turn, reader: &TurnReader, goal: &Claim) -> Self {
        let Self::Open(allowance) = self else { return self };
        match allowance.after_move(turn.holds()) {
            None => Self::Failed,
            Some(_) if goal.is_reached(reader.game()) => Self::Met(reader.now()),
            Some(left) => Self::Open(left),
        }
    }

    /// From the standing after the latest turn, to the standing now. A hold may have failed the goal.
    pub fn in_mid_turn(self, game: &Game) -> Self {
        let Self::Open(allowance) = self else { return self };
        let left = allowance.in_mid_turn(game);
        if can_go_on(game, left) { Self::Open(left) } else { Self::Failed }
    }
}

fn can_go_on(game: &Game, left: Allowance) -> bool {
    game.is_playing()
        && (left.after_move(false).is_some()
            || (game.may_hold() && left.after_move(true).is_some()))
}
