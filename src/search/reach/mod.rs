//! The placement generator.
//!
//! For each facing and column, one word holds every height at which the piece fits, and another those
//! that it can reach. On all but a tall stack, whatever is open to the sky is reached at once, so
//! `low_stack.rs` lists the drops and the slides of all ten columns together in vector registers.
//! Only the few positions that need a kick are left for `flood.rs`, which also searches a tall stack.

mod flood;
mod low_stack;
mod turns;

use fearless_simd::{Level, dispatch};

use super::placement::Placement;
use crate::engine::{Movement, Piece, WIDTH};

/// Up to this height, a piece can take every facing and column before it falls.
pub(super) const LOW_STACK: u32 = 17;

/// Adds every placement that the piece can reach from its spawn, in the same order on every machine.
#[inline(never)]
pub(super) fn list_placements(
    level: Level,
    columns: &[u64; WIDTH],
    piece: Piece,
    movement: &Movement,
    follows_a_clear: bool,
    found: &mut Vec<Placement>,
) {
    if columns.iter().fold(0, |all, column| all | column) >> LOW_STACK == 0 {
        dispatch!(level, simd => low_stack::list(simd, columns, piece, movement, found));
    } else {
        flood::list_from_the_spawn(columns, piece, movement, follows_a_clear, found);
    }
}

/// Returns the rows from the floor up to a column's highest filled cell.
#[inline]
pub(super) fn height(column: u64) -> u32 {
    (column << 1 | 1).ilog2()
}
