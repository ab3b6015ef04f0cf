//! A position as a short list of facts, each a number that picks a row of the network.
//!
//! The weights are trained for these very numbers, so any change here needs `make tune`. Rename a
//! family whose meaning changes, so that the old weights are refused.

use std::ops::Range;

use super::aim::Aim;
use super::position::{Position, View};
use super::survey::Survey;
use crate::engine::{Piece, WIDTH};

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
    pub(super) fn of(position: &Position, outlook: Outlook, aim: Aim, has_all_spins: bool) -> Self {
        let mut features = Self { facts: [0; MOST_FACTS], len: outlook.0.len() };
        features.facts[..outlook.0.len()].copy_from_slice(&outlook.0);
        let survey = Survey::of(position);
        let garbage = u32::from(position.garbage);
        features.add(HOLD, Piece::number(position.hand.hold.0).into());
        features.add(HEIGHT, position.height_with_garbage(aim).min(20));
        features.add(CELLS, (survey.cells_in(u32::MAX << garbage) / 2).min(69));
        features.add_surface(&survey);
        features.add_holes(&survey, garbage);
        if has_all_spins && matches!(aim, Aim::Attack | Aim::Versus) {
            features.add_all_spins(position, &survey);
        }
        match aim {
            Aim::Attack => features.add_attack(position, &survey),
            Aim::Versus => {
                features.add_attack(position, &survey);
                features.add_fight(position, &survey);
                features.add_garbage(&survey, garbage);
            }
            Aim::Dig => features.add_garbage(&survey, garbage),
            Aim::Sprint => {
                features.add(TO_GO, position.to_go.into());
                features.add(
                    OVERSHOOT,
                    (position.stack.height() + 4).saturating_sub(position.to_go.into()).min(9),
                );
            }
        }
        features
    }

    pub fn facts(&self) -> &[u16] {
        &self.facts[..self.len]
    }

    /// On a very ragged stack, the last are left out.
    #[inline(always)]
    fn add(&mut self, family: Family, n: u32) {
        debug_assert!((n as usize) < family.size);
        if let Some(fact) = self.facts.get_mut(self.len) {
            *fact = (family.first + n as usize) as u16;
            self.len += 1;
        }
    }

    #[inline(always)]
    fn add_surface(&mut self, Survey { columns, heights, .. }: &Survey) {
        let steps: [u32; WIDTH - 1] =
            std::array::from_fn(|x| (heights[x + 1] + 4).saturating_sub(heights[x]).min(8));
        for (x, part) in [0, 1, 1, 1, 1, 1, 1, 2].into_iter().enumerate() {
            self.add(SURFACE, (part * 9 + steps[x]) * 9 + steps[x + 1]);
        }
        let lowest = (0..WIDTH).map(|x| heights[x] << 4 | x as u32).min().unwrap_or(0);
        let (floor, well) = (lowest >> 4, lowest & 15);
        let others = (0..WIDTH)
            .fold(u32::MAX, |all, x| all & if x as u32 == well { u32::MAX } else { columns[x] });
        self.add(WELL, well * 5 + (others >> floor).trailing_ones().min(4));
    }

    #[inline(always)]
    fn add_holes(&mut self, survey: &Survey, garbage: u32) {
        let (covered, mut rows) = (survey.covered, survey.rows_with_holes);
        self.add(ROWS_WITH_HOLES, (rows >> garbage).count_ones().min(9));
        for (x, mut cells) in
            covered.into_iter().enumerate().filter(|(_, cells)| cells >> garbage != 0)
        {
            cells &= u32::MAX << garbage;
            while cells != 0 {
                let top = cells.ilog2();
                let len = (cells << (31 - top)).leading_ones();
                let depth = survey.heights[x] - top - 2;
                let sides = survey.openness(x, -1, top) * 4 + survey.openness(x, 1, top);
                self.add(HOLE, ((len.min(3) - 1) * 4 + depth.min(3)) * 16 + sides);
                cells &= (1 << (top + 1 - len)) - 1;
            }
        }
        // Garbage rows go in any case, so only the others are counted as being in the way.
        let mut going = (1 << garbage) - 1;
        for n in 0..HOLE_ROWS as u32 {
            let Some(y) = rows.checked_ilog2() else { break };
            rows ^= 1 << y;
            let over_a_hole = |x: usize| survey.columns[x] & (covered[x] >> y & 1).wrapping_neg();
            let in_the_way =
                (0..WIDTH).fold(0, |all, x| all | over_a_hole(x)) & (u32::MAX << y) & !going;
            going |= in_the_way;
            let count = in_the_way.count_ones();
            let lacking = count * WIDTH as u32 - survey.cells_in(in_the_way);
            let coarse = if lacking < 8 { lacking } else { (4 + lacking / 2).min(13) };
            self.add(DIGGING, (n * 5 + count.min(4)) * 14 + coarse);
        }
    }

    #[inline(always)]
    fn add_attack(&mut self, Position { streaks, .. }: &Position, survey: &Survey) {
        self.add(STREAKS, streaks.chain.min(1) * 5 + streaks.clears_in_a_row.min(4));
        self.add_slots(survey);
    }

    #[inline(always)]
    fn add_all_spins(&mut self, position: &Position, survey: &Survey) {
        self.add(CHAIN, position.streaks.chain.min(9));
        let mut rows = survey.rows_with_holes & u32::MAX << position.garbage;
        for _ in 0..ROWS_TO_SPIN {
            let Some(y) = rows.checked_ilog2() else { break };
            rows ^= 1 << y;
            let below = if y == 0 { 0 } else { survey.gaps_in_row(y - 1) };
            let (own, above) = (survey.gaps_in_row(y).clamp(1, 6), survey.gaps_in_row(y + 1));
            self.add(ROW_TO_SPIN, ((own - 1) * 5 + below.min(4)) * 7 + above.min(6));
        }
        let lowest = survey.heights.iter().fold(u32::MAX, |lowest, &it| it.min(lowest));
        let [two_runs, three_runs] = survey.rows_with_runs_of_gaps();
        for n in 0..OPEN_ROWS as u32 {
            let y = lowest + n;
            let runs = (two_runs >> y & 1) + (three_runs >> y & 1);
            self.add(OPEN_ROW, (n * 7 + survey.gaps_in_row(y).clamp(1, 7) - 1) * 3 + runs);
        }
    }

    #[inline(always)]
    fn add_fight(&mut self, Position { fight, garbage, .. }: &Position, survey: &Survey) {
        let (pending, risen) = (u32::from(fight.pending), u32::from(fight.risen));
        self.add(PENDING, pending.min(12));
        self.add(RISEN, risen.min(12));
        let middle = survey.heights[3..7].iter().fold(0, |highest, &it| it.max(highest));
        self.add(DANGER, (middle + risen + pending).min(24));
        let mut rows = u32::from(*garbage);
        for n in 0..GARBAGE_RUNS as u32 {
            let Some(top) = rows.checked_sub(1) else { break };
            let Some(column) = survey.columns.iter().find(|&column| column >> top & 1 == 0) else {
                break;
            };
            let len = (column << (31 - top)).leading_zeros().min(rows);
            let cover = (column >> garbage).count_ones();
            self.add(GARBAGE_RUN, (n * 5 + len.min(5) - 1) * 6 + cover.min(5));
            rows -= len;
        }
    }

    #[inline(always)]
    fn add_slots(&mut self, survey: &Survey) {
        let Survey { columns, heights, .. } = survey;
        for x in 1..WIDTH - 1 {
            // Bit y: the T's point is in row y, and nothing is over it.
            let (left, right) = (columns[x - 1], columns[x + 1]);
            let slots = left & right & !((left | right) >> 1) & (u32::MAX << heights[x]);
            let slots = slots & (!left | !right) >> 2;
            if let Some(y) =
                slots.checked_ilog2().filter(|&y| heights[x - 1].min(heights[x + 1]) == y + 1)
            {
                let has_a_roof = (left | right) >> (y + 2) & 1;
                let (low, high) = (survey.gaps_in_row(y) - 1, survey.gaps_in_row(y + 1) - 3);
                self.add(DOUBLE_SLOT, (has_a_roof * 6 + low.min(5)) * 6 + high.min(5));
            }
        }
        for x in 0..WIDTH - 1 {
            for (back, point) in [(x, x + 1), (x + 1, x)] {
                // Bit y: the T's back fills rows y to y + 2, and its point has a cell above and below.
                let (gaps, beside) = (!columns[back], columns[point]);
                let slots =
                    gaps & gaps >> 1 & gaps >> 2 & gaps >> 3 & beside & !beside >> 1 & beside >> 2;
                if let Some(y) = slots.checked_ilog2().filter(|&y| heights[point] == y + 3) {
                    let has_a_way_in = columns[back] >> (y + 4) & 1;
                    let lacking = 3 * WIDTH as u32 - 4 - survey.cells_in(7 << y);
                    self.add(TRIPLE_SLOT, has_a_way_in * 8 + lacking.min(7));
                }
            }
        }
    }

    #[inline(always)]
    fn add_garbage(&mut self, survey: &Survey, garbage: u32) {
        self.add(GARBAGE, garbage.min(9));
        let hole = |below_the_top: u32| {
            let y = garbage.checked_sub(below_the_top + 1)?;
            survey.columns.iter().position(|column| column >> y & 1 == 0)
        };
        let Some(x) = hole(0) else { return };
        self.add(GARBAGE_HOLE, x as u32);
        self.add(GARBAGE_HOLE, (WIDTH + hole(1).map_or(0, |next| next.abs_diff(x))) as u32);
        let rise = |step: isize| {
            survey
                .heights
                .get(x.wrapping_add_signed(step))
                .map_or(3, |height| height.saturating_sub(garbage).min(3))
        };
        self.add(
            BESIDE_THE_HOLE,
            [-2, -1, 1, 2].into_iter().fold(0, |all, step| all * 4 + rise(step)),
        );
    }
}
