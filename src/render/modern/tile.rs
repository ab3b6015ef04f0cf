//! One cell, lit from the top left.

use crate::engine::{Piece, WIDTH, spawn_shape};
use crate::render::colour::{BLACK, Colour, WHITE, blend};
use crate::render::{Frame, Picture, pattern};

/// Anything smaller is a flat square.
const SMALLEST_LIT: usize = 5;
const LARGEST_SIDE: usize = Frame::WIDTH / WIDTH;
pub(super) const USUAL_SIDE: usize = 12;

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
    match side {
        // With the size known, the compiler writes each row in a few instructions.
        USUAL_SIDE => draw_lit_square(picture, (left, top), USUAL_SIDE, colour),
        _ => draw_lit_square(picture, (left, top), side, colour),
    }
    if let Some(piece) = pattern {
        pattern::draw(picture, (left, top), side - 1, piece, colour);
    }
}

#[inline(always)]
fn draw_lit_square(
    picture: &mut Picture,
    (left, top): (usize, usize),
    side: usize,
    colour: Colour,
) {
    let (light, shade) = (blend(colour, WHITE, 90), blend(colour, BLACK, 110));
    let (width, start) = (picture.width, top * picture.width + left);
    let Some(pixels) = picture.pixels.get_mut(start..start + (side - 1) * width + side) else {
        return;
    };
    let mut row = [light; LARGEST_SIDE];
    row[side - 1] = shade;
    pixels[..side].copy_from_slice(&row[..side]);
    row[1..side - 1].fill(colour);
    for n in 1..side - 1 {
        pixels[n * width..][..side].copy_from_slice(&row[..side]);
    }
    pixels[(side - 1) * width..].fill(shade);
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
