//! A position as a short list of facts, each a number that picks a row of the network.
//!
//! The weights are trained for these very numbers, so any change here needs `make tune`. Rename a
//! family whose meaning changes, so that the old weights are refused.

use std::ops::Range;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::aim::Aim;
use super::position::{Position, View};
use super::survey::Survey;
use crate::engine::{Piece, Streaks, WIDTH};
use crate::search::lanes::{lanes_in_use, set_bits};

/// Facts about one thing, which are numbered from `first`.
#[derive(Clone, Copy)]
pub(super) struct Family {
    name: &'static str,
    first: usize,
    size: usize,
}

impl Family {
    const fn then(self, name: &'static str, size: usize) -> Self {
        Self { name, first: self.first + self.size, size }
    }

    /// Returns how a file of weights names the family.
    pub fn label(&self) -> String {
        format!("{}:{}", self.name, self.size)
    }

    pub fn inputs(&self) -> Range<usize> {
        self.first..self.first + self.size
    }
}

/// Two steps of the surface, each from -4 to 4, at the left wall, in the middle or at the right.
const SURFACE: Family = Family { name: "surface", first: 0, size: 3 * 9 * 9 };
const HEIGHT: Family = SURFACE.then("height", 21);
/// The cells that are not garbage, in pairs.
const CELLS: Family = HEIGHT.then("cells", 70);
/// The lowest column, and how many rows only it keeps from clearing.
const WELL: Family = CELLS.then("well", WIDTH * 5);
/// A run of covered cells: its length, the cells over it, and how open it is on each side.
const HOLE: Family = WELL.then("hole", 3 * 4 * 4 * 4);
const ROWS_WITH_HOLES: Family = HOLE.then("rows_with_holes", 10);
/// For each of the top rows with holes: the rows that must go to open it, and the cells that they lack.
const DIGGING: Family = ROWS_WITH_HOLES.then("digging", HOLE_ROWS * 5 * 14);
/// A place for a T pointing down, with or without its roof, and the cells that its two rows lack.
const DOUBLE_SLOT: Family = DIGGING.then("double_slot", 2 * 6 * 6);
/// A covered place for a T on its side, whether its way in is built, and the cells that its rows lack.
const TRIPLE_SLOT: Family = DOUBLE_SLOT.then("triple_slot", 2 * 8);
/// The top garbage row's hole: its column, and how far it is from the next one's.
const GARBAGE_HOLE: Family = TRIPLE_SLOT.then("garbage_hole", WIDTH + WIDTH);
/// How far the columns beside that hole stand above the garbage, two on each side.
const BESIDE_THE_HOLE: Family = GARBAGE_HOLE.then("beside_the_hole", 4 * 4 * 4 * 4);
const GARBAGE: Family = BESIDE_THE_HOLE.then("garbage", 10);
const TO_GO: Family = GARBAGE.then("to_go", 41);
/// How far the stack stands above the rows that are still to be cleared.
const OVERSHOOT: Family = TO_GO.then("overshoot", 10);
const HOLD: Family = OVERSHOOT.then("hold", 8);
const STREAKS: Family = HOLD.then("streaks", 2 * 5);
/// The next two pieces, where they are known.
const COMING: Family = STREAKS.then("coming", 2 * 8);
/// How far off a T is, and an I.
const WAIT: Family = COMING.then("wait", 2 * WAITS);
/// The next four are for versus alone. These two count the lines that are pending, and those that have risen unseen.
const PENDING: Family = WAIT.then("pending", 13);
const RISEN: Family = PENDING.then("risen", 13);
/// The height where pieces spawn, with the pending lines.
const DANGER: Family = RISEN.then("danger", 25);
/// For each of the top runs of garbage rows with one hole: its rows, and the cells over that hole.
const GARBAGE_RUN: Family = DANGER.then("garbage_run", GARBAGE_RUNS * 5 * 6);
/// The rest are for rules under which every piece can spin.
const CHAIN: Family = GARBAGE_RUN.then("chain", 10);
/// For each of the top rows with a covered cell: the gaps in it, in the row below and in the row above.
const ROW_TO_SPIN: Family = CHAIN.then("row_to_spin", 6 * 5 * 7);
/// For each of the lowest rows that are open to the sky: its gaps, and how many runs they make.
const OPEN_ROW: Family = ROW_TO_SPIN.then("open_row", OPEN_ROWS * 7 * 3);
pub(in crate::search) const INPUTS: usize = OPEN_ROW.first + OPEN_ROW.size;
pub(super) const FAMILIES: [Family; 25] = [
    SURFACE,
    HEIGHT,
    CELLS,
    WELL,
    HOLE,
    ROWS_WITH_HOLES,
    DIGGING,
    DOUBLE_SLOT,
    TRIPLE_SLOT,
    GARBAGE_HOLE,
    BESIDE_THE_HOLE,
    GARBAGE,
    TO_GO,
    OVERSHOOT,
    HOLD,
    STREAKS,
    COMING,
    WAIT,
    PENDING,
    RISEN,
    DANGER,
    GARBAGE_RUN,
    CHAIN,
    ROW_TO_SPIN,
    OPEN_ROW,
];

