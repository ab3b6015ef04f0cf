//! Combos and back-to-back, for the engine and for everything that looks ahead.

use super::spin::Spin;

/// What the locks so far mean for the next clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Streaks {
    /// How many of the latest locks have all cleared rows.
    pub clears_in_a_row: u32,
    /// Whether the latest clear was four rows or a spin.
    pub last_clear_was_hard: bool,
}

/// What one lock gains from the locks before it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bonus {
    pub combo: u32,
    pub back_to_back: bool,
}

impl Streaks {
    /// Counts a lock that cleared this many rows, and returns its bonus.
    #[inline]
    pub fn add_lock(&mut self, rows: u32, spin: Spin) -> Bonus {
        if rows == 0 {
            self.clears_in_a_row = 0;
            return Bonus::default();
        }
        let is_hard = rows == 4 || spin != Spin::None;
        let bonus = Bonus {
            combo: self.clears_in_a_row,
            back_to_back: is_hard && self.last_clear_was_hard,
        };
        self.clears_in_a_row = self.clears_in_a_row.saturating_add(1);
        self.last_clear_was_hard = is_hard;
        bonus
    }
}
