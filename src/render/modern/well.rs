//! The field, at any size.

use super::tile::draw_tile;
use crate::engine::{EMPTY, Game, Piece, VISIBLE, WIDTH};
use crate::render::colour::{self, GRID, RED, RIM, WELL, WHITE, blend};
use crate::render::field::{self, DRAWN_ROWS};
use crate::render::{Frame, Look, Style, meter};

/// In a smaller well there is no room for a grid.
const SMALLEST_RULED: usize = 8;
/// The rim turns red when the stack is this tall.
const DANGER_ROWS: usize = 17;

#[derive(Clone, Copy)]
pub(in crate::render) struct Well {
    /// Of row 0. Row -1 is drawn above it, and the rim a pixel outside.
    pub corner: (usize, usize),
    pub pitch: usize,
}

impl Well {
    pub const fn size(self) -> (usize, usize) {
        (WIDTH * self.pitch, VISIBLE * self.pitch)
    }

    pub fn draw(self, frame: &mut Frame, game: &Game, look: Look) {
        self.draw_empty(frame, game.is_playing() && game.stack().len() >= DANGER_ROWS);
        let cells = field::drawn_cells(game, look);
        let colours = field::colours(game, &cells, Style::Modern, look.flash);
        let square = (self.pitch, self.pitch);
        for (row, x) in (0..DRAWN_ROWS).flat_map(|row| (0..WIDTH).map(move |x| (row, x))) {
            let (cell, colour, corner) = (cells[row][x], colours[row][x], self.at((x, row)));
            if cell != EMPTY {
                let pattern = if look.patterns { Piece::from_letter(cell) } else { None };
                draw_tile(frame, corner, self.pitch, colour, pattern);
            } else if row > 0 && colour != WELL {
                frame.fill(corner, square, colour);
            }
        }
        if let Some(colour) = game.piece().map(colour::bright) {
            for position in field::ghost(game, &cells, look) {
                frame.fill(self.at(position), square, blend(WELL, colour, 44));
                frame.outline(self.at(position), square, 1, blend(WELL, colour, 160));
            }
        }
        let width = if self.pitch >= SMALLEST_RULED { 3 } else { 2 };
        meter::draw(
            frame,
            game,
            (self.corner.0 - 1 - width, self.corner.1 + self.size().1),
            width,
            self.pitch,
        );
        if look.boundary {
            for position in game.boundary().into_iter().filter_map(field::drawn_position) {
                frame.outline(self.at(position), square, 2, WELL);
                frame.outline(self.at(position), square, 1, WHITE);
            }
        }
    }

    fn draw_empty(self, frame: &mut Frame, is_in_danger: bool) {
        let ((left, top), (width, height)) = (self.corner, self.size());
        frame.fill((left - 1, top), (width + 2, height + 1), if is_in_danger { RED } else { RIM });
        frame.fill((left, top), (width, height), WELL);
        if self.pitch >= SMALLEST_RULED {
            for column in 1..WIDTH {
                frame.fill((left + column * self.pitch, top), (1, height), GRID);
            }
            for row in 1..VISIBLE {
                frame.fill((left, top + row * self.pitch), (width, 1), GRID);
            }
        }
    }

    /// The corner of one of the [`field::drawn_cells`].
    pub const fn at(self, (x, row): (usize, usize)) -> (usize, usize) {
        (self.corner.0 + x * self.pitch, self.corner.1 + row * self.pitch - self.pitch)
    }
}