const HOLE_ROWS: usize = 4;
const ROWS_TO_SPIN: usize = 2;
const OPEN_ROWS: usize = 3;
const GARBAGE_RUNS: usize = 3;
const WAITS: usize = 10;
const MOST_FACTS: usize = 64;

#[derive(Clone, Copy)]
pub(in crate::search) struct Features {
    facts: [u16; MOST_FACTS],
    len: usize,
}

/// The facts that depend only on how far the queue has come.
#[derive(Clone, Copy)]
pub(super) struct Outlook([u16; 4]);

impl Outlook {
    pub fn at(next: usize, view: &View) -> Self {
        let known = view.queue.get(next..).unwrap_or_default();
        let coming =
            |n: usize| COMING.first + 8 * n + usize::from(Piece::number(known.get(n).copied()));
        let wait = |piece: Piece| {
            // On average it is half way through the bag that has it.
            let unseen =
                if view.bag.contains(&piece) { view.bag.len() / 2 } else { view.bag.len() + 3 };
            known.iter().position(|&it| it == piece).unwrap_or(known.len() + unseen).min(WAITS - 1)
        };
        Self(
            [
                coming(0),
                coming(1),
                WAIT.first + wait(Piece::T),
                WAIT.first + WAITS + wait(Piece::I),
            ]
            .map(|it| it as u16),
        )
    }
}

impl Features {
    #[inline(always)]
    pub(super) fn of<S: Simd>(
        simd: S,
        position: &Position,
        outlook: Outlook,
        aim: Aim,
        has_all_spins: bool,
    ) -> Self {
        let mut features = Self { facts: [0; MOST_FACTS], len: outlook.0.len() };
        features.facts[..outlook.0.len()].copy_from_slice(&outlook.0);
        let survey = Survey::of(simd, &position.stack);
        let garbage = u32::from(position.garbage);
        let lowest = features.add_surface(simd, &survey);
        features.add(HOLD, Piece::number(position.hand.hold.0).into());
        features.add(HEIGHT, position.height_with_garbage(aim).min(20));
        features.add(CELLS, (survey.cells_in(u32::MAX << garbage) / 2).min(69));
        if matches!(aim, Aim::Attack | Aim::Versus) {
            let Streaks { chain, clears_in_a_row } = position.streaks;
            features.add(STREAKS, chain.min(1) * 5 + clears_in_a_row.min(4));
            features.add_t_slots(&survey);
            if has_all_spins {
                features.add_all_spins(position, &survey, lowest);
            }
        }
        match aim {
            Aim::Attack => {}
            Aim::Versus => {
                features.add_fight(position, &survey);
                features.add_garbage(&survey, garbage);
            }
            Aim::Dig => features.add_garbage(&survey, garbage),
            Aim::Sprint => {
                let overshoot = (position.stack.height() + 4).saturating_sub(position.to_go.into());
                features.add(TO_GO, position.to_go.into());
                features.add(OVERSHOOT, overshoot.min(9));
            }
        }
        features.add_holes(&survey, garbage);
        features
    }

