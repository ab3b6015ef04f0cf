//! The only file that calls bincode, which is pinned and unmaintained.

use serde::{Deserialize, Serialize};

use super::limit::MAX_FILE_BYTES;

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard())
        .expect("plain data always encodes into memory")
}

/// A `T` from the start of the bytes, and the bytes after it.
pub(crate) fn decode_start<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<(T, &'a [u8])> {
    let config = bincode::config::standard().with_limit::<{ 2 * MAX_FILE_BYTES }>();
    let (value, used) = bincode::serde::borrow_decode_from_slice(bytes, config).ok()?;
    Some((value, &bytes[used..]))
}

/// `None` unless the bytes are exactly one `T`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    decode_start(bytes).filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}
