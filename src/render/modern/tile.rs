//! One cell, lit from the top left.

use crate::engine::{Piece, spawn_shape};
use crate::render::colour::{BLACK, Colour, WHITE, blend};
use crate::render::{Picture, pattern};

/// Anything smaller is a flat square.
const SMALLEST_LIT: usize = 5;

pub(in crate::render) fn draw_tile(
    picture: &mut Picture,
    (left, top): (usize, usize),
    side: usize,
    colour: Colour,
    pattern: Option<Piece>,
) {
    if side < SMALLEST_LIT {
        return picture.fill((left, top), (side, side), colour);
    }
    let (light, shade) = (blend(colour, WHITE, 90), blend(colour, BLACK, 110));
    for (n, row) in picture.area((left, top), (side, side)).enumerate() {
        row.fill(if n == 0 { light } else { colour });
        if let [first, .., last] = row {
            (*first, *last) = (light, shade);
        }
        if n == side - 1 {
            row.fill(shade);
        }
    }
    if let Some(piece) = pattern {
        pattern::draw(picture, (left, top), side - 1, piece, colour);
    }
}

/// Draws a piece as it spawns, centred on a point.
pub(in crate::render) fn draw_piece(
    picture: &mut Picture,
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
        draw_tile(picture, corner, side, colour, if is_patterned { Some(piece) } else { None });
    }
}