    #[inline(always)]
    pub fn facts(&self) -> &[u16] {
        &self.facts[..self.len]
    }

    /// On a very ragged stack, the last facts are left out.
    #[inline(always)]
    fn add(&mut self, family: Family, n: u32) {
        debug_assert!((n as usize) < family.size);
        if let Some(fact) = self.facts.get_mut(self.len) {
            *fact = (family.first + n as usize) as u16;
            self.len += 1;
        }
    }

    /// Returns the height of the lowest column.
    #[inline(always)]
    fn add_surface<S: Simd>(&mut self, simd: S, survey: &Survey<S>) -> u32 {
        const PARTS: [i32; 16] = [0, 1, 1, 1, 1, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0];
        let heights = survey.heights;
        let steps = (heights.shift_elements_left::<1>(0) + 4 - heights).clamp(0, 8);
        let pairs =
            (i32x16::load_array(simd, PARTS) * 9 + steps) * 9 + steps.shift_elements_left::<1>(0);
        for x in 0..WIDTH - 2 {
            self.add(SURFACE, pairs[x] as u32);
        }
        let numbers = i32x16::from_fn(simd, |x| if x < WIDTH { x as i32 } else { i32::MAX });
        let lowest = ((heights << 4) | numbers).reduce_min() as u32;
        let (floor, well) = (lowest >> 4, lowest & 15);
        self.add(WELL, well * 5 + (survey.rows_with_one_gap() >> floor).trailing_ones().min(4));
        floor
    }

    #[inline(always)]
    fn add_holes<S: Simd>(&mut self, survey: &Survey<S>, garbage: u32) {
        let mut rows = survey.rows_with_holes;
        self.add(ROWS_WITH_HOLES, (rows >> garbage).count_ones().min(9));
        // Garbage rows go in any case, so only the others are counted as being in the way.
        let mut going = (1 << garbage) - 1;
        for n in 0..HOLE_ROWS as u32 {
            let Some(y) = rows.checked_ilog2() else { break };
            rows ^= 1 << y;
            let mut in_the_way = 0;
            for x in set_bits(lanes_in_use(survey.covered & (1 << y))) {
                in_the_way |= survey.column(x) & (u32::MAX << y) & !going;
            }
            going |= in_the_way;
            let count = in_the_way.count_ones();
            let lacking = count * WIDTH as u32 - survey.cells_in(in_the_way);
            let coarse = if lacking < 8 { lacking } else { (4 + lacking / 2).min(13) };
            self.add(DIGGING, (n * 5 + count.min(4)) * 14 + coarse);
        }
        let above_the_garbage = survey.covered & (-1 << garbage);
        for x in set_bits(lanes_in_use(above_the_garbage)) {
            let mut cells = above_the_garbage[x % 16] as u32;
            while let Some(top) = cells.checked_ilog2() {
                let len = (cells << (31 - top)).leading_ones();
                let depth = survey.height(x) - top - 2;
                let sides = survey.openness(x, -1, top) * 4 + survey.openness(x, 1, top);
                self.add(HOLE, ((len.min(3) - 1) * 4 + depth.min(3)) * 16 + sides);
                cells &= (1 << (top + 1 - len)) - 1;
            }
        }
    }

    #[inline(always)]
    fn add_all_spins<S: Simd>(&mut self, position: &Position, survey: &Survey<S>, lowest: u32) {
        self.add(CHAIN, position.streaks.chain.min(9));
        let [two_runs, three_runs] = survey.runs_of_gaps;
        for n in 0..OPEN_ROWS as u32 {
            let y = lowest + n;
            let runs = (two_runs >> y & 1) + (three_runs >> y & 1);
            self.add(OPEN_ROW, (n * 7 + survey.gaps_in_row(y).clamp(1, 7) - 1) * 3 + runs);
        }
        let mut rows = survey.rows_with_holes & u32::MAX << position.garbage;
        for _ in 0..ROWS_TO_SPIN {
            let Some(y) = rows.checked_ilog2() else { break };
            rows ^= 1 << y;
            let below = if y == 0 { 0 } else { survey.gaps_in_row(y - 1) };
            let (own, above) = (survey.gaps_in_row(y).clamp(1, 6), survey.gaps_in_row(y + 1));
            self.add(ROW_TO_SPIN, ((own - 1) * 5 + below.min(4)) * 7 + above.min(6));
        }
    }

