//! State -> pixels, or characters.

mod colour;
mod field;
pub(crate) mod figures;
mod font;
mod frame;
pub(crate) mod listing;
mod margins;
mod picture;

pub use frame::Frame;
pub(crate) use picture::Look;
