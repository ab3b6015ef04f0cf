//! What the field shows, in any look: the stack, the falling piece, its ghost and the clear flash.

use super::colour::{self, BLACK, Colour, WHITE, blend};
use super::look::{Look, Style};
use crate::engine::{EMPTY, EMPTY_ROW, Game, HEIGHT, Row, VISIBLE, WIDTH};

/// The visible rows, and row -1 above them.
pub(super) const DRAWN_ROWS: usize = VISIBLE + 1;

const GAME_OVER_ALPHA: u32 = 150;
const FLASH_TICKS: u32 = 8;
const FLASH_ALPHA_PER_TICK: u32 = 24;

/// The stack with the falling piece in it, from row -1 down.
pub(super) fn drawn_cells(game: &Game, look: Look) -> [Row; DRAWN_ROWS] {
    if look.is_covered {
        return [EMPTY_ROW; DRAWN_ROWS];
    }
    let mut rows: [Row; DRAWN_ROWS] =
        std::array::from_fn(|n| game.tiles()[HEIGHT - DRAWN_ROWS + n]);
    if let Some((piece, cells)) = game.piece().zip(game.piece_cells()) {
        for (x, row) in cells.into_iter().filter_map(drawn_position) {
            rows[row][x] = piece.letter();
        }
    }
    rows
}

/// A board position as indices into [`drawn_cells`].
pub(super) fn drawn_position((x, y): (i32, i32)) -> Option<(usize, usize)> {
    Some((x as usize, usize::try_from(y + 1).ok()?))
}

/// The colour of each of the [`drawn_cells`], with the dimming at the end, and the flash of rows
/// that have been cleared or have risen.
pub(super) fn colours(
    game: &Game,
    cells: &[Row; DRAWN_ROWS],
    style: Style,
    flashes: bool,
) -> [[Colour; WIDTH]; DRAWN_ROWS] {
    let mut colours = cells.map(|row| row.map(|cell| colour::of_cell(cell, style)));
    for (colour, _) in colours[0].iter_mut().zip(cells[0]).filter(|(_, cell)| *cell == EMPTY) {
        *colour = BLACK;
    }
    if !game.is_playing() {
        let dark = if style == Style::Retro { BLACK } else { colour::WELL };
        colours = colours.map(|row| row.map(|colour| blend(colour, dark, GAME_OVER_ALPHA)));
    } else if flashes && let Some(clear) = game.last_clear() {
        let alpha = FLASH_TICKS.saturating_sub(game.tick() - clear.tick()) * FLASH_ALPHA_PER_TICK;
        for (n, row) in colours.iter_mut().enumerate() {
            if clear.has_cleared(HEIGHT - DRAWN_ROWS + n) {
                *row = row.map(|colour| blend(colour, WHITE, alpha));
            }
        }
    }
    if flashes
        && game.is_playing()
        && let Some(lock) = game.last_exchange()
    {
        let alpha = FLASH_TICKS.saturating_sub(game.tick() - lock.tick()) * FLASH_ALPHA_PER_TICK;
        for row in colours.iter_mut().rev().take(lock.risen() as usize) {
            *row = row.map(|colour| blend(colour, colour::RED, alpha));
        }
    }
    colours
}

/// Where the ghost shows, as indices into [`drawn_cells`].
pub(super) fn ghost(game: &Game, cells: &[Row; DRAWN_ROWS], look: Look) -> Vec<(usize, usize)> {
    let ghost =
        if look.ghost && game.rules().properties().has_ghost { game.ghost_cells() } else { None };
    let positions = ghost.into_iter().flatten().filter_map(drawn_position);
    positions.filter(|&(x, row)| cells[row][x] == EMPTY).collect()
}
