//! Which rows a picture shows, and how large its cells are.

use super::look::Look;
use crate::engine::{Game, HEIGHT, Spawn, VISIBLE, WIDTH};

/// A piece spawns partly in row -1, so every look draws that row above the visible ones.
pub(super) const SPAWN_ROW: i32 = -1;
pub(super) const FLOOR: i32 = VISIBLE as i32;

const CEILING: i32 = FLOOR - HEIGHT as i32;
/// A piece that spawns high reaches this row, however it is turned.
const HIGH_SPAWN_ROW: i32 = -3;
/// An upright I needs this many rows above the stack.
const HEADROOM: i32 = 4;

/// Whether the picture keeps room above the stack, since pieces spawn and may lock above the field.
pub(super) fn keeps_headroom(game: &Game, look: Look) -> bool {
    look.headroom && matches!(game.rulebook().movement.spawn, Spawn::High { .. })
}

/// Returns the highest row that must be drawn. The headroom follows the stack and not the falling
/// piece, so that the view stays still while a piece is steered.
pub(super) fn top_row(game: &Game, look: Look) -> i32 {
    let stack_top = FLOOR - game.stack().len() as i32;
    if !keeps_headroom(game, look) {
        return SPAWN_ROW.min(stack_top);
    }
    let above_the_stack = match stack_top - HEADROOM {
        SPAWN_ROW.. => SPAWN_ROW,
        row => row.clamp(CEILING, HIGH_SPAWN_ROW),
    };
    // A piece that could fall into view is drawn there, as `falling_cells` says.
    let lowest_place = game.ghost_cells().map_or(FLOOR, highest_row);
    above_the_stack.min(lowest_place)
}

/// Returns the cells in which the falling piece is drawn. TETR.IO spawns every piece above the
/// field, so over a low stack the piece is drawn lower, where the league rules would put it.
pub(super) fn falling_cells(game: &Game, look: Look) -> Option<[(i32, i32); 4]> {
    let cells = game.piece_cells().filter(|_| look.falling_piece)?;
    let hidden_rows = match keeps_headroom(game, look) {
        true => (top_row(game, look) - highest_row(cells)).max(0),
        false => 0,
    };
    Some(cells.map(|(x, y)| (x, y + hidden_rows)))
}

fn highest_row(cells: [(i32, i32); 4]) -> i32 {
    cells.into_iter().map(|(_, y)| y).fold(FLOOR, i32::min)
}

/// Where the cells of a field are, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The corner of row 0.
    pub corner: (usize, usize),
    pub pitch: usize,
    /// The highest row that is drawn.
    pub top_row: i32,
}

impl Extent {
    pub const fn new(corner: (usize, usize), pitch: usize) -> Self {
        Self { corner, pitch, top_row: SPAWN_ROW }
    }

    pub const fn size(self) -> (usize, usize) {
        (WIDTH * self.pitch, VISIBLE * self.pitch)
    }

    /// Shrinks the cells, if need be, so that the rows from `top_row` down fit the same room.
    pub fn shrunk_to_fit(self, top_row: i32) -> Self {
        let pitch = self.pitch * (FLOOR - SPAWN_ROW) as usize / (FLOOR - top_row) as usize;
        let shrinkage = self.pitch - pitch;
        let corner = (self.corner.0 + shrinkage * WIDTH / 2, self.corner.1 + shrinkage * VISIBLE);
        Self { corner, pitch, top_row }
    }

    /// Returns the first line of pixels of the highest row.
    pub fn top(self) -> usize {
        self.corner.1.saturating_add_signed(self.top_row as isize * self.pitch as isize)
    }

    /// Returns `None` for a cell that is above the rows that are drawn.
    pub fn corner_of(self, (x, y): (i32, i32)) -> Option<(usize, usize)> {
        let top = self.corner.1.checked_add_signed(y as isize * self.pitch as isize)?;
        (y >= self.top_row).then_some((self.corner.0 + x as usize * self.pitch, top))
    }
}
