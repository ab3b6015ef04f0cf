//! A game's moves, each with all that it takes to assess it. That is the slow part of a review, and
//! they can be assessed in any order, or at once.

use std::sync::Arc;

use super::assessment::{Assessment, assess};
use super::evaluation::{Thoroughness, seems_lost};
use super::excuses::Sequel;
use super::figures::OPENER_PIECES;
use super::situation::Situation;
use crate::engine::{Lock, RISE_DELAY, Status};
use crate::replay::{Replay, TurnReader};
use crate::search::Move;

pub(crate) struct Unassessed {
    situation: Situation,
    /// The lines of garbage that arrived too shortly before the lock to plan for.
    late_lines: u32,
    tops_out: bool,
    /// The whole game's locks, since what follows a move may excuse it.
    locks: Arc<[Lock]>,
    moves: Arc<[Move]>,
    is_finished: bool,
}

/// A puzzle is played for its goal, and not for the mode's aim.
pub(super) fn is_graded(replay: &Replay) -> bool {
    replay.has_srs() && replay.header().goal.is_none()
}

impl Unassessed {
    /// Returns a move for each lock, or none if the game is not graded.
    pub fn each_of(replay: Replay) -> impl Iterator<Item = Self> + Send {
        let turns = replay.turns().take_while(|_| is_graded(&replay));
        let (locks, moves): (Vec<Lock>, Vec<Move>) =
            turns.map(|turn| (turn.lock, Move::of(&turn))).unzip();
        let (locks, moves): (Arc<[Lock]>, Arc<[Move]>) = (locks.into(), moves.into());
        let (count, is_finished) = (locks.len(), replay.last().status() == Status::Finished);
        let (mut reader, mut earlier) = (TurnReader::new(&replay), replay.player());
        let next = move || {
            let opponent = reader.opponent().cloned();
            let turn = reader.next_turn(replay.events(), replay.end())?;
            let (after, lock) = (reader.game(), turn.lock);
            let mut game = turn.before.respawned();
            // Lines that arrived in time to rise at this lock were in time to be seen too.
            if let Some(tick) =
                lock.tick().checked_sub(RISE_DELAY).filter(|&tick| tick >= game.tick())
            {
                earlier.seek(tick);
                if let lines @ 1.. =
                    earlier.game().lines_arrived().saturating_sub(game.lines_arrived())
                {
                    game.receive(lines.try_into().unwrap_or(u32::MAX));
                }
            }
            let late_lines = after.lines_arrived().saturating_sub(game.lines_arrived());
            Some(Self {
                situation: Situation { game, opponent, lock_tick: lock.tick() },
                late_lines: late_lines.try_into().unwrap_or(u32::MAX),
                tops_out: after.status() == Status::Over,
                locks: locks.clone(),
                moves: moves.clone(),
                is_finished,
            })
        };
        std::iter::from_fn(next).take(count)
    }

    pub fn assess(&self, thoroughness: Thoroughness) -> Assessment {
        let first = self.situation.game.pieces() as usize;
        let last = self.locks.len().min(first + OPENER_PIECES);
        let finishes = self.is_finished && last == self.locks.len();
        let sequel =
            Sequel { locks: &self.locks[first..last], moves: &self.moves[first..last], finishes };
        assess(&self.situation_to_judge(), self.moves[first], &sequel, thoroughness)
    }

    /// Lines that arrived at the last moment count only if they decide the game.
    pub fn situation_to_judge(&self) -> Situation {
        if self.late_lines > 0 {
            let mut at_the_lock = self.situation.clone();
            at_the_lock.game.receive(self.late_lines);
            if self.tops_out || seems_lost(&at_the_lock) {
                return at_the_lock;
            }
        }
        self.situation.clone()
    }
}
