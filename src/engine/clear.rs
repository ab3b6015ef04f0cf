//! What a modern lock achieved, and what that is worth.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spin {
    None,
    Mini,
    Full,
}

/// A lock that cleared rows, or was a spin, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clear {
    pub tick: u32,
    /// Bit n is set if the board's n-th row, counting hidden ones, was cleared.
    pub rows: u64,
    pub(super) spin: Spin,
    pub back_to_back: bool,
    /// How many clearing locks came straight before this one.
    pub combo: u32,
    pub empties_board: bool,
}

impl Clear {
    fn count(&self) -> usize {
        self.rows.count_ones() as usize
    }

    pub(super) fn is_hard(&self) -> bool {
        self.count() == 4 || self.spin != Spin::None
    }

    /// Before the level multiplies them.
    pub(super) fn points(&self) -> u32 {
        // A T spans three rows at most, and filling all three blocks the corners of a full spin.
        let base = match self.spin {
            Spin::None => [0, 100, 300, 500, 800],
            Spin::Mini => [100, 200, 400, 0, 0],
            Spin::Full => [400, 800, 1200, 1600, 0],
        }[self.count()];
        let base = if self.back_to_back { base * 3 / 2 } else { base };
        let all_clear = match self.count() {
            _ if !self.empties_board => 0,
            4 if self.back_to_back => 3200,
            rows => [0, 800, 1200, 1800, 2000][rows],
        };
        self.combo.saturating_mul(50).saturating_add(base + all_clear)
    }

    /// Such as `B2B T-SPIN DOUBLE`.
    pub fn name(&self) -> String {
        let spin = match self.spin {
            Spin::None => "",
            Spin::Mini => "MINI T-SPIN ",
            Spin::Full => "T-SPIN ",
        };
        let rows = ["", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"][self.count()];
        let chain = if self.back_to_back { "B2B " } else { "" };
        format!("{chain}{spin}{rows}").trim_end().to_owned()
    }
}
