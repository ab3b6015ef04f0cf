//! Fumen, the notation in which players share boards.
//!
//! The `fumen` crate panics on some strings and reads only bare `v115@` ones, so this is our own
//! codec, and the tests hold it against that crate.

mod decode;
mod encode;
mod find;
mod page;
mod quiz;

pub(crate) use decode::{Wanted, import};
pub(crate) use encode::{export_board, export_drawing, export_pages};
