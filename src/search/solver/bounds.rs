//! Quick proofs that a goal is out of reach.

use super::allowance::Allowance;
use crate::engine::{Clear, EMPTY, Game, HEIGHT, Piece, Row, Spin, Status, VISIBLE, WIDTH};
use crate::replay::pattern::{cell_matches, row_from_bottom};
use crate::replay::{Claim, Figure, Flag};
use crate::search::stack::Stack;

/// Past this many locks, nothing is ruled out by looking at the queue.
const FURTHEST_LOOK: u32 = 1000;

/// What a goal asks of the locks to come, at the least.
#[derive(Default)]
pub(super) struct Needs {
    pub rows: u64,
    pub locks: u64,
    /// One of these must lock, if there are any.
    pieces: &'static [Piece],
}

/// Returns the piece, the spin and the rows that a clear is named for. An I stands for any piece but T.
fn parts(clear: Clear) -> (Piece, Spin, u32) {
    let kinds = [
        (Piece::I, Spin::None),
        (Piece::I, Spin::Mini),
        (Piece::T, Spin::Mini),
        (Piece::T, Spin::Full),
    ];
    let mut all =
        kinds.into_iter().flat_map(|(piece, spin)| (0..=4).map(move |rows| (piece, spin, rows)));
    all.find(|&(piece, spin, rows)| Clear::of(piece, spin, rows) == clear)
        .expect("every clear has its parts")
}

impl Needs {
    pub fn of(goal: &Claim, game: &Game) -> Self {
        let rows = |rows: u64| Self { rows, locks: rows.div_ceil(4), ..Self::default() };
        let short_of = |wanted: u64, have: u32| wanted.saturating_sub(have.into());
        let never = Self { locks: u64::MAX, ..Self::default() };
        let rewards = &game.rulebook().rewards;
        let clears_for_a_chain_of = |chain: u64, at_least: u64| {
            let locks = short_of(chain, game.chain()).div_ceil(rewards.longest_chain_step().into());
            Self { rows: locks.max(at_least), locks: locks.max(at_least), ..Self::default() }
        };
        let goal_rows = game.garbage_goal().or(game.line_goal());
        match *goal {
            Claim::Figure(Figure::Lines, lines) => rows(short_of(lines, game.lines())),
            Claim::Figure(Figure::Dug, dug) if dug > game.garbage_goal().unwrap_or(0).into() => {
                never
            }
            Claim::Figure(Figure::Dug, dug) => rows(short_of(dug, game.dug())),
            Claim::Figure(Figure::Pieces, pieces) => {
                Self { locks: short_of(pieces, game.pieces()), ..Self::default() }
            }
            Claim::Figure(Figure::Level, level) => match game.lines_to_level(level) {
                Some(lines) => rows(lines.into()),
                None => never,
            },
            Claim::Figure(Figure::Combo, combo @ 1..) => {
                let locks =
                    short_of(combo.saturating_add(1), game.streaks().clears_in_a_row).max(1);
                Self { rows: locks, locks, ..Self::default() }
            }
            Claim::Figure(Figure::Attack, attack) => {
                let most_a_lock = rewards.most_attack().map_or(u64::MAX, u64::from);
                let locks = short_of(attack, game.attack()).div_ceil(most_a_lock);
                Self { rows: locks, locks, ..Self::default() }
            }
            Claim::Figure(Figure::Chain, chain) => clears_for_a_chain_of(chain, 0),
            Claim::Status(Status::Finished) => {
                goal_rows.map_or(never, |all| rows(short_of(all.into(), game.progress())))
            }
            // Garbage may rise by many rows at once.
            Claim::Status(Status::Over) if !garbage_may_rise(game) => Self {
                locks: short_of(VISIBLE as u64 + 1, Stack::of(game).height()).div_ceil(4),
                ..Self::default()
            },
            Claim::Clear(clear) => match parts(clear) {
                (_, Spin::None, 4) => Self { pieces: &[Piece::I], ..rows(4) },
                (_, Spin::None, count) => rows(count.into()),
                (Piece::T, _, count) => Self { pieces: &[Piece::T], ..rows(count.into()) },
                (_, _, count) if game.rulebook().has_all_spins() => rows(count.into()),
                _ => never,
            },
            Claim::Flag(Flag::BackToBack, true) => {
                let any_piece_will_do =
                    game.rulebook().has_all_spins() || rewards.longest_chain_step() > 1;
                let pieces: &[Piece] = if any_piece_will_do { &[] } else { &[Piece::I, Piece::T] };
                Self { pieces, ..clears_for_a_chain_of(2, 1) }
            }
            Claim::Flag(Flag::AllClear, true) => {
                rows(Stack::of(game).used_rows().count_ones().max(1).into())
            }
            _ => Self::default(),
        }
    }

