//! The `.replay` formats, laid out in docs/reference/recordings.md. Both are read, and the second is written.

pub(crate) mod bare;
mod claims;
mod events;
mod framing;
mod opening;
mod read;
mod stop;
mod v1;
mod v2;
mod write;

pub(crate) use framing::{VERSION, is_format_1, is_recording};
pub(crate) use read::{read, salvage};
pub(crate) use write::{Writer, write};
