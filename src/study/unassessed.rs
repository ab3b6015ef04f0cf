//! A game's moves, each with all that it takes to assess it. That is the slow part of a review, and
//! they can be assessed in any order, or at once.

use std::sync::Arc;

use super::assessment::{Assessment, assess, seems_lost};
use super::excuses::Sequel;
use super::figures::OPENER_PIECES;
use crate::engine::{Game, Lock, Status};
use crate::replay::{Replay, TurnReader};
use crate::search::{Move, moves};

pub(crate) struct Unassessed {
    before: Game,
    played: Move,
    /// The lines of garbage that arrived between the spawn and the lock.
    late_lines: u32,
    tops_out: bool,
    /// The whole game's locks, since what follows a move may excuse it.
    locks: Arc<[Lock]>,
    is_finished: bool,
}

/// A puzzle is played for its goal, and not for the mode's aim.
pub(super) fn is_graded(replay: &Replay) -> bool {
    replay.has_srs() && replay.header().goal.is_none()
}

impl Unassessed {
    /// Returns a move for each lock, or none if the game is not graded.
    pub fn each_of(replay: Replay) -> impl Iterator<Item = Self> + Send {
        let locks: Arc<[Lock]> = replay.locks().take_while(|_| is_graded(&replay)).collect();
        let (count, is_finished) = (locks.len(), replay.last().status() == Status::Finished);
        let mut reader = TurnReader::new(&replay);
        let next = move || {
            let turn = reader.next_turn(replay.events(), replay.end())?;
            let (after, lock) = (reader.game(), turn.lock);
            let pending_at_the_lock = after.pending() + u64::from(lock.risen() + lock.cancelled());
            let late_lines = pending_at_the_lock.saturating_sub(turn.before.pending());
            Some(Self {
                played: Move::of(&turn),
                before: turn.before.respawned(),
                late_lines: late_lines.try_into().unwrap_or(u32::MAX),
                tops_out: after.status() == Status::Over,
                locks: locks.clone(),
                is_finished,
            })
        };
        std::iter::from_fn(next).take(count)
    }

    pub fn assess(&self) -> Assessment {
        let rest = &self.locks[self.before.pieces() as usize..];
        let locks = &rest[..rest.len().min(OPENER_PIECES)];
        let sequel = Sequel { locks, finishes: self.is_finished && locks.len() == rest.len() };
        // An imported game may have a move that its rules, as far as they are known, do not allow.
        let is_unknown = !moves(&self.before).contains(&self.played);
        match is_unknown || sequel.leads_to_an_all_clear() {
            true => Assessment::unjudged(&self.before, self.played),
            false => assess(&self.position_to_judge(), self.played, &sequel),
        }
    }

    /// A move is judged as its piece spawned, unless lines that arrived later decide the game.
    fn position_to_judge(&self) -> Game {
        if self.late_lines > 0 {
            let mut at_the_lock = self.before.clone();
            at_the_lock.receive(self.late_lines);
            if self.tops_out || seems_lost(&at_the_lock) {
                return at_the_lock;
            }
        }
        self.before.clone()
    }
}
