//! The size limit of a file.

use std::io::Read;

use crate::error::{Error, ErrorKind};

pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

/// Reads to the end, but never more than the limit allows.
pub(crate) fn read_limited(source: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Error::new(ErrorKind::Unreadable, format!("cannot read it: {error}")))?;
    within_limit(&bytes)?;
    Ok(bytes)
}

pub(crate) fn within_limit(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new(ErrorKind::TooLarge, "the file is over the size limit of 64 MiB"));
    }
    Ok(())
}
