//! The board editor's cursor, which paints by keys and by the mouse.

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

    pub fn put_down(&mut self, sketch: &mut Sketch) {
        self.held_stroke = Some(self.stroke_from_here(sketch));
        self.step((0, 0), sketch);
    }

    /// Moves the cursor, and paints there if the paint key is held.
    pub fn step(&mut self, (right, down): (i32, i32), sketch: &mut Sketch) {
        let (x, y) = self.cell;
        self.cell =
            ((x + right).clamp(0, WIDTH as i32 - 1), (y + down).clamp(0, VISIBLE as i32 - 1));
        if let Some(tile) = self.held_stroke {
            *sketch.tile(self.cell) = tile;
        }
    }

    pub fn take_the_next_colour(&mut self) {
        let mut later = PALETTE.into_iter().skip_while(|&tile| tile != self.tile);
        self.tile = later.nth(1).unwrap_or(PALETTE[0]);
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
