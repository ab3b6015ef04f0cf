//! The summaries of a folder's recordings, cached in a file that can always be made again.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::changes::{Changes, Known, Stamp};
use super::summary::Summary;
use crate::app::files;
use crate::app::output::Progress;
use crate::formats::codec::{decode, encode};
use crate::home::problem::{Problem, Result};

/// The last part changes whenever a summary does. A cache from any other build is made again,
/// since that build may have been unable to read some of the files.
const VERSION: &str = concat!("blocktape index ", env!("CARGO_PKG_VERSION"), " 5");

/// Asking the system about a file takes microseconds, which is too long for tens of thousands. So
/// only this many of the newest, and any that are not whole, are watched for changes in place.
const WATCHED: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub name: OsString,
    stamp: Stamp,
    /// `None` if it cannot be read.
    pub summary: Option<Summary>,
}

/// The folder's stamp and its recordings; nothing, if the cache is missing or in any way not right.
pub(super) fn load(cache: &Path) -> (Option<Stamp>, Vec<Recording>) {
    let bytes = if cache.is_file() { fs::read(cache).unwrap_or_default() } else { Vec::new() };
    let body = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(body));
    body.and_then(|(_, body)| decode(body)).unwrap_or_default()
}

pub(super) fn save(cache: &Path, folder: Option<Stamp>, recordings: &[Recording]) {
    let body = encode(&(folder, recordings));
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

/// Whether there are so many that listing the folder takes longer than saving the cache.
pub(super) fn is_large(recordings: &[Recording]) -> bool {
    recordings.len() > WATCHED
}

/// Newest first, reading only the files that are not known; `None` if nothing has changed.
pub(super) fn update(
    folder: &Path,
    old: &[Recording],
    has_the_same_names: bool,
) -> Result<Option<Vec<Recording>>> {
    let known = old.iter().enumerate().map(|(n, it)| Known {
        name: &it.name,
        stamp: it.stamp,
        is_settled: n >= WATCHED && it.summary.as_ref().is_some_and(|game| !game.is_cut_off),
    });
    let known: Vec<Known> = known.collect();
    let changes = if has_the_same_names && is_large(old) {
        Changes::among(&known, folder)
    } else {
        Changes::by_listing(&known, folder).map_err(|error| Problem::reading(folder, &error))?
    };
    if changes.are_none() {
        return Ok(None);
    }
    let progress = Progress::new(Some(changes.to_read.len() as u64), "recordings read");
    let read = |(name, stamp): (OsString, Stamp)| {
        progress.advance(1);
        // A file that could not be opened gets no stamp, and so is tried again next time.
        let bytes = files::read(&folder.join(&name));
        let stamp = if bytes.is_ok() { stamp } else { Stamp::default() };
        let summary = bytes.ok().and_then(|bytes| Summary::of_file(&name, &bytes));
        Recording { name, stamp, summary }
    };
    let mut all: Vec<Recording> = changes.to_read.into_par_iter().map(read).collect();
    let current = old.iter().zip(changes.is_current).filter(|(_, is_current)| *is_current);
    all.extend(current.map(|(it, _)| it.clone()));
    let order = |it: &Recording| it.summary.as_ref().map_or(0, |summary| summary.order);
    // Release 1's restarts can tie; the stem puts `NAME-2` after `NAME`.
    all.sort_by(|a, b| {
        let by_stem = || Path::new(&b.name).file_stem().cmp(&Path::new(&a.name).file_stem());
        order(b).cmp(&order(a)).then_with(by_stem)
    });
    Ok(Some(all))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_folder_still_shows_what_comes_goes_is_replaced_or_grows() {
        let folder = tempfile::tempdir().unwrap();
        let path = |n: usize| folder.path().join(format!("{n:04}.script"));
        for n in 0..WATCHED + 9 {
            fs::write(path(n), if n == 0 { "" } else { "wait 1" }).unwrap();
        }
        let refresh = |old: &[Recording], same: bool| update(folder.path(), old, same).unwrap();
        let ticks = |all: &[Recording]| -> u32 {
            all.iter().flat_map(|it| &it.summary).map(|game| game.ticks).sum()
        };
        let first = refresh(&[], false).unwrap();
        assert!(refresh(&first, true).is_none() && refresh(&first, false).is_none());

        fs::write(path(0), "wait 2").and_then(|()| fs::write(path(WATCHED), "wait 11")).unwrap();
        let second = refresh(&first, true).unwrap();
        assert_eq!(ticks(&second), ticks(&first) + 2 + 10);

        fs::write(path(9000), "wait 20").and_then(|()| fs::remove_file(path(1))).unwrap();
        assert_eq!(ticks(&refresh(&second, false).unwrap()), ticks(&second) + 20 - 1);
        if cfg!(unix) {
            fs::rename(path(9000), path(2)).unwrap();
            assert_eq!(ticks(&refresh(&second, false).unwrap()), ticks(&second) + 20 - 2);
        }
    }
}
