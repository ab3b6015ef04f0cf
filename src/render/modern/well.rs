//! The field of the modern look, at any size.

use super::tile::draw_tile;
use crate::engine::{EMPTY, Game, Piece, VISIBLE, WIDTH};
use crate::render::colour::{self, GRID, RED, RIM, WELL, WHITE, blend};
use crate::render::field::{self, FLOOR, Field, SPAWN_ROW};
use crate::render::{Look, Picture, Style, meter};

/// In a smaller well there is no room for a grid.
const SMALLEST_RULED: usize = 8;
/// The rim turns red when the stack is this tall.
const DANGER_ROWS: usize = 17;

#[derive(Clone, Copy)]
pub(in crate::render) struct Well {
    /// The corner of row 0. The rim is drawn a pixel outside.
    pub corner: (usize, usize),
    pub pitch: usize,
    /// The highest row that is drawn.
    top_row: i32,
}

impl Well {
    pub const fn new(corner: (usize, usize), pitch: usize) -> Self {
        Self { corner, pitch, top_row: SPAWN_ROW }
    }

    pub const fn size(self) -> (usize, usize) {
        (WIDTH * self.pitch, VISIBLE * self.pitch)
    }

    /// Shrinks the cells, if need be, so that a stack that has risen above the field fits the same room.
    pub fn fitted_to(self, game: &Game) -> Self {
        let top_row = field::top_row(game);
        let pitch = self.pitch * (FLOOR - SPAWN_ROW) as usize / (FLOOR - top_row) as usize;
        let shrinkage = self.pitch - pitch;
        let corner = (self.corner.0 + shrinkage * WIDTH / 2, self.corner.1 + shrinkage * VISIBLE);
        Self { corner, pitch, top_row }
    }

    pub fn draw(self, picture: &mut Picture, game: &Game, look: Look) {
        self.draw_empty(picture, game.is_playing() && game.stack().len() >= DANGER_ROWS);
        let field = Field::new(game, look, Style::Modern);
        let square = (self.pitch, self.pitch);
        for y in self.top_row..FLOOR {
            for ((tile, colour), x) in field.tiles(y).into_iter().zip(field.colours(y)).zip(0..) {
                let Some(corner) = self.corner_of((x, y)) else { continue };
                if tile != EMPTY {
                    let pattern = Piece::from_letter(tile).filter(|_| look.patterns);
                    draw_tile(picture, corner, self.pitch, colour, pattern);
                } else if y >= 0 && colour != WELL {
                    picture.fill(corner, square, colour);
                }
            }
        }
        if let Some(colour) = game.piece().map(colour::bright) {
            for corner in field.ghost().filter_map(|cell| self.corner_of(cell)) {
                picture.fill(corner, square, blend(WELL, colour, 44));
                picture.outline(corner, square, 1, blend(WELL, colour, 160));
            }
        }
        let width = if self.pitch >= SMALLEST_RULED { 3 } else { 2 };
        let meter_corner = (self.corner.0 - 1 - width, self.corner.1 + self.size().1);
        meter::draw(picture, game, meter_corner, width, self.pitch);
        for corner in field.boundary().into_iter().filter_map(|cell| self.corner_of(cell)) {
            picture.outline(corner, square, 2, WELL);
            picture.outline(corner, square, 1, WHITE);
        }
    }

    fn draw_empty(self, picture: &mut Picture, is_in_danger: bool) {
        let ((left, top), (width, height)) = (self.corner, self.size());
        let rim = if is_in_danger { RED } else { RIM };
        picture.fill((left - 1, top), (width + 2, height + 1), rim);
        picture.fill((left, top), (width, height), WELL);
        if self.pitch >= SMALLEST_RULED {
            for column in 1..WIDTH {
                picture.fill((left + column * self.pitch, top), (1, height), GRID);
            }
            for row in 1..VISIBLE {
                picture.fill((left, top + row * self.pitch), (width, 1), GRID);
            }
        }
    }

    /// Returns `None` for a cell that is above the rows that are drawn.
    pub fn corner_of(self, (x, y): (i32, i32)) -> Option<(usize, usize)> {
        let top = self.corner.1.checked_add_signed(y as isize * self.pitch as isize)?;
        (y >= self.top_row).then_some((self.corner.0 + x as usize * self.pitch, top))
    }
}
