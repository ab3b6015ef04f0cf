//! Finding which of a folder's recordings are no longer as the index has them.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::app::paths::{is_game, is_hidden};

/// It only says when to read a file again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamp {
    len: u64,
    /// In nanoseconds since 1970.
    changed: u64,
    inode: u64,
}

impl Stamp {
    #[cfg(unix)]
    fn of(file: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        // Unlike the time of modification, this one cannot be put back.
        let changed = file.ctime().wrapping_mul(1_000_000_000).wrapping_add(file.ctime_nsec());
        Self { len: file.len(), changed: changed as u64, inode: file.ino() }
    }

    #[cfg(not(unix))]
    fn of(file: &Metadata) -> Self {
        let since =
            file.modified().ok().and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok());
        Self { len: file.len(), changed: since.unwrap_or_default().as_nanos() as u64, inode: 0 }
    }

    /// `None` unless the next name to come or go is sure to change it. A file system's clock moves
    /// in steps, and Windows leaves some folders' times alone.
    pub fn of_folder(folder: &Path) -> Option<Self> {
        let stamp = Self::of(&folder.metadata().ok()?);
        let is_coarse = stamp.changed.is_multiple_of(10_000_000);
        let step = Duration::from_millis(if is_coarse { 2000 } else { 20 });
        let next_step = SystemTime::UNIX_EPOCH + Duration::from_nanos(stamp.changed) + step;
        Some(stamp).filter(|_| cfg!(unix) && next_step < SystemTime::now())
    }
}

pub(super) struct Known<'a> {
    pub name: &'a OsStr,
    pub stamp: Stamp,
    /// Whether it is taken to be unchanged for as long as its name leads to the same file.
    pub is_settled: bool,
}

pub(super) struct Changes {
    /// For each known file.
    pub is_current: Vec<bool>,
    pub to_read: Vec<(OsString, Stamp)>,
}

impl Changes {
    /// For a folder in which no name has come or gone.
    pub fn among(known: &[Known], folder: &Path) -> Self {
        let mut changes = Self { is_current: vec![true; known.len()], to_read: Vec::new() };
        for (n, file) in known.iter().enumerate().filter(|(_, file)| !file.is_settled) {
            let stamp = stamp_of_file(folder.join(file.name).metadata());
            if stamp != Some(file.stamp) {
                changes.is_current[n] = false;
                changes.to_read.extend(stamp.map(|stamp| (file.name.to_owned(), stamp)));
            }
        }
        changes
    }

    pub fn by_listing(known: &[Known], folder: &Path) -> io::Result<Self> {
        let mut changes = Self { is_current: vec![false; known.len()], to_read: Vec::new() };
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(changes),
            entries => entries?,
        };
        let places: HashMap<&OsStr, usize> = known.iter().map(|it| it.name).zip(0..).collect();
        let mut unsettled = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name();
            match places.get(name.as_os_str()).copied() {
                Some(n) if known[n].is_settled && known[n].stamp.inode == inode(&entry) => {
                    changes.is_current[n] = true;
                }
                _ if !is_game(name.as_ref()) || is_hidden(name.as_ref()) => {}
                place => unsettled.push((name, place)),
            }
        }
        // By path, since Windows lists a file that is still being written with its old length.
        let stamped = unsettled.into_par_iter().filter_map(|(name, place)| {
            stamp_of_file(folder.join(&name).metadata()).map(|stamp| (name, place, stamp))
        });
        for (name, place, stamp) in stamped.collect::<Vec<_>>() {
            match place.filter(|&n| known[n].stamp == stamp) {
                Some(n) => changes.is_current[n] = true,
                None => changes.to_read.push((name, stamp)),
            }
        }
        Ok(changes)
    }

    pub fn are_none(&self) -> bool {
        self.to_read.is_empty() && !self.is_current.contains(&false)
    }
}

fn stamp_of_file(metadata: io::Result<Metadata>) -> Option<Stamp> {
    metadata.ok().filter(Metadata::is_file).as_ref().map(Stamp::of)
}

#[cfg(unix)]
fn inode(entry: &DirEntry) -> u64 {
    std::os::unix::fs::DirEntryExt::ino(entry)
}

#[cfg(not(unix))]
fn inode(_: &DirEntry) -> u64 {
    0
}
