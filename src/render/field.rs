//! What the field shows, in any look: the stack, the falling piece, and its ghost.

use super::colour::{Colour, blend};
use super::extent;
use super::{Effects, Look, Style, Theme};
use crate::engine::{EMPTY, EMPTY_ROW, Game, HEIGHT, Piece, Row, VISIBLE, WIDTH};

const GAME_OVER_ALPHA: u32 = 150;
const FLASH_TICKS: u32 = 8;
const FLASH_ALPHA_PER_TICK: u32 = 24;

pub(super) struct Field<'a> {
    game: &'a Game,
    look: Look,
    style: Style,
    theme: Theme,
    /// The colour of each tile, by the low bits of its letter. A table is quicker than a match.
    palette: [Colour; 32],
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
        let theme = look.theme.for_style(style);
        let mut palette = [theme.garbage; 32];
        for tile in Piece::ALL.map(Piece::letter).into_iter().chain([EMPTY]) {
            palette[usize::from(tile) % 32] = theme.cell(tile);
        }
        Self { game, look, style, theme, palette, tiles }
    }

    pub fn tiles(&self, y: i32) -> Row {
        self.tiles[row_index(y)]
    }

    /// Returns a row's colours, which are dimmed after the game.
    pub fn colours(&self, y: i32) -> [Colour; WIDTH] {
        let theme = &self.theme;
        let paper = if self.style == Style::Retro { theme.background } else { theme.well };
        let colours = self.tiles(y).map(|tile| {
            if tile == EMPTY && y < 0 { paper } else { self.palette[usize::from(tile) % 32] }
        });
        let tint =
            if self.game.is_playing() { self.flash(y) } else { Some((paper, GAME_OVER_ALPHA)) };
        tint.map_or(colours, |(tint, alpha)| colours.map(|colour| blend(colour, tint, alpha)))
    }

    /// Returns the tint and its alpha for a row that has just been cleared, which is the retro look's
    /// only effect. Later clears of a combo do not flash, since they can come many times a second.
    fn flash(&self, y: i32) -> Option<(Colour, u32)> {
        if self.style != Style::Retro || self.look.effects != Effects::Full {
            return None;
        }
        let lock = self.game.last_clear().filter(|lock| lock.combo() == 0)?;
        let ticks_left = FLASH_TICKS.saturating_sub(self.game.tick() - lock.tick());
        lock.has_cleared(row_index(y))
            .then_some((self.theme.text, ticks_left * FLASH_ALPHA_PER_TICK))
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
