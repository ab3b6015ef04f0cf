//! Moves that the search calls mistakes, but that the rest of the game explains.

use super::yardstick::Yardstick;
use crate::engine::{Lock, is_on_the_board};
use crate::search::Move;
use crate::search::bot::Aim;

/// An all clear is planned this far ahead, which is further than the bot sees.
const ALL_CLEAR_PIECES: usize = 10;
/// The most pieces that the search places in one line.
const SEARCH_DEPTH: usize = 7;
/// Below this many mistakes, a roof that a spin then uses is a matter of taste.
const DEAREST_ROOF: f32 = 1.5;

/// What came of a move. For a move that has just been made, nothing is known.
#[derive(Default)]
pub(crate) struct Sequel<'a> {
    /// Its own lock and those that followed, as many as an opener takes.
    pub locks: &'a [Lock],
    /// The same locks as moves.
    pub moves: &'a [Move],
    /// Whether the game reached its goal, or its time, with the last of these.
    pub finishes: bool,
}

impl Sequel<'_> {
    /// Returns the played move and those that followed, as they would be if no garbage had risen.
    pub(super) fn moves_from(&self, played: Move) -> Vec<Move> {
        let (mut moves, mut risen) = (vec![played], 0);
        for (lock, next) in self.locks.iter().zip(self.moves.iter().skip(1)).take(SEARCH_DEPTH) {
            risen += lock.risen();
            let Some(placement) = next.placement.lowered(risen) else { break };
            moves.push(Move { placement, ..*next });
        }
        moves
    }

    /// Such a move is not blamed, whatever it seems to cost.
    pub(super) fn leads_to_an_all_clear(&self) -> bool {
        self.locks.iter().take(ALL_CLEAR_PIECES).any(Lock::is_all_clear)
    }

    /// `cost` is the search's own, with nothing added for covering cells.
    pub(super) fn excuses(&self, played: Move, cost: f32, yardstick: Yardstick) -> bool {
        let is_slight = cost < yardstick.mistake();
        let is_near_the_end = self.finishes && self.locks.len() <= SEARCH_DEPTH;
        // For attack and points, the search has at best a guess of where the game ends.
        let knows_the_finish = matches!(yardstick.aim, Aim::Dig | Aim::Sprint);
        (is_near_the_end && (self.locks.len() == 1 || !knows_the_finish || is_slight))
            || (is_slight && self.locks.iter().any(Lock::is_all_clear))
            || (cost < DEAREST_ROOF * yardstick.mistake()
                && self.has_a_spin_under(played, usize::MAX))
    }

    /// Whether the move made a roof that one of the next two pieces was spun under.
    pub(super) fn roofs_a_spin(&self, played: Move) -> bool {
        self.has_a_spin_under(played, 3)
    }

    /// Whether one of the first few locks cleared rows with a spin, from under the move's cells.
    fn has_a_spin_under(&self, played: Move, locks: usize) -> bool {
        let mut roof = played.placement.cells().to_vec();
        self.locks.iter().take(locks).any(|lock| {
            let is_under =
                |&(x, y): &(i32, i32)| roof.iter().any(|&(column, row)| column == x && row < y);
            let is_it = lock.is_spin_clear() && lock.cells().iter().any(is_under);
            let risen = lock.risen() as i32;
            roof =
                roof.iter().filter_map(|&(x, y)| Some((x, lock.row_after(y)? - risen))).collect();
            roof.retain(|&cell| is_on_the_board(cell));
            is_it
        })
    }
}
