//! The facts about two boards that tell why one move is worse than another. docs/reference/grades.md defines each.

use super::reasons::Reason;
use super::situation::Situation;
use crate::engine::{Clear, Game, Lock, Piece, Spin, Status, WIDTH};
use crate::search::bot::Aim;
use crate::search::{Move, Stack};
use crate::word::Word;

/// A stack that is this high, with what is pending, is in danger.
const HIGH: u64 = 14;
/// From this height on, garbage should be dug.
const TIME_TO_DIG: u64 = 10;
/// A clear counts as missed only if it was at most this many moves away, and the player did not make it in as many.
const MOVES_IN_SIGHT: usize = 4;
/// The line must reach the garbage within this many moves for that to be its point.
const MOVES_TO_DIG: usize = 3;
/// A high stack was part of a plan if a hard clear brings it down within this many moves.
const MOVES_TO_COME_DOWN: usize = 3;
/// A surface is rougher if its steps add up to this many more rows.
const ROUGHER: u32 = 3;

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
    /// The rows of garbage that the line soon clears, less those that the game does during the whole line.
    extra_digging: i32,
}

/// A move, and the stack that it leaves before any garbage rises.
struct After {
    step: Move,
    stack: Stack,
    rows: u32,
    cancelled: u32,
    chain: u32,
    /// The stack's height, with the lines that are pending or have risen.
    danger: u64,
    tops_out: bool,
    digs: bool,
}

impl After {
    fn of(situation: &Situation, step: Move) -> Self {
        let (game, mut after) = (&situation.game, situation.game_at_the_lock());
        let mut stack = Stack::of(game);
        let rows = stack.place(step.placement);
        let lock = step.make(&mut after);
        let cancelled = lock.map_or(0, |lock| lock.cancelled());
        Self {
            step,
            stack,
            rows,
            cancelled,
            chain: after.chain(),
            danger: u64::from(stack.height()) + game.pending() - u64::from(cancelled),
            tops_out: after.status() == Status::Over,
            digs: lock.is_some_and(|lock| game.garbage_cleared_by(&lock) > 0),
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
        situation: &'a Situation,
        played: Move,
        line: &[Move],
        locks: &'a [Lock],
        sequel: &'a [Lock],
    ) -> Self {
        let (game, sequel) = (&situation.game, &sequel[..sequel.len().min(locks.len())]);
        let (before, aim) = (Stack::of(game), game.mode().map_or(Aim::Attack, Aim::of));
        Self {
            game,
            aim,
            before,
            played: After::of(situation, played),
            better: After::of(situation, line[0]),
            line: locks,
            sequel,
            extra_digging: garbage_dug(game, &locks[..locks.len().min(MOVES_TO_DIG)])
                - garbage_dug(game, sequel),
            end_of_the_line: line.iter().fold(before, |stack, step| stack.after(step.placement)),
        }
    }

    /// A move that loses the game gets no lesser reason beside that.
    pub fn reasons(&self) -> Vec<Reason> {
        if self.shows(Reason::TopsOut) {
            return vec![Reason::TopsOut];
        }
        Reason::values().filter(|&reason| self.shows(reason)).collect()
    }

    pub fn extra_covered_cells(&self) -> u32 {
        self.played.stack.covered_cells().saturating_sub(self.better.stack.covered_cells())
    }

    fn shows(&self, reason: Reason) -> bool {
        let Self { before, played, better, .. } = self;
        let is_for_attack = matches!(self.aim, Aim::Attack | Aim::Versus);
        let is_a_t_spin = |lock: &Lock| lock.piece() == Piece::T && lock.is_spin_clear();
        let misses = |is_it: &dyn Fn(&Lock) -> bool| {
            self.line.iter().take(MOVES_IN_SIGHT).any(is_it) && !self.sequel.iter().any(is_it)
        };
        // A clear that the player makes a little later was put off, and not missed.
        let passes_up = |is_it: &dyn Fn(&Lock) -> bool| {
            is_it(&self.line[0]) && !self.sequel.iter().take(MOVES_IN_SIGHT).any(is_it)
        };
        let wastes_the_t = played.step.placement.piece() == Piece::T && !played.is_a_spin();
        let covered = |stack: &Stack| stack.covered_cells();
        let is_a_quad = |lock: &Lock| lock.clear() == Clear::Quad;
        // League players do not call one hard clear a chain, since it has earned no bonus yet.
        let shortest_chain = if self.game.rules().properties().has_chain { 2 } else { 1 };
        let breaks_the_chain =
            |after: &After| self.game.chain() >= shortest_chain && after.chain == 0;
        // Near the top, a good player takes any clear.
        let could_wait = played.danger < HIGH;
        let clears_hard_within = |moves: usize| {
            let is_hard = |lock: &Lock| is_a_quad(lock) || (lock.is_spin() && lock.rows() >= 2);
            self.sequel.iter().take(moves).any(is_hard)
        };
        match reason {
            Reason::TopsOut => played.tops_out && !better.tops_out,
            Reason::Slips => {
                let is_damaging =
                    self.extra_covered_cells() > 0 && covered(&played.stack) > covered(before);
                is_damaging
                    && before.is_a_plain_drop(played.step.placement)
                    && played.step.is_one_key_from(better.step)
            }
            Reason::MissesCancel => {
                better.cancelled >= played.cancelled + 2
                    && played.rows == 0
                    && self.sequel.first().is_none_or(|lock| lock.risen() > 0)
            }
            Reason::NeglectsDigging => {
                self.aim == Aim::Versus
                    && played.danger >= TIME_TO_DIG
                    && played.rows == 0
                    && self.extra_digging > 0
            }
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
            Reason::StacksTooHigh => {
                played.danger >= HIGH
                    && played.danger > better.danger
                    && !clears_hard_within(MOVES_TO_COME_DOWN)
            }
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
            Reason::ClearsTooLittle => {
                could_wait
                    && !played.digs
                    && played.is_a_small_clear()
                    && !better.is_a_small_clear()
            }
            Reason::MissesQuad => played.rows < 4 && passes_up(&is_a_quad),
            Reason::MissesSpin => !played.is_a_spin() && passes_up(&Lock::is_spin_clear),
            Reason::HoldsChain => {
                self.game.chain() >= 2
                    && played.rows == 0
                    && breaks_the_chain(better)
                    && !clears_hard_within(self.line.len())
            }
            Reason::RuinsTSlot => {
                let keeps_it = |after: &After| after.is_a_spin() || has_a_t_slot(&after.stack);
                has_a_t_slot(before) && !keeps_it(played) && keeps_it(better)
            }
            Reason::WastesT => wastes_the_t && self.line.iter().any(is_a_t_spin),
            Reason::MissesTSpin => !wastes_the_t && !played.is_a_spin() && misses(&is_a_t_spin),
            Reason::BreaksBackToBack => {
                could_wait && breaks_the_chain(played) && !breaks_the_chain(better)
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

/// Returns how many rows of the garbage that is on the board now are cleared by these locks.
fn garbage_dug(game: &Game, locks: &[Lock]) -> i32 {
    let (mut rows, mut floor) = (game.garbage_rows() as u32, 0);
    for lock in locks {
        rows -= (floor..floor + rows).filter(|&row| lock.has_cleared_from_the_floor(row)).count()
            as u32;
        floor += lock.risen();
    }
    game.garbage_rows() as i32 - rows as i32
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
