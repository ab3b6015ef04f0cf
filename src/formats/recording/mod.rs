//! The `.replay` format, laid out in docs/recordings.md. The only module that knows bincode.

mod framing;
mod read;
mod records;
mod write;

pub(crate) use framing::{VERSION, is_recording};
pub(crate) use read::{read, salvage};
pub(crate) use write::{Writer, write};
