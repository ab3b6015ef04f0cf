//! State -> pixels, or characters.

mod chain;
pub(crate) mod chart;
mod colour;
mod extent;
mod field;
pub(crate) mod figures;
mod font;
mod frame;
pub(crate) mod listing;
mod look;
mod meter;
mod modern;
mod pattern;
mod picture;
mod retro;
mod scaling;
pub(crate) mod scene;

pub(crate) use colour::Colour;
pub use frame::Frame;
pub(crate) use look::{Look, Style};
pub(crate) use picture::Picture;
pub(crate) use scaling::enlarge;