    #[inline(always)]
    fn add_fight<S: Simd>(
        &mut self,
        Position { fight, garbage, .. }: &Position,
        survey: &Survey<S>,
    ) {
        let (pending, risen) = (u32::from(fight.pending), u32::from(fight.risen));
        self.add(PENDING, pending.min(12));
        self.add(RISEN, risen.min(12));
        let middle =
            survey.height(3).max(survey.height(4)).max(survey.height(5)).max(survey.height(6));
        self.add(DANGER, (middle + risen + pending).min(24));
        let mut rows = u32::from(*garbage);
        for n in 0..GARBAGE_RUNS as u32 {
            let Some(top) = rows.checked_sub(1) else { break };
            let Some(x) = survey.first_gap(top) else { break };
            let len = (survey.column(x) << (31 - top)).leading_zeros().min(rows);
            let cover = (survey.column(x) >> garbage).count_ones();
            self.add(GARBAGE_RUN, (n * 5 + len.min(5) - 1) * 6 + cover.min(5));
            rows -= len;
        }
    }

    #[inline(always)]
    fn add_t_slots<S: Simd>(&mut self, survey: &Survey<S>) {
        let Survey { columns, sky, .. } = *survey;
        let (left, right) =
            (columns.shift_elements_right::<1>(0), columns.shift_elements_left::<1>(0));
        // In bit y, the T's point is in row y, and nothing is over it.
        let slots = left & right & !((left | right) >> 1) & sky & ((!left | !right) >> 2);
        for x in set_bits(lanes_in_use(slots)) {
            let y = (slots[x % 16] as u32).ilog2();
            if survey.height(x - 1).min(survey.height(x + 1)) == y + 1 {
                let has_a_roof = (survey.column(x - 1) | survey.column(x + 1)) >> (y + 2) & 1;
                let (low, high) = (survey.gaps_in_row(y) - 1, survey.gaps_in_row(y + 1) - 3);
                self.add(DOUBLE_SLOT, (has_a_roof * 6 + low.min(5)) * 6 + high.min(5));
            }
        }
        // In bit y, the T's back fills rows y to y + 2, and its point has a cell above and below,
        // which is the top of that column.
        let backs = !(columns | (columns >> 1) | (columns >> 2) | (columns >> 3));
        let points = columns & (!columns >> 1) & (columns >> 2) & (sky >> 3);
        for beside in [points.shift_elements_left::<1>(0), points.shift_elements_right::<1>(0)] {
            let slots = backs & beside;
            for back in set_bits(lanes_in_use(slots) & ((1 << WIDTH) - 1)) {
                let y = (slots[back % 16] as u32).ilog2();
                let has_a_way_in = survey.column(back) >> (y + 4) & 1;
                let lacking = 3 * WIDTH as u32 - 4 - survey.cells_in(7 << y);
                self.add(TRIPLE_SLOT, has_a_way_in * 8 + lacking.min(7));
            }
        }
    }

    #[inline(always)]
    fn add_garbage<S: Simd>(&mut self, survey: &Survey<S>, garbage: u32) {
        self.add(GARBAGE, garbage.min(9));
        let Some(top) = garbage.checked_sub(1) else { return };
        let Some(x) = survey.first_gap(top) else { return };
        let next = if top == 0 { None } else { survey.first_gap(top - 1) };
        self.add(GARBAGE_HOLE, x as u32);
        self.add(GARBAGE_HOLE, (WIDTH + next.map_or(0, |next| next.abs_diff(x))) as u32);
        let mut rises = 0;
        for step in [-2, -1, 1, 2] {
            let beside = x.wrapping_add_signed(step);
            let rise =
                if beside < WIDTH { survey.height(beside).saturating_sub(garbage) } else { 3 };
            rises = rises * 4 + rise.min(3);
        }
        self.add(BESIDE_THE_HOLE, rises);
    }
}
