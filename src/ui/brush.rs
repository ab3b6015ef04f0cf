//! The board editor's cursor, which paints by keys and by the mouse.

use super::intent::Intent;
use super::sketch::Sketch;
use crate::engine::{EMPTY, FILLER, VISIBLE, WIDTH};
use crate::render::scene::PALETTE;

pub(super) struct Brush {
    pub cell: (i32, i32),
    pub tile: u8,
    /// What the paint key leaves wherever the cursor goes, while it is held.
    held_stroke: Option<u8>,
    /// What the mouse leaves, if its button went down on a cell.
    dragged_stroke: Option<u8>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            cell: (0, VISIBLE as i32 - 1),
            tile: FILLER,
            held_stroke: None,
            dragged_stroke: None,
        }
    }
}

impl Brush {
    pub fn is_down(&self) -> bool {
        self.held_stroke.is_some()
    }

    pub fn lift(&mut self) {
        self.held_stroke = None;
    }

    pub fn end_the_drag(&mut self) {
        self.dragged_stroke = None;
    }

    /// A stroke that begins on its own colour erases.
    fn stroke_from_here(&self, sketch: &mut Sketch) -> u8 {
        if *sketch.tile(self.cell) == self.tile { EMPTY } else { self.tile }
    }

    pub fn press(&mut self, intent: Intent, sketch: &mut Sketch) {
        let (x, y) = self.cell;
        match intent {
            Intent::Left => self.cell.0 = (x - 1).max(0),
            Intent::Right => self.cell.0 = (x + 1).min(WIDTH as i32 - 1),
            Intent::Up => self.cell.1 = (y - 1).max(0),
            Intent::Down => self.cell.1 = (y + 1).min(VISIBLE as i32 - 1),
            Intent::Paint => self.held_stroke = Some(self.stroke_from_here(sketch)),
            Intent::Colour(tile) => self.tile = tile,
            Intent::NextColour => {
                let mut later = PALETTE.into_iter().skip_while(|&it| it != self.tile);
                self.tile = later.nth(1).unwrap_or(PALETTE[0]);
            }
            _ => {}
        }
        if let Some(tile) = self.held_stroke {
            *sketch.tile(self.cell) = tile;
        }
    }

    pub fn click(&mut self, cell: (i32, i32), erases: bool, sketch: &mut Sketch) {
        self.cell = cell;
        self.dragged_stroke = Some(if erases { EMPTY } else { self.stroke_from_here(sketch) });
        self.drag_to(cell, sketch);
    }

    /// A quick mouse skips cells, so those on the way are painted too.
    pub fn drag_to(&mut self, (to_x, to_y): (i32, i32), sketch: &mut Sketch) {
        let (Some(tile), (x, y)) = (self.dragged_stroke, self.cell) else { return };
        let steps = (to_x - x).abs().max((to_y - y).abs()).max(1);
        for step in 1..=steps {
            self.cell = (x + (to_x - x) * step / steps, y + (to_y - y) * step / steps);
            *sketch.tile(self.cell) = tile;
        }
    }
}
