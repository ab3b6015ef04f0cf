//! The grid of flat squares.

use crate::engine::{Game, Piece};
use crate::render::extent::{self, Extent, FLOOR};
use crate::render::field::Field;
use crate::render::{Frame, Look, Picture, Style, pattern};

const WHOLE: Extent = Extent::new((25, 25), 15);
/// The pixels between two squares.
pub(in crate::render) const GAP: usize = 2;

/// The released picture never shrinks, so only a game that needs headroom has smaller squares.
pub(in crate::render) fn extent_of(game: &Game, look: Look) -> Extent {
    match extent::keeps_headroom(game, look) {
        true => WHOLE.shrunk_to_fit(extent::top_row(game, look)),
        false => WHOLE,
    }
}

/// Covers the whole frame, and writes each pixel outside the extras only once.
pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    let (field, extent) = (Field::new(game, look, Style::Retro), extent_of(game, look));
    let (pitch, side) = (extent.pitch, extent.pitch - GAP);
    let paper = picture.theme.background;
    let corner_of = |cell: (i32, i32)| extent.corner_of(cell);
    let (lines, _) = picture.pixels.as_chunks_mut::<{ Frame::WIDTH }>();
    let (above, rest) = lines.split_at_mut(extent.top());
    let (grid, below) = rest.split_at_mut((FLOOR - extent.top_row) as usize * pitch);
    above.as_flattened_mut().fill(paper);
    below.as_flattened_mut().fill(paper);
    let mut line = [paper; Frame::WIDTH];
    for (band, y) in grid.chunks_mut(pitch).zip(extent.top_row..) {
        for (square, colour) in line[extent.corner.0..].chunks_mut(pitch).zip(field.colours(y)) {
            square[..side].fill(colour);
        }
        let (squares, gap) = band.split_at_mut(side);
        squares.fill(line);
        gap.as_flattened_mut().fill(paper);
    }

    if let Some(piece) = game.piece() {
        for corner in field.ghost().filter_map(corner_of) {
            picture.outline(corner, (side, side), 2, picture.theme.clearer_piece(piece));
        }
    }
    if look.patterns {
        for y in extent.top_row..FLOOR {
            for ((tile, ground), x) in field.tiles(y).into_iter().zip(field.colours(y)).zip(0..) {
                if let Some((piece, corner)) = Piece::from_letter(tile).zip(corner_of((x, y))) {
                    pattern::draw(picture, corner, side, piece, ground);
                }
            }
        }
    }
    for (left, top) in field.boundary().into_iter().filter_map(corner_of) {
        picture.outline((left - 1, top - 1), (pitch, pitch), 1, picture.theme.text);
        picture.outline((left, top), (side, side), 1, paper);
    }
}
