//! The limits on a file, and on all that one file unpacks to.

use std::io::Read;

use crate::error::{Error, ErrorKind};
use crate::replay::Replay;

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

const MAX_UNPACKED_BYTES: usize = 256 << 20;
const MAX_GAMES: usize = 10_000;
const MAX_EVENTS: usize = 40_000_000;

/// Counts what an archive or a list of codes has unpacked to, since a small file can hold very much.
#[derive(Default)]
pub(super) struct Budget {
    bytes: usize,
    games: usize,
    events: usize,
}

impl Budget {
    pub fn spend_bytes(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.check()
    }

    pub fn bytes_left(&self) -> usize {
        MAX_UNPACKED_BYTES.saturating_sub(self.bytes)
    }

    /// A refusal counts as a game too.
    pub fn spend_on(&mut self, game: &Result<Replay, Error>) -> Result<(), Error> {
        self.games += 1;
        self.events += game.as_ref().map_or(0, |game| game.events().len());
        self.check()
    }

    /// Returns an error once any of the limits has been passed.
    pub fn check(&self) -> Result<(), Error> {
        refuse_if(self.bytes > MAX_UNPACKED_BYTES, "256 MiB unpacked")?;
        refuse_if(self.games > MAX_GAMES, "10,000 games")?;
        refuse_if(self.events > MAX_EVENTS, "40 million actions in all")
    }
}

fn refuse_if(is_over: bool, limit: &str) -> Result<(), Error> {
    if is_over {
        let message = format!("it is over the limit of {limit}; split it into smaller files");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}
