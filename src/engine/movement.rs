//! How a piece spawns, turns and spins under a rule set.

use super::kicks::{KickTable, Rotation};
use super::occupancy::{Occupancy, VISIBLE};
use super::piece::{Falling, Piece};
use super::spin::SpinRule;
use super::srs;

/// A piece that has risen by this many kicks may rise no more.
pub(crate) const MAX_UPWARD_KICKS: u32 = 15;
/// A high spawn moves down into the field only if the stack is at most this tall.
const HEIGHT_THAT_LETS_A_SPAWN_DOWN: u32 = 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Movement {
    pub kicks: KickTable,
    pub has_half_turns: bool,
    pub spins: SpinRule,
    pub spawn: Spawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spawn {
    /// A piece appears just above the field, and moves down a row if it can. A lock that is wholly
    /// above the field, and clears nothing, ends the game.
    Low,
    /// A piece appears a row higher, and only a blocked spawn ends the game.
    High {
        /// Whether a blocked piece is lifted until it fits, if the latest lock cleared rows.
        lifts_after_a_clear: bool,
    },
}

/// A turn that worked.
pub(crate) struct Turned {
    pub piece: Falling,
    pub drop_distance: u32,
    pub rose: bool,
    /// Whether the kick makes a T with three blocked corners a full spin, whichever corners they are.
    pub forces_a_full_spin: bool,
}

impl Spawn {
    /// Returns the piece where it starts, and how far it can fall. `None` ends the game.
    ///
    /// The engine and the search keep their stacks differently, so the stack is given as two functions.
    #[inline(always)]
    pub fn place(
        self,
        kind: Piece,
        follows_a_clear: bool,
        stack_height: impl FnOnce() -> u32,
        drop_distance: impl Fn(&Falling) -> Option<u32>,
    ) -> Option<(Falling, u32)> {
        let mut piece = srs::spawned(kind);
        let (room, rows_down) = match self {
            Self::Low => (drop_distance(&piece)?, 1),
            Self::High { lifts_after_a_clear } => {
                let highest = if lifts_after_a_clear && follows_a_clear { VISIBLE } else { 1 };
                let fits = |rows: i32| Some((rows, drop_distance(&piece.moved(0, -rows))?));
                let (rows_up, room) = (1..=highest as i32).find_map(fits)?;
                piece.y -= rows_up;
                (room, if stack_height() <= HEIGHT_THAT_LETS_A_SPAWN_DOWN { 2 } else { 0 })
            }
        };
        let rows_down = room.min(rows_down);
        Some((piece.moved(0, rows_down as i32), room - rows_down))
    }
}

impl Movement {
    /// Tries each test in order. Those that move the piece up are skipped unless it `may_rise`.
    #[inline(always)]
    pub fn turn(
        self,
        occupancy: &Occupancy,
        piece: &Falling,
        rotation: Rotation,
        may_rise: bool,
    ) -> Option<Turned> {
        if piece.kind == Piece::O || (rotation == Rotation::Flip && !self.has_half_turns) {
            return None;
        }
        let (from, facing) = (piece.facing, (piece.facing + rotation as u8) % 4);
        let shape = srs::shape(piece.kind, facing);
        for (test, &(right, up)) in self.kicks.tests(piece.kind, from, rotation).iter().enumerate()
        {
            let rose = up > 0;
            if rose && !may_rise {
                continue;
            }
            let piece = Falling { facing, shape, ..piece.moved(right.into(), (-up).into()) };
            if let Some(drop_distance) = occupancy.drop_distance(&piece) {
                let forces_a_full_spin = self.spins.forces_a_full_spin(from, rotation, test);
                return Some(Turned { piece, drop_distance, rose, forces_a_full_spin });
            }
        }
        None
    }
}
