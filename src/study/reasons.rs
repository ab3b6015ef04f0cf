//! The facts about two boards that tell why one move is worse than another. docs/reference/grades.md defines each.

use serde::{Deserialize, Serialize};

use crate::engine::{Game, Lock, Piece, Spin, WIDTH};
use crate::search::bot::Aim;
use crate::search::{Move, Stack};
use crate::word::{Word, words};

/// A stack that is this high, with what is pending, is in danger.
const HIGH: u64 = 14;
/// A surface is rougher if its steps add up to this many more rows.
const ROUGHER: u32 = 3;

/// The most telling comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Reason {
    MissesAllClear,
    CoversCells,
    BlocksWell,
    RuinsTSlot,
    CoversGarbage,
    StacksTooHigh,
    WastesT,
    MissesTSpin,
    BreaksBackToBack,
    LeavesCellsCovered,
    ClearsTooLittle,
    NeedsSoftDrop,
    RoughensSurface,
}

words!(Reason {
    MissesAllClear => "misses-all-clear", CoversCells => "covers-cells", BlocksWell => "blocks-well",
    RuinsTSlot => "ruins-t-slot", CoversGarbage => "covers-garbage", StacksTooHigh => "stacks-too-high",
    WastesT => "wastes-t", MissesTSpin => "misses-t-spin", BreaksBackToBack => "breaks-back-to-back",
    LeavesCellsCovered => "leaves-cells-covered", ClearsTooLittle => "clears-too-little",
    NeedsSoftDrop => "needs-soft-drop", RoughensSurface => "roughens-surface",
});

impl Reason {
    /// It follows the words "the move".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::MissesAllClear => "misses an all clear",
            Self::CoversCells => "covers cells",
            Self::BlocksWell => "blocks your well",
            Self::RuinsTSlot => "ruins a T-slot",
            Self::CoversGarbage => "buries the garbage",
            Self::StacksTooHigh => "stacks too high",
            Self::WastesT => "wastes the T",
            Self::MissesTSpin => "misses a T-spin",
            Self::BreaksBackToBack => "breaks back-to-back",
            Self::LeavesCellsCovered => "leaves a hole shut",
            Self::ClearsTooLittle => "clears too little",
            Self::NeedsSoftDrop => "needs a soft drop",
            Self::RoughensSurface => "roughens the top",
        }
    }
}

pub(super) struct Comparison<'a> {
    game: &'a Game,
    aim: Aim,
    before: Stack,
    played: After,
    better: After,
    /// The better line's locks, and as many of the game's own from the move on.
    line: &'a [Lock],
    sequel: &'a [Lock],
    end_of_the_line: Stack,
}

/// A move, and the stack that it leaves before any garbage rises.
struct After {
    step: Move,
    stack: Stack,
    rows: u32,
    /// The stack's height, with the lines that are pending or have risen.
    danger: u64,
}

impl After {
    fn of(game: &Game, step: Move) -> Self {
        let mut stack = Stack::of(game);
        let rows = stack.place(step.placement);
        let cancelled = step.make(&mut game.clone()).map_or(0, |lock| lock.cancelled());
        Self {
            step,
            stack,
            rows,
            danger: u64::from(stack.height()) + game.pending() - u64::from(cancelled),
        }
    }

    fn is_a_spin(&self) -> bool {
        self.step.placement.spin() != Spin::None
    }

    fn is_a_small_clear(&self) -> bool {
        (1..4).contains(&self.rows) && !self.is_a_spin()
    }
}

impl<'a> Comparison<'a> {
    /// There is a lock for each move of the line, which is not empty.
    pub fn new(
        game: &'a Game,
        played: Move,
        line: &[Move],
        locks: &'a [Lock],
        sequel: &'a [Lock],
        aim: Aim,
    ) -> Self {
        let before = Stack::of(game);
        Self {
            game,
            aim,
            before,
            played: After::of(game, played),
            better: After::of(game, line[0]),
            line: locks,
            sequel: &sequel[..sequel.len().min(locks.len())],
            end_of_the_line: line.iter().fold(before, |stack, step| stack.after(step.placement)),
        }
    }

    pub fn reasons(&self) -> Vec<Reason> {
        Reason::values().filter(|&reason| self.shows(reason)).collect()
    }

