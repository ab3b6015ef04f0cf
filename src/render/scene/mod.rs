//! What is on screen, as data, and the two ways of drawing it.

mod characters;
mod logo;
mod model;
mod panel;
mod pixels;
mod target;

pub(crate) use characters::{Glyph, Page};
pub(crate) use model::{Line, PALETTE, PANEL_COLUMNS, Panel, Playhead, Scene, Tone};
pub(crate) use target::Target;
