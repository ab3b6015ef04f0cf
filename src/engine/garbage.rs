//! The garbage rows of a dig game, and the holes that all garbage has.

use rand_pcg::Pcg32;

use super::board::Board;
use super::deal::below;
use super::lock::Lock;
use super::occupancy::HEIGHT;
use super::setup::Setup;

const STREAM: u64 = 0x1b1d_6a2c_0f9e_5d33;
/// How many rows are kept on the board; fewer after a clear, so that a combo can go on.
pub(crate) const FULL: u32 = 9;
const AFTER_A_CLEAR: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Holes {
    generator: Pcg32,
    last: Option<u32>,
}

impl Holes {
    pub fn new(seed: u64) -> Self {
        Self { generator: Pcg32::new(seed, STREAM), last: None }
    }

    /// A column that differs from the one before.
    pub fn draw(&mut self) -> usize {
        let hole = match self.last {
            None => below(&mut self.generator, 10),
            Some(last) => {
                let hole = below(&mut self.generator, 9);
                hole + u32::from(hole >= last)
            }
        };
        self.last = Some(hole);
        hole as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Garbage {
    holes: Holes,
    pub total: u32,
    made: u32,
    pub dug: u32,
}

impl Garbage {
    /// An imported game brings its first rows as its board.
    pub fn start(setup: &Setup, total: u32, board: &mut Board) -> Self {
        let mut garbage = Self { holes: Holes::new(setup.seed()), total, made: 0, dug: 0 };
        match setup.rows().len() {
            0 => garbage.fill_to(FULL, board),
            rows => garbage.count_risen(rows),
        }
        garbage
    }

    /// For rows that it did not make itself.
    pub fn count_risen(&mut self, rows: usize) {
        self.made = (self.made + rows as u32).min(self.total).min(self.dug + HEIGHT as u32);
    }

    pub fn is_all_dug(&self) -> bool {
        self.dug >= self.total
    }

    pub fn on_board(&self) -> u32 {
        self.made - self.dug
    }

    /// Garbage comes in from below, so it is always the bottom rows.
    pub fn count_dug(&mut self, lock: &Lock) {
        let on_board = self.on_board() as usize;
        self.dug += (lock.cleared >> (HEIGHT - on_board)).count_ones();
    }

    pub fn refill(&mut self, lock: &Lock, board: &mut Board) {
        self.fill_to(if lock.rows() > 0 { AFTER_A_CLEAR } else { FULL }, board);
    }

    fn fill_to(&mut self, rows: u32, board: &mut Board) {
        while self.on_board() < rows && self.made < self.total {
            board.push_garbage(self.holes.draw());
            self.made += 1;
        }
    }
}
