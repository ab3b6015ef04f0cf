//! The stack's lower rows, with what several of the network's facts need of them.

use super::position::Position;
use crate::engine::WIDTH;

pub(super) struct Survey {
    pub columns: [u32; WIDTH],
    pub heights: [u32; WIDTH],
    /// For each row, how many cells it has, in binary: bit y of the n-th word is that count's bit n.
    counts: [u32; 4],
}

impl Survey {
    #[inline]
    pub fn of(position: &Position) -> Self {
        let columns = position.stack.columns.map(|column| column as u32 & 0xff_ffff);
        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        let [a, b, c, d, e, f, g, h, i, j] = columns;
        let ((ones_a, twos_a), (ones_b, twos_b), (ones_c, twos_c)) =
            (add(a, b, c), add(d, e, f), add(g, h, i));
        let (ones_d, twos_d) = add(ones_a, ones_b, ones_c);
        let (ones, twos_e) = add(ones_d, j, 0);
        let (twos_f, fours_a) = add(twos_a, twos_b, twos_c);
        let (twos, fours_b) = add(twos_d, twos_e, twos_f);
        let (fours, eights) = add(fours_a, fours_b, 0);
        Self {
            columns,
            heights: columns.map(|it| (it << 1 | 1).ilog2()),
            counts: [ones, twos, fours, eights],
        }
    }

    #[inline]
    pub fn cells_in(&self, rows: u32) -> u32 {
        let [a, b, c, d] = self.counts.map(|plane| (plane & rows).count_ones());
        a + 2 * b + 4 * c + 8 * d
    }

    #[inline]
    pub fn gaps_in_row(&self, y: u32) -> u32 {
        let [a, b, c, d] = self.counts.map(|plane| plane >> y & 1);
        WIDTH as u32 - (a + 2 * b + 4 * c + 8 * d)
    }

    /// How open the cell is that lies `step` columns from x: filled, covered, open, or open with more beyond.
    #[inline]
    pub fn openness(&self, x: usize, step: isize, y: u32) -> u32 {
        let is_under_the_sky = |x: usize| self.heights.get(x).is_some_and(|&height| height <= y);
        let beside = x.wrapping_add_signed(step);
        let is_empty = self.columns.get(beside).is_some_and(|column| column >> y & 1 == 0);
        let is_open = is_under_the_sky(beside);
        u32::from(is_empty)
            + u32::from(is_open)
            + u32::from(is_open && is_under_the_sky(beside.wrapping_add_signed(step)))
    }
}
