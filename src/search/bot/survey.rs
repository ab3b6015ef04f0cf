//! The stack's lower rows, with what several of the network's facts need of them.

use super::position::Position;
use crate::engine::WIDTH;

pub(super) struct Survey {
    pub columns: [u32; WIDTH],
    pub heights: [u32; WIDTH],
    /// The empty cells of each column that have a filled one above.
    pub covered: [u32; WIDTH],
    pub rows_with_holes: u32,
    /// For each row, how many cells it has, in binary: bit y of the n-th word is that count's bit n.
    counts: [u32; 4],
}

impl Survey {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let (mut columns, mut heights, mut covered) = ([0; WIDTH], [0; WIDTH], [0; WIDTH]);
        let mut rows_with_holes = 0;
        for x in 0..WIDTH {
            columns[x] = position.stack.columns[x] as u32 & 0xff_ffff;
            heights[x] = u32::BITS - columns[x].leading_zeros();
            covered[x] = !columns[x] & ((1 << heights[x]) - 1);
            rows_with_holes |= covered[x];
        }
        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        let [a, b, c, d, e, f, g, h, i, j] = columns;
        let ((ones_a, twos_a), (ones_b, twos_b), (ones_c, twos_c)) =
            (add(a, b, c), add(d, e, f), add(g, h, i));
        let (ones_d, twos_d) = add(ones_a, ones_b, ones_c);
        let (ones, twos_e) = add(ones_d, j, 0);
        let (twos_f, fours_a) = add(twos_a, twos_b, twos_c);
        let (twos, fours_b) = add(twos_d, twos_e, twos_f);
        let (fours, eights) = add(fours_a, fours_b, 0);
        Self { columns, heights, covered, rows_with_holes, counts: [ones, twos, fours, eights] }
    }

    #[inline(always)]
    pub fn cells_in(&self, rows: u32) -> u32 {
        let count = |n: usize| (self.counts[n] & rows).count_ones() << n;
        count(0) + count(1) + count(2) + count(3)
    }

    #[inline(always)]
    pub fn gaps_in_row(&self, y: u32) -> u32 {
        let count = |n: usize| (self.counts[n] >> y & 1) << n;
        WIDTH as u32 - (count(0) + count(1) + count(2) + count(3))
    }

    /// Returns the rows whose gaps make at least two separate runs, and those with at least three.
    #[inline(always)]
    pub fn rows_with_runs_of_gaps(&self) -> [u32; 2] {
        let (mut one, mut two, mut three) = (!self.columns[0], 0, 0);
        for x in 1..WIDTH {
            let starts = self.columns[x - 1] & !self.columns[x];
            (one, two, three) = (one | starts, two | one & starts, three | two & starts);
        }
        [two, three]
    }

    /// How open the cell is that lies `step` columns from x: filled, covered, open, or open with more beyond.
    #[inline(always)]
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
