//! The grid of flat squares.

use crate::engine::{Game, Piece};
use crate::render::colour::{self, BLACK, WHITE};
use crate::render::field::{FLOOR, Field, SPAWN_ROW};
use crate::render::{Frame, Look, Picture, Style, pattern};

const MARGIN: usize = 25;
const PITCH: usize = 15;
pub(in crate::render) const SIDE: usize = 13;

/// Covers the whole frame, and writes each pixel outside the extras only once.
pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    let field = Field::new(game, look, Style::Retro);
    let (lines, _) = picture.pixels.as_chunks_mut::<{ Frame::WIDTH }>();
    let (above, rest) = lines.split_at_mut(MARGIN - PITCH);
    let (grid, below) = rest.split_at_mut((FLOOR - SPAWN_ROW) as usize * PITCH);
    above.as_flattened_mut().fill(BLACK);
    below.as_flattened_mut().fill(BLACK);
    let mut line = [BLACK; Frame::WIDTH];
    for (band, y) in grid.chunks_mut(PITCH).zip(SPAWN_ROW..) {
        for (square, colour) in line[MARGIN..].chunks_mut(PITCH).zip(field.colours(y)) {
            square[..SIDE].fill(colour);
        }
        let (squares, gap) = band.split_at_mut(SIDE);
        squares.fill(line);
        gap.as_flattened_mut().fill(BLACK);
    }

    if let Some(piece) = game.piece() {
        for corner in field.ghost().filter_map(corner_of) {
            picture.outline(corner, (SIDE, SIDE), 2, colour::lightened(colour::of_piece(piece)));
        }
    }
    if look.patterns {
        for y in SPAWN_ROW..FLOOR {
            for ((tile, ground), x) in field.tiles(y).into_iter().zip(field.colours(y)).zip(0..) {
                if let Some((piece, corner)) = Piece::from_letter(tile).zip(corner_of((x, y))) {
                    pattern::draw(picture, corner, SIDE, piece, ground);
                }
            }
        }
    }
    for (left, top) in field.boundary().into_iter().filter_map(corner_of) {
        picture.outline((left - 1, top - 1), (PITCH, PITCH), 1, WHITE);
        picture.outline((left, top), (SIDE, SIDE), 1, BLACK);
    }
}

/// Returns `None` for a cell that is above the grid.
pub(in crate::render) fn corner_of((x, y): (i32, i32)) -> Option<(usize, usize)> {
    let row = usize::try_from(y - SPAWN_ROW).ok()?;
    Some((MARGIN + PITCH * x as usize, MARGIN - PITCH + PITCH * row))
}
