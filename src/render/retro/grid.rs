//! The grid of flat squares.

use crate::engine::{Game, Piece, WIDTH};
use crate::render::colour::{self, BLACK, WHITE};
use crate::render::field::{DRAWN_ROWS, colours, drawn_cells, drawn_position, ghost};
use crate::render::{Frame, Look, Style, pattern};

const MARGIN: usize = 25;
const PITCH: usize = 15;
const SIDE: usize = 13;

/// Covers the whole frame, and writes each pixel outside the extras only once.
pub(super) fn draw(frame: &mut Frame, game: &Game, look: Look) {
    let cells = drawn_cells(game, look);
    let colours = colours(game, &cells, Style::Retro, look.flash);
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
                pattern::draw(frame, corner((x, row)), SIDE, piece, colours[row][x]);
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
