//! One cell, lit from the top left.

use crate::engine::{Piece, spawn_shape};
use crate::render::colour::{BLACK, Colour, WHITE, blend};
use crate::render::{Frame, pattern};

/// Anything smaller is a flat square.
const SMALLEST_LIT: usize = 5;

pub(in crate::render) fn draw_tile(
    frame: &mut Frame,
    (left, top): (usize, usize),
    side: usize,
    colour: Colour,
    pattern: Option<Piece>,
) {
    if side < SMALLEST_LIT {
        return frame.fill((left, top), (side, side), colour);
    }
    let (light, shade) = (blend(colour, WHITE, 90), blend(colour, BLACK, 110));
    for (n, row) in frame.area((left, top), (side, side)).enumerate() {
        row.fill(if n == 0 { light } else { colour });
        if let [first, .., last] = row {
            (*first, *last) = (light, shade);
        }
        if n == side - 1 {
            row.fill(shade);
        }
    }
    if let Some(piece) = pattern {
        pattern::draw(frame, (left, top), side - 1, piece, colour);
    }
}

/// Draws a piece as it spawns, centred on a point.
pub(super) fn draw_piece(
    frame: &mut Frame,
    piece: Piece,
    (x, y): (usize, usize),
    side: usize,
    colour: Colour,
    is_patterned: bool,
) {
    let (width, height) = match piece {
        Piece::I => (4, 3),
        Piece::O => (4, 2),
        _ => (3, 2),
    };
    let (left, top) = (x - width * side / 2, y - height * side / 2);
    for (column, row) in spawn_shape(piece) {
        let corner = (left + column as usize * side, top + row as usize * side);
        draw_tile(frame, corner, side, colour, if is_patterned { Some(piece) } else { None });
    }
}
