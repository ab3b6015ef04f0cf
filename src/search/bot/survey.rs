//! The stack's lower rows, with what several of the network's facts need of them.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use crate::engine::WIDTH;
use crate::search::lanes::{heights, lanes_in_use, rows_below};
use crate::search::stack::Stack;

/// The network sees no row above these.
const SEEN_ROWS: u64 = 0xff_ffff;

/// Each vector has a lane for each column, and zeros in its spare lanes.
pub(super) struct Survey<S: Simd> {
    pub columns: i32x16<S>,
    pub heights: i32x16<S>,
    /// The empty cells that have a filled one above.
    pub covered: i32x16<S>,
    /// The rows from each column's top upwards.
    pub sky: i32x16<S>,
    pub rows_with_holes: u32,
    /// For each row, how many cells it has, in binary: bit y of the n-th word is that count's bit n.
    counts: [u32; 4],
    /// The rows whose gaps make at least two separate runs, and those with at least three.
    pub runs_of_gaps: [u32; 2],
}

/// Adds three numbers in each bit, and returns the ones and the twos.
#[inline(always)]
fn add(a: u32, b: u32, c: u32) -> (u32, u32) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

impl<S: Simd> Survey<S> {
    #[inline(always)]
    pub fn of(simd: S, stack: &Stack) -> Self {
        let mut words = [0; 16];
        for (word, column) in words.iter_mut().zip(&stack.columns) {
            *word = (column & SEEN_ROWS) as u32;
        }
        let [a, b, c, d, e, f, g, h, i, j, ..] = words;
        let ((ones_a, twos_a), (ones_b, twos_b), (ones_c, twos_c)) =
            (add(a, b, c), add(d, e, f), add(g, h, i));
        let (ones_d, twos_d) = add(ones_a, ones_b, ones_c);
        let (ones, twos_e) = add(ones_d, j, 0);
        let (twos_f, fours_a) = add(twos_a, twos_b, twos_c);
        let (twos, fours_b) = add(twos_d, twos_e, twos_f);
        let (fours, eights) = add(fours_a, fours_b, 0);

        let (mut one_run, mut two_runs, mut three_runs) = (!a, 0, 0);
        for x in 1..WIDTH {
            let starts = words[x - 1] & !words[x];
            three_runs |= two_runs & starts;
            two_runs |= one_run & starts;
            one_run |= starts;
        }

        let columns = i32x16::from_fn(simd, |x| words[x] as i32);
        let heights = heights(columns);
        let sky = !rows_below(heights);
        let (covered, mut rows_with_holes) = (!columns & !sky, 0);
        for cells in covered.to_array() {
            rows_with_holes |= cells as u32;
        }
        let (counts, runs_of_gaps) = ([ones, twos, fours, eights], [two_runs, three_runs]);
        Self { columns, heights, covered, sky, rows_with_holes, counts, runs_of_gaps }
    }

    #[inline(always)]
    pub fn column(&self, x: usize) -> u32 {
        self.columns[x % 16] as u32
    }

    #[inline(always)]
    pub fn height(&self, x: usize) -> u32 {
        self.heights[x % 16] as u32
    }

    #[inline(always)]
    pub fn cells_in(&self, rows: u32) -> u32 {
        let [ones, twos, fours, eights] = self.counts;
        (ones & rows).count_ones()
            + 2 * (twos & rows).count_ones()
            + 4 * (fours & rows).count_ones()
            + 8 * (eights & rows).count_ones()
    }

    #[inline(always)]
    pub fn gaps_in_row(&self, y: u32) -> u32 {
        WIDTH as u32 - self.cells_in(1 << y)
    }

    #[inline(always)]
    pub fn rows_with_one_gap(&self) -> u32 {
        self.counts[0] & self.counts[3]
    }

    /// Returns the leftmost column that has a gap in this row.
    #[inline(always)]
    pub fn first_gap(&self, y: u32) -> Option<usize> {
        let x = lanes_in_use(!self.columns & (1 << y)).trailing_zeros() as usize;
        (x < WIDTH).then_some(x)
    }

    /// Returns how open the cell is that lies `step` columns from x: filled, covered, open, or open
    /// with more beyond.
    #[inline(always)]
    pub fn openness(&self, x: usize, step: isize, y: u32) -> u32 {
        let (beside, beyond) = (x.wrapping_add_signed(step), x.wrapping_add_signed(2 * step));
        let is_empty = (beside < WIDTH) & (self.column(beside) >> y & 1 == 0);
        let is_open = (beside < WIDTH) & (self.height(beside) <= y);
        let is_open_beyond = is_open & (beyond < WIDTH) & (self.height(beyond) <= y);
        u32::from(is_empty) + u32::from(is_open) + u32::from(is_open_beyond)
    }
}
