//! Draws games and scenes as pixels or as characters.

mod chain;
pub(crate) mod chart;
mod colour;
pub(crate) mod effects;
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
mod theme;

pub(crate) use colour::Colour;
pub use frame::Frame;
pub(crate) use look::{Effects, Look, Style};
pub(crate) use picture::Picture;
pub(crate) use scaling::{ScaledPicture, enlarge, fitted_size};
pub(crate) use theme::Theme;
