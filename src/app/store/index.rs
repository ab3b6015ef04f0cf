//! The summaries of a folder's recordings, cached in a file that can always be made again.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::summary::Summary;
use crate::app::files;
use crate::app::output::Progress;
use crate::app::paths::{is_game, is_hidden};
use crate::app::problem::{Problem, Result};
use crate::formats::codec::{decode, encode};

/// The last part changes whenever a summary does. A cache from any other build is made again,
/// since that build may have been unable to read some of the files.
const VERSION: &str = concat!("blocktape index ", env!("CARGO_PKG_VERSION"), " 1");

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub name: OsString,
    stamp: Stamp,
    /// `None` if it cannot be read.
    pub summary: Option<Summary>,
}

/// A file's length and when it last changed. It only says when to read a file again.
type Stamp = (u64, i64);

#[cfg(unix)]
fn stamp(file: &Metadata) -> Stamp {
    use std::os::unix::fs::MetadataExt;
    // Unlike the time of modification, this one cannot be put back.
    (file.len(), file.ctime().wrapping_mul(1_000_000_000).wrapping_add(file.ctime_nsec()))
}

#[cfg(not(unix))]
fn stamp(file: &Metadata) -> Stamp {
    let since =
        file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    (file.len(), since.unwrap_or_default().as_nanos() as i64)
}

/// Nothing, if the cache is missing or in any way not right.
pub(super) fn load(cache: &Path) -> Vec<Recording> {
    let bytes = if cache.is_file() { files::read(cache).unwrap_or_default() } else { Vec::new() };
    let body = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(body));
    body.and_then(|(_, body)| decode(body)).unwrap_or_default()
}

pub(super) fn save(cache: &Path, recordings: &[Recording]) {
    let body = encode(&recordings);
    // A write that fails or is torn costs only the time to make it again, so it is not synced.
    let _ = fs::remove_file(cache);
    let _ = fs::write(cache, [checksum(&body).as_slice(), &body].concat());
}

fn checksum(body: &[u8]) -> [u8; 4] {
    let mut crc = crc32fast::Hasher::new();
    crc.update(VERSION.as_bytes());
    crc.update(body);
    crc.finalize().to_le_bytes()
}

/// The games in the folder, as they are now.
pub(super) struct Listing(Vec<(OsString, Stamp)>);

impl Listing {
    pub fn of(folder: &Path) -> Result<Self> {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self(Vec::new())),
            entries => entries.map_err(|error| Problem::reading(folder, &error))?,
        };
        Ok(Self(entries.flatten().par_bridge().filter_map(|entry| stamped(&entry)).collect()))
    }

    /// Newest first, reading only the files that are not known; `None` if nothing has changed.
    pub fn update(self, folder: &Path, known: &[Recording]) -> Option<Vec<Recording>> {
        let places: HashMap<&OsStr, usize> =
            known.iter().map(|it| it.name.as_os_str()).zip(0..).collect();
        let (mut is_current, mut unknown) = (vec![false; known.len()], Vec::new());
        for (name, stamp) in self.0 {
            match places.get(name.as_os_str()).filter(|&&n| known[n].stamp == stamp) {
                Some(&n) => is_current[n] = true,
                None => unknown.push((name, stamp)),
            }
        }
        if unknown.is_empty() && !is_current.contains(&false) {
            return None;
        }
        let progress = Progress::new(Some(unknown.len() as u64), "recordings read");
        let read = |(name, stamp): (OsString, Stamp)| {
            progress.advance(1);
            // A file that could not be opened gets no stamp, and so is tried again next time.
            let bytes = files::read(&folder.join(&name));
            let stamp = if bytes.is_ok() { stamp } else { Stamp::default() };
            let summary = bytes.ok().and_then(|bytes| Summary::of_file(&name, &bytes));
            Recording { name, stamp, summary }
        };
        let mut all: Vec<Recording> = unknown.into_par_iter().map(read).collect();
        all.extend(
            known
                .iter()
                .zip(is_current)
                .filter(|(_, is_current)| *is_current)
                .map(|(it, _)| it.clone()),
        );
        // Release 1's restarts can tie; the stem puts `NAME-2` after `NAME`.
        let order = |it: &Recording| it.summary.as_ref().map_or(0, |summary| summary.order);
        let stem = |it: &Recording| Path::new(&it.name).file_stem().map(OsStr::to_owned);
        all.sort_unstable_by(|a, b| order(b).cmp(&order(a)).then_with(|| stem(b).cmp(&stem(a))));
        Some(all)
    }
}

fn stamped(entry: &DirEntry) -> Option<(OsString, Stamp)> {
    let name = entry.file_name();
    if !is_game(name.as_ref()) || is_hidden(name.as_ref()) {
        return None;
    }
    // Windows lists a file that is still being written with its old length.
    let is_direct = cfg!(unix) && entry.file_type().is_ok_and(|it| !it.is_symlink());
    let metadata = if is_direct { entry.metadata() } else { entry.path().metadata() };
    metadata.ok().filter(Metadata::is_file).map(|metadata| (name, stamp(&metadata)))
}
