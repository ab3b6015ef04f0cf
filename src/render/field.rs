//! What the field shows, in any look: the stack, the falling piece, its ghost and the clear flash.

use super::colour::{self, BLACK, Colour, WHITE, blend};
use super::extent::{self, FLOOR};
use super::look::{Look, Style};
use crate::engine::{EMPTY, EMPTY_ROW, Game, HEIGHT, Row, VISIBLE, WIDTH};

const GAME_OVER_ALPHA: u32 = 150;
const FLASH_TICKS: u32 = 8;
const FLASH_ALPHA_PER_TICK: u32 = 24;

pub(super) struct Field<'a> {
    game: &'a Game,
    look: Look,
    style: Style,
    /// The stack with the falling piece in it. The hidden rows come first.
    tiles: [Row; HEIGHT],
}

fn row_index(y: i32) -> usize {
    (y + (HEIGHT - VISIBLE) as i32) as usize
}

impl<'a> Field<'a> {
    pub fn new(game: &'a Game, look: Look, style: Style) -> Self {
        let mut tiles = *game.tiles();
        if look.is_covered {
            tiles = [EMPTY_ROW; HEIGHT];
        } else if let Some((piece, cells)) = game.piece().zip(extent::falling_cells(game, look)) {
            for (x, y) in cells {
                tiles[row_index(y)][x as usize] = piece.letter();
            }
        }
        Self { game, look, style, tiles }
    }

    pub fn tiles(&self, y: i32) -> Row {
        self.tiles[row_index(y)]
    }

    /// Returns a row's colours. They are dimmed after the game, and flash after a clear or a rise.
    pub fn colours(&self, y: i32) -> [Colour; WIDTH] {
        let colours = self.tiles(y).map(|tile| match tile {
            EMPTY if y < 0 => BLACK,
            _ => colour::of_cell(tile, self.style),
        });
        let tinted = |colours: [Colour; WIDTH], tint: Colour, alpha: u32| {
            colours.map(|colour| blend(colour, tint, alpha))
        };
        if !self.game.is_playing() {
            let dark = if self.style == Style::Retro { BLACK } else { colour::WELL };
            return tinted(colours, dark, GAME_OVER_ALPHA);
        }
        let cleared = self.game.last_clear().filter(|lock| lock.has_cleared(row_index(y)));
        let risen = self.game.last_exchange().filter(|lock| FLOOR - y <= lock.risen() as i32);
        let mut colours = colours;
        for (lock, tint) in [(cleared, WHITE), (risen, colour::RED)] {
            if let Some(lock) = lock.filter(|_| self.look.flash) {
                let ticks_left = FLASH_TICKS.saturating_sub(self.game.tick() - lock.tick());
                colours = tinted(colours, tint, ticks_left * FLASH_ALPHA_PER_TICK);
            }
        }
        colours
    }

    /// Returns the cells of the ghost that the falling piece does not cover.
    pub fn ghost(&self) -> impl Iterator<Item = (i32, i32)> {
        let has_ghost = self.look.ghost && self.game.rules().properties().has_ghost;
        let cells = if has_ghost { self.game.ghost_cells() } else { None };
        cells.into_iter().flatten().filter(|&(x, y)| self.tiles(y)[x as usize] == EMPTY)
    }

    /// Returns the cells of the stack's boundary, if the look shows it.
    pub fn boundary(&self) -> Vec<(i32, i32)> {
        if self.look.boundary { self.game.boundary() } else { Vec::new() }
    }
}
