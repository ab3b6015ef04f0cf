//! Garbage rows.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::Model;
use crate::faults::Bug::*;
use crate::faults::Number;

#[derive(Clone)]
pub struct Holes {
    generator: Pcg32,
    last: Option<u64>,
}

#[derive(Clone)]
pub struct Dig {
    holes: Holes,
    goal: i64,
    made: i64,
    pub dug: i64,
}

impl Model {
    pub(super) fn new_holes(&self, seed: u64) -> Holes {
        let stream = if self.has(HolesUseThePiecesStream) {
            0x0a02_bdbf_7bb3_c0a7
        } else {
            0x1b1d_6a2c_0f9e_5d33
        };
        Holes {
            generator: Pcg32::new(if self.has(HolesIgnoreTheSeed) { 0 } else { seed }, stream),
            last: None,
        }
    }

    pub(super) fn draw_hole(&self, holes: &mut Holes) -> usize {
        let mut below = |n: u64| (u64::from(holes.generator.next_u32()) * n) >> 32;
        let hole = match holes.last {
            None if self.has(FirstHoleIsNeverLast) => below(9),
            Some(last) if !self.has(HolesMayRepeat) => {
                let hole = below(9);
                let steps_over = hole > last || (hole == last && !self.has(AnEqualHoleStays));
                hole + u64::from(steps_over)
            }
            _ => below(10),
        };
        holes.last = Some(hole);
        hole as usize
    }

    pub(super) fn push_garbage(&mut self, hole: usize) {
        if self.has(ACellPushedOutEndsTheGame) && self.board[0] != [b'.'; 10] {
            self.status = "over";
        }
        self.board.rotate_left(1);
        self.board[39] = [b'X'; 10];
        self.board[39][hole] = b'.';
    }

    pub(super) fn start_dig(&mut self, seed: u64, garbage: Option<i64>) {
        let goal = garbage.unwrap_or(self.number(Number::DefaultGarbage, 18));
        self.dig = Some(Dig { holes: self.new_holes(seed), goal, made: 0, dug: 0 });
        self.fill_to(self.number(Number::FirstFill, 9));
    }

    /// A dig game has no other filler, so any row that has some is garbage.
    pub(super) fn garbage_rows(&self) -> i64 {
        self.board.iter().filter(|row| row.contains(&b'X')).count() as i64
    }

    pub(super) fn count_dug(&mut self, garbage_before: i64, rows: usize) -> i64 {
        let dug = if self.has(AnyRowCountsAsDug) {
            rows as i64
        } else {
            garbage_before - self.garbage_rows()
        };
        if let Some(dig) = &mut self.dig {
            dig.dug += dug;
        }
        dug
    }

    pub(super) fn is_all_dug(&self) -> bool {
        self.dig.as_ref().is_some_and(|dig| dig.dug >= self.number(Number::DigGoal, dig.goal))
    }

    pub(super) fn refill(&mut self, rows: usize, dug: i64) {
        let has_cleared = if self.has(OnlyDiggingSparesTheFill) { dug > 0 } else { rows > 0 };
        let wanted = match has_cleared {
            true => self.number(Number::FillAfterAClear, 3),
            false => self.number(Number::FillOtherwise, 9),
        };
        let most = if self.has(FillAddsOneRowAtMost) { self.garbage_rows() + 1 } else { wanted };
        self.fill_to(wanted.min(most));
    }

    pub(super) fn fill_to(&mut self, rows: i64) {
        let Some(mut dig) = self.dig.clone() else { return };
        if self.has(EachFillForgetsTheLastHole) {
            dig.holes.last = None;
        }
        while self.garbage_rows() < rows && (dig.made < dig.goal || self.has(FillIgnoresTheTotal)) {
            self.push_garbage(self.draw_hole(&mut dig.holes));
            dig.made += 1;
        }
        self.dig = Some(dig);
    }
}
