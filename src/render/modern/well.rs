//! The field of the modern look, at any size.

use std::ops::Range;

use super::tile::draw_tile;
use crate::engine::{EMPTY, Game, Piece};
use crate::render::colour::blend;
use crate::render::extent::{Extent, FLOOR};
use crate::render::field::Field;
use crate::render::{Frame, Look, Picture, Style, effects, meter};

/// In a smaller well there is no room for a grid.
const SMALLEST_RULED: usize = 8;

/// Draws the well, with its rim a pixel outside the extent.
pub(in crate::render) fn draw_well(extent: Extent, picture: &mut Picture, game: &Game, look: Look) {
    let left = extent.corner.0;
    draw_empty(extent, left - 1..left + extent.size().0 + 1, picture, game, look);
    draw_contents(extent, picture, game, look);
}

pub(super) fn draw_contents(extent: Extent, picture: &mut Picture, game: &Game, look: Look) {
    let (field, theme) = (Field::new(game, look, Style::Modern), look.theme);
    let square = (extent.pitch, extent.pitch);
    effects::draw_behind_the_tiles(picture, extent, &field, game, look);
    for y in (extent.top_row..FLOOR).filter(|&y| field.tiles(y).iter().any(|&it| it != EMPTY)) {
        for ((tile, colour), x) in field.tiles(y).into_iter().zip(field.colours(y)).zip(0..) {
            if let Some(corner) = extent.corner_of((x, y)).filter(|_| tile != EMPTY) {
                let pattern = if look.patterns { Piece::from_letter(tile) } else { None };
                draw_tile(picture, corner, extent.pitch, colour, pattern);
            }
        }
    }
    if let Some(colour) = game.piece().map(|piece| theme.piece(piece)) {
        for corner in field.ghost().filter_map(|cell| extent.corner_of(cell)) {
            picture.fill(corner, square, blend(theme.well, colour, 160));
            let inside = (extent.pitch.saturating_sub(2), extent.pitch.saturating_sub(2));
            picture.fill((corner.0 + 1, corner.1 + 1), inside, blend(theme.well, colour, 44));
        }
    }
    let width = if extent.pitch >= SMALLEST_RULED { 3 } else { 2 };
    let meter_corner = (extent.corner.0 - 1 - width, extent.corner.1 + extent.size().1);
    meter::draw(picture, game, meter_corner, width, extent.pitch);
    for corner in field.boundary().into_iter().filter_map(|cell| extent.corner_of(cell)) {
        picture.outline(corner, square, 2, theme.well);
        picture.outline(corner, square, 1, theme.text);
    }
    effects::draw_over_the_tiles(picture, extent, game, look);
}

/// Draws the rim and the grid, and the background in the rest of these columns of the picture. Each
/// line of pixels is a copy of one of two patterns, which is far quicker than ruling columns.
pub(super) fn draw_empty(
    extent: Extent,
    columns: Range<usize>,
    picture: &mut Picture,
    game: &Game,
    look: Look,
) {
    let ((left, top), (width, height), theme) = (extent.corner, extent.size(), look.theme);
    let rim = if effects::is_in_danger(game) { theme.bad } else { theme.rim };
    let is_ruled = extent.pitch >= SMALLEST_RULED;
    let inside = left - columns.start..left - columns.start + width;
    let mut plain = [theme.background; Frame::WIDTH];
    (plain[inside.start - 1], plain[inside.end]) = (rim, rim);
    let (mut rule, glow) = (plain, effects::glow(game, look));
    rule[inside.clone()].fill(theme.grid);
    for y in 0..FLOOR {
        let colour = glow.get(y as usize).copied().unwrap_or(theme.well);
        if y == 0 || plain[inside.start] != colour {
            plain[inside.clone()].fill(colour);
            for x in inside.clone().step_by(extent.pitch).skip(1).filter(|_| is_ruled) {
                plain[x] = theme.grid;
            }
        }
        let corner = (columns.start, top + y as usize * extent.pitch);
        for (n, line) in picture.area(corner, (columns.len(), extent.pitch)).enumerate() {
            let pattern = if is_ruled && n == 0 && y > 0 { &rule } else { &plain };
            line.copy_from_slice(&pattern[..line.len()]);
        }
    }
    picture.fill((left - 1, top + height), (width + 2, 1), rim);
}
