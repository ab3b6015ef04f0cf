//! The grid of squares: the stack, the falling piece, its ghost and the clear flash.

use super::colour::{self, BLACK, Colour, WHITE, blend};
use super::{Frame, Look};
use crate::engine::{EMPTY, Game, HEIGHT, Piece, Row, VISIBLE, WIDTH};

const MARGIN: usize = 25;
const PITCH: usize = 15;
const SIDE: usize = 13;
/// The visible rows, and row -1 above them.
pub(super) const DRAWN_ROWS: usize = VISIBLE + 1;

const GAME_OVER_ALPHA: u32 = 150;
const FLASH_TICKS: u32 = 8;
const FLASH_ALPHA_PER_TICK: u32 = 24;

/// The stack with the falling piece in it, from row -1 down.
pub(super) fn drawn_cells(game: &Game) -> [Row; DRAWN_ROWS] {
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

/// The colour of each of the [`drawn_cells`], with the flash and the dimming at the end.
pub(super) fn colours(
    game: &Game,
    cells: &[Row; DRAWN_ROWS],
    look: Look,
) -> [[Colour; WIDTH]; DRAWN_ROWS] {
    let mut colours = cells.map(|row| row.map(colour::of_cell));
    for (colour, _) in colours[0].iter_mut().zip(cells[0]).filter(|(_, cell)| *cell == EMPTY) {
        *colour = BLACK;
    }
    if !game.is_playing() {
        colours = colours.map(|row| row.map(|colour| blend(colour, BLACK, GAME_OVER_ALPHA)));
    } else if let Some(clear) = game.last_clear().filter(|_| look.flash) {
        let alpha = FLASH_TICKS.saturating_sub(game.tick() - clear.tick()) * FLASH_ALPHA_PER_TICK;
        for (n, row) in colours.iter_mut().enumerate() {
            if clear.has_cleared(HEIGHT - DRAWN_ROWS + n) {
                *row = row.map(|colour| blend(colour, WHITE, alpha));
            }
        }
    }
    colours
}

/// Where the ghost shows, as indices into [`drawn_cells`].
pub(super) fn ghost(game: &Game, cells: &[Row; DRAWN_ROWS], look: Look) -> Vec<(usize, usize)> {
    let ghost = game.ghost_cells().filter(|_| look.ghost && game.rules().features().has_previews);
    let positions = ghost.into_iter().flatten().filter_map(drawn_position);
    positions.filter(|&(x, row)| cells[row][x] == EMPTY).collect()
}

/// Covers the whole frame, and writes each pixel outside the extras only once.
pub(super) fn draw(frame: &mut Frame, game: &Game, look: Look) {
    let cells = drawn_cells(game);
    let colours = colours(game, &cells, look);
    let (above, rest) = frame.rows_mut().split_at_mut(MARGIN - PITCH);
    let (grid, below) = rest.split_at_mut(DRAWN_ROWS * PITCH);
    above.as_flattened_mut().fill(BLACK);
    below.as_flattened_mut().fill(BLACK);
    let mut line = [BLACK; Frame::WIDTH];
    for (band, row) in grid.chunks_mut(PITCH).zip(&colours) {
        for (square, &colour) in line[MARGIN..].chunks_mut(PITCH).zip(row) {
            square[..SIDE].fill(colour);
        }
        let (squares, gap) = band.split_at_mut(SIDE);
        squares.fill(line);
        gap.as_flattened_mut().fill(BLACK);
    }

    if let Some(piece) = game.piece() {
        for position in ghost(game, &cells, look) {
            let colour = colour::lightened(colour::of_piece(piece));
            frame.outline(corner(position), (SIDE, SIDE), 2, colour);
        }
    }
    if look.patterns {
        for (row, x) in (0..DRAWN_ROWS).flat_map(|row| (0..WIDTH).map(move |x| (row, x))) {
            if let Some(piece) = Piece::from_letter(cells[row][x]) {
                draw_pattern(frame, corner((x, row)), piece, colours[row][x]);
            }
        }
    }
    if look.boundary {
        for (left, top) in game.boundary().into_iter().filter_map(drawn_position).map(corner) {
            frame.outline((left - 1, top - 1), (PITCH, PITCH), 1, WHITE);
            frame.outline((left, top), (SIDE, SIDE), 1, BLACK);
        }
    }
}

fn corner((x, row): (usize, usize)) -> (usize, usize) {
    (MARGIN + PITCH * x, MARGIN - PITCH + PITCH * row)
}

fn draw_pattern(frame: &mut Frame, corner: (usize, usize), piece: Piece, ground: Colour) {
    let ink = blend(ground, colour::ink_for(ground), 170);
    let middle = SIDE as i32 / 2;
    for (row, y) in frame.area(corner, (SIDE, SIDE)).zip(-middle..) {
        for (pixel, x) in row.iter_mut().zip(-middle..) {
            if is_inked(piece, x, y) {
                *pixel = ink;
            }
        }
    }
}

/// (x, y) is measured from the square's middle.
fn is_inked(piece: Piece, x: i32, y: i32) -> bool {
    let ring = x.abs().max(y.abs());
    ring <= 4
        && match piece {
            Piece::I => y.abs() <= 1,
            Piece::J => x.abs() == 2 || x.abs() == 3,
            Piece::L => (x + y).abs() <= 1,
            Piece::O => ring >= 3,
            Piece::S => ring <= 1,
            Piece::T => x == 0 || y == 0,
            Piece::Z => x.abs() == y.abs(),
        }
}
