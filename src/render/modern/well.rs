//! The field of the modern look, at any size.

use super::tile::draw_tile;
use crate::engine::{EMPTY, Game, Piece, VISIBLE, WIDTH};
use crate::render::colour::{self, GRID, RED, RIM, WELL, WHITE, blend};
use crate::render::extent::{Extent, FLOOR};
use crate::render::field::Field;
use crate::render::{Look, Picture, Style, meter};

/// In a smaller well there is no room for a grid.
const SMALLEST_RULED: usize = 8;
/// The rim turns red when the stack is this tall.
const DANGER_ROWS: usize = 17;

/// Draws the well, with its rim a pixel outside the extent.
pub(in crate::render) fn draw_well(extent: Extent, picture: &mut Picture, game: &Game, look: Look) {
    draw_empty(extent, picture, game.is_playing() && game.stack().len() >= DANGER_ROWS);
    let field = Field::new(game, look, Style::Modern);
    let square = (extent.pitch, extent.pitch);
    for y in extent.top_row..FLOOR {
        for ((tile, colour), x) in field.tiles(y).into_iter().zip(field.colours(y)).zip(0..) {
            let Some(corner) = extent.corner_of((x, y)) else { continue };
            if tile != EMPTY {
                let pattern = Piece::from_letter(tile).filter(|_| look.patterns);
                draw_tile(picture, corner, extent.pitch, colour, pattern);
            } else if y >= 0 && colour != WELL {
                picture.fill(corner, square, colour);
            }
        }
    }
    if let Some(colour) = game.piece().map(colour::bright) {
        for corner in field.ghost().filter_map(|cell| extent.corner_of(cell)) {
            picture.fill(corner, square, blend(WELL, colour, 44));
            picture.outline(corner, square, 1, blend(WELL, colour, 160));
        }
    }
    let width = if extent.pitch >= SMALLEST_RULED { 3 } else { 2 };
    let meter_corner = (extent.corner.0 - 1 - width, extent.corner.1 + extent.size().1);
    meter::draw(picture, game, meter_corner, width, extent.pitch);
    for corner in field.boundary().into_iter().filter_map(|cell| extent.corner_of(cell)) {
        picture.outline(corner, square, 2, WELL);
        picture.outline(corner, square, 1, WHITE);
    }
}

fn draw_empty(extent: Extent, picture: &mut Picture, is_in_danger: bool) {
    let ((left, top), (width, height)) = (extent.corner, extent.size());
    let rim = if is_in_danger { RED } else { RIM };
    picture.fill((left - 1, top), (width + 2, height + 1), rim);
    picture.fill((left, top), (width, height), WELL);
    if extent.pitch >= SMALLEST_RULED {
        for column in 1..WIDTH {
            picture.fill((left + column * extent.pitch, top), (1, height), GRID);
        }
        for row in 1..VISIBLE {
            picture.fill((left, top + row * extent.pitch), (width, 1), GRID);
        }
    }
}