    pub fn extra_covered_cells(&self) -> u32 {
        self.played.stack.covered_cells().saturating_sub(self.better.stack.covered_cells())
    }

    fn shows(&self, reason: Reason) -> bool {
        let Self { before, played, better, .. } = self;
        let is_for_attack = matches!(self.aim, Aim::Attack | Aim::Versus);
        let is_a_t_spin = |lock: &Lock| lock.is_spin() && lock.rows() > 0;
        let misses = |is_it: &dyn Fn(&Lock) -> bool| {
            self.line.iter().any(is_it) && !self.sequel.iter().any(is_it)
        };
        let wastes_the_t = played.step.placement.piece() == Piece::T && !played.is_a_spin();
        let covered = |stack: &Stack| stack.covered_cells();
        match reason {
            Reason::CoversCells => {
                self.extra_covered_cells() > 0 && covered(&played.stack) > covered(before)
            }
            Reason::LeavesCellsCovered => {
                covered(&played.stack) == covered(before)
                    && covered(&better.stack).min(covered(&self.end_of_the_line)) < covered(before)
                    && !self.sequel.iter().any(|lock| lock.rows() > 0)
            }
            Reason::BlocksWell => {
                let keeps_it =
                    |after: &After| well_depth(&after.stack) + after.rows >= well_depth(before);
                well_depth(before) >= 2 && !keeps_it(played) && keeps_it(better)
            }
            Reason::CoversGarbage => {
                self.cells_on_the_garbage(played) > self.cells_on_the_garbage(better)
            }
            Reason::StacksTooHigh => played.danger >= HIGH && played.danger > better.danger,
            Reason::RoughensSurface => {
                roughness(&played.stack) >= roughness(&better.stack) + ROUGHER
            }
            Reason::NeedsSoftDrop => {
                let is_plain = |after: &After| before.is_a_plain_drop(after.step.placement);
                self.aim == Aim::Sprint && !is_plain(played) && is_plain(better)
            }
            Reason::MissesAllClear => misses(&Lock::is_all_clear),
            Reason::ClearsTooLittle if !is_for_attack => played.rows < better.rows,
            _ if !is_for_attack => false,
            Reason::ClearsTooLittle => played.is_a_small_clear() && !better.is_a_small_clear(),
            Reason::RuinsTSlot => {
                let keeps_it = |after: &After| after.is_a_spin() || has_a_t_slot(&after.stack);
                has_a_t_slot(before) && !keeps_it(played) && keeps_it(better)
            }
            Reason::WastesT => wastes_the_t && self.line.iter().any(is_a_t_spin),
            Reason::MissesTSpin => !wastes_the_t && !played.is_a_spin() && misses(&is_a_t_spin),
            Reason::BreaksBackToBack => {
                self.game.chain() > 0 && played.is_a_small_clear() && !better.is_a_small_clear()
            }
        }
    }

    /// How many of a move's cells lie over the hole of the top row of garbage. A move that clears has none.
    fn cells_on_the_garbage(&self, after: &After) -> usize {
        let is_on_it = |&(x, y): &(i32, i32)| {
            self.game.top_garbage_hole().is_some_and(|hole| x == hole.0 && y < hole.1)
        };
        after.step.placement.cells().iter().filter(|cell| after.rows == 0 && is_on_it(cell)).count()
    }
}

/// The most rows that lack only a cell of one column, and have nothing above that cell.
fn well_depth(stack: &Stack) -> u32 {
    let depth = |well: usize| {
        let others =
            (0..WIDTH).filter(|&x| x != well).fold(u64::MAX, |all, x| all & stack.columns[x]);
        (others >> stack.heights()[well]).count_ones()
    };
    (0..WIDTH).map(depth).max().unwrap_or(0)
}

/// The steps between neighbouring columns, added up. The lowest column is left out, as the well.
fn roughness(stack: &Stack) -> u32 {
    let mut heights = stack.heights().to_vec();
    heights.remove((0..WIDTH).min_by_key(|&x| heights[x]).unwrap_or(0));
    heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum()
}

/// Whether a T could spin in and clear two rows or more.
fn has_a_t_slot(stack: &Stack) -> bool {
    stack
        .placements(Piece::T)
        .into_iter()
        .any(|it| it.spin() == Spin::Full && { *stack }.place(it) >= 2)
}