    /// `false` only if they surely cannot be met in this many locks.
    pub fn may_be_met(&self, game: &Game, locks: u32) -> bool {
        let has_a_piece = || {
            let within = if game.hold().is_some() { locks } else { locks + 1 };
            let in_hand = game.piece().into_iter().chain(game.hold());
            let to_come = game.pieces_to_come().take(within as usize - 1);
            in_hand.chain(to_come).any(|piece| self.pieces.contains(&piece))
        };
        self.locks.max(1) <= locks.into()
            && self.locks != u64::MAX
            && fewest_cells_for(self.rows, game) <= 4 * u64::from(locks)
            && (self.pieces.is_empty() || locks > FURTHEST_LOOK || has_a_piece())
    }
}

pub(super) fn garbage_may_rise(game: &Game) -> bool {
    game.garbage_goal().is_some() || game.pending() > 0
}

/// The cells that so many rows lack, if they are the fullest.
pub(super) fn fewest_cells_for(rows: u64, game: &Game) -> u64 {
    if rows == 0 {
        return 0;
    }
    let mut rows_by_gaps = [0_u64; WIDTH + 1];
    for row in &game.tiles()[HEIGHT - Stack::of(game).height() as usize..] {
        rows_by_gaps[row.iter().filter(|&&cell| cell == EMPTY).count()] += 1;
    }
    rows_by_gaps[1] += game.garbage_to_come();
    rows_by_gaps[WIDTH] = u64::MAX;
    let (mut left, mut cells) = (rows, 0_u64);
    for (gaps, &count) in rows_by_gaps.iter().enumerate() {
        cells = cells.saturating_add(left.min(count).saturating_mul(gaps as u64));
        left -= left.min(count);
    }
    cells
}

/// How many filled cells are against a pattern, and how many that it wants are still empty.
pub(super) fn mismatches(pattern: &[Row], game: &Game) -> (u32, u32) {
    let (mut wrong, mut missing) = (0, 0);
    for n in 0..pattern.len().max(Stack::of(game).height() as usize) {
        for (wanted, found) in
            row_from_bottom(pattern, n).into_iter().zip(row_from_bottom(game.tiles(), n))
        {
            if !cell_matches(wanted, found) {
                *(if found == EMPTY { &mut missing } else { &mut wrong }) += 1;
            }
        }
    }
    (wrong, missing)
}

/// A wrong cell stays unless a row is cleared, which takes cells that the pattern may not spare.
pub(super) fn board_rules_out(pattern: &[Row], game: &Game, locks: u32) -> bool {
    let (cells, coming) = (u64::from(Stack::of(game).cells()), 4 * u64::from(locks));
    let wanted =
        pattern.as_flattened().iter().filter(|&&it| !cell_matches(it, EMPTY)).count() as u64;
    let may_clear = fewest_cells_for(1, game) <= coming && cells + coming >= wanted + WIDTH as u64;
    let (wrong, missing) = mismatches(pattern, game);
    !garbage_may_rise(game) && !may_clear && (wrong > 0 || u64::from(missing) > coming)
}

/// Whether this is a goal about the pieces alone that no use of the hold brings about.
pub(super) fn queue_rules_out(game: &Game, goal: &Claim, allowance: Allowance) -> bool {
    let locks = allowance.locks() as usize;
    if locks > FURTHEST_LOOK as usize {
        return false;
    }
    let queue: Vec<Piece> =
        game.piece().into_iter().chain(game.pieces_to_come()).take(locks + 8).collect();
    // After the last lock the queue is one place on, or two if the hold was empty.
    let furthest = locks + usize::from(game.hold().is_none());
    match goal {
        Claim::Piece(Some(piece)) => !queue[1..=furthest].contains(piece),
        Claim::Hold(Some(piece)) => {
            game.hold() != Some(*piece) && !queue[..furthest].contains(piece)
        }
        Claim::Hold(None) => game.hold().is_some(),
        // A lock that ends the game deals no piece.
        Claim::Next(pieces) => {
            !(0..=furthest).any(|falling| queue[falling + 1..].starts_with(pieces))
        }
        _ => false,
    }
}
