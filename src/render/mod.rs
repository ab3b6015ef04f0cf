//! State -> pixels, or characters.

mod colour;
pub(crate) mod figures;
mod font;
mod frame;
mod grid;
pub(crate) mod listing;
mod look;
mod margins;
mod picture;
mod scaling;
pub(crate) mod scene;

pub(crate) use colour::Colour;
pub use frame::Frame;
pub(crate) use look::Look;
pub(crate) use scaling::{enlarge, fitted_size, resize};
