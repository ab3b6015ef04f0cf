//! The board editor: drawing a position, and then playing, solving, sharing or saving it.

mod brush;
mod puzzle_form;
mod screen;
mod sketch;

pub(crate) use puzzle_form::MAX_PUZZLE_NAME;
pub(crate) use screen::Editor;
pub(crate) use sketch::{Sketch, Sketchbook};
