//! Moves that the search calls mistakes, but that the rest of the game explains.

use super::judgement::Mistake;
use crate::engine::Lock;
use crate::replay::Turn;
use crate::search::{Move, moves};

/// An all clear is planned this far ahead, which is further than the bot sees.
const ALL_CLEAR_PIECES: usize = 10;
/// The most pieces that the search places in one line.
const SEARCH_DEPTH: usize = 7;
/// Below this loss, a roof that a T-spin then uses is a matter of taste.
const DEAREST_ROOF: f32 = 1.0;

/// Whether a move of an imported game could not have been made under our rules, or would have sent
/// less. The search knows only ours, so it cannot judge such a move.
pub(super) fn needs_other_rules(turn: &Turn) -> bool {
    let played = Move::of(turn);
    let ours = || played.make(&mut turn.before.clone()).map_or(0, |lock| lock.attack());
    !moves(&turn.before).contains(&played) || turn.lock.attack() > ours()
}

/// What came of a move.
pub(super) struct Sequel<'a> {
    /// Its own lock and those that followed, as many as an opener takes.
    pub locks: &'a [Lock],
    /// Whether the game reached its goal, or its time, with the last of these.
    pub finishes: bool,
}

impl Sequel<'_> {
    /// Such a move is not judged at all.
    pub fn leads_to_an_all_clear(&self) -> bool {
        self.locks.iter().take(ALL_CLEAR_PIECES).any(Lock::is_all_clear)
    }

    pub fn excuses(&self, mistake: &Mistake) -> bool {
        self.could_only_matter_after_the_end(mistake)
            || self.was_covered_on_purpose(mistake)
            || self.has_under_the_move(Lock::is_a_spin_of_another_piece)
    }

    fn could_only_matter_after_the_end(&self, mistake: &Mistake) -> bool {
        let is_near_the_end = self.finishes && self.locks.len() <= SEARCH_DEPTH;
        let is_the_last = self.locks.len() == 1;
        is_near_the_end
            && (is_the_last || !mistake.allows_for_the_finish() || mistake.is_only_for_covering())
    }

    fn was_covered_on_purpose(&self, mistake: &Mistake) -> bool {
        mistake.is_only_for_covering()
            && (self.locks.iter().any(Lock::is_all_clear)
                || (mistake.loss < DEAREST_ROOF && self.has_under_the_move(Lock::is_spin)))
    }

    /// Whether a later piece cleared rows with a spin of this kind, from under the move's cells.
    fn has_under_the_move(&self, is_the_spin: fn(&Lock) -> bool) -> bool {
        let mut roof = self.locks[0].cells().to_vec();
        self.locks.iter().any(|lock| {
            let is_under =
                |&(x, y): &(i32, i32)| roof.iter().any(|&(column, row)| column == x && row < y);
            let is_it = is_the_spin(lock) && lock.rows() > 0 && lock.cells().iter().any(is_under);
            roof = roof.iter().filter_map(|&(x, y)| Some((x, lock.row_after(y)?))).collect();
            is_it
        })
    }
}
