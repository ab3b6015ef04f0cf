//! The streak that a hard drop leaves above its piece.

use crate::engine::{EMPTY, Game};
use crate::render::colour::blend;
use crate::render::extent::Extent;
use crate::render::field::Field;
use crate::render::{Look, Picture};

const TICKS: u32 = 12;
const ROWS: u32 = 9;
const STRONGEST_ALPHA: u32 = 130;

pub(super) fn draw(picture: &mut Picture, extent: Extent, field: &Field, game: &Game, look: Look) {
    // A piece that was spun into its place did not fall there.
    let Some(lock) =
        game.last_lock().filter(|lock| !lock.is_spin() && look.age_of(lock, game) < TICKS)
    else {
        return;
    };
    let (theme, ticks_left) = (picture.theme, TICKS - look.age_of(&lock, game));
    let length = (ROWS * ticks_left).div_ceil(TICKS);
    // The cells are sorted, so the first of each column is its highest.
    for &(x, top) in lock.cells().chunk_by(|a, b| a.0 == b.0).map(|column| &column[0]) {
        let top = lock.row_after(top).unwrap_or(top) - lock.risen() as i32;
        let rows_above = (0..top).rev().take_while(|&y| field.tiles(y)[x as usize] == EMPTY);
        for (y, strength) in rows_above.zip((1..=length).rev()) {
            let Some((left, top)) = extent.corner_of((x, y)) else { continue };
            let alpha = STRONGEST_ALPHA * strength / ROWS;
            // The streak narrows as it fades, so that it is never taken for a tile.
            let inset = extent.pitch * (2 * ROWS - strength) as usize / (5 * ROWS) as usize;
            let colour = blend(theme.well, theme.piece(lock.piece()), alpha);
            picture.fill((left + inset, top), (extent.pitch - 2 * inset, extent.pitch), colour);
        }
    }
}
