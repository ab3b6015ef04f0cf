//! The summary of each file in the recordings folder, cached in `index.cache`. A file is read again
//! only if its length or its time has changed.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::disk::{Disk, Stamp};
use super::paths::{is_game, is_hidden};
use super::problem::{Problem, Result};
use super::storage::Storage;
use super::summary::Summary;
use crate::formats::codec::{decode, encode};

const CACHE_FILE: &str = "index.cache";
/// The last part changes whenever `Summary` does. A cache from any other build is made again,
/// since that build may have been unable to read some of the files.
const VERSION: &str = concat!("blocktape index ", env!("CARGO_PKG_VERSION"), " 14");

/// A file in the recordings folder.
pub(super) struct Recording {
    pub name: PathBuf,
    pub stamp: Stamp,
    /// The summary is `None` if the file cannot be read.
    pub summary: Option<Summary>,
}

#[derive(Default)]
pub(super) struct Index {
    /// The newest comes first.
    pub recordings: Vec<Arc<Recording>>,
    /// The folder's version when it was last scanned.
    scanned_version: Option<u64>,
    /// Whether the games have been gathered from the recordings as they are now.
    pub is_grouped: bool,
    /// Whether a recording has been added since the cache was saved.
    is_cache_stale: bool,
}

impl Index {
    /// Brings the index up to date with the folder. If the folder cannot be listed, it is left empty.
    pub fn refresh(&mut self, storage: &Storage) -> Result<()> {
        let (disk, folder) = (&*storage.disk, &storage.paths.replays);
        let version = disk.folder_version(folder);
        // A file that is still being written grows without changing the folder's version.
        let has_grown = |file: &Arc<Recording>| {
            file.summary.as_ref().is_none_or(|game| game.is_cut_off)
                && disk.stamp(&folder.join(&file.name)) != Some(file.stamp)
        };
        if version.is_some()
            && version == self.scanned_version
            && !self.recordings.iter().any(has_grown)
        {
            return Ok(());
        }
        let Self { recordings: mut known, is_grouped, is_cache_stale, .. } = std::mem::take(self);
        let listed_before = known.len();
        if known.is_empty() {
            known = load_cache(storage).unwrap_or_default();
        }
        let names = disk.names(folder).map_err(|error| Problem::reading(folder, &error))?;
        (self.recordings, self.scanned_version) = (scan(disk, folder, &names, &known), version);
        self.sort();
        let is_unchanged =
            self.recordings.iter().map(Arc::as_ptr).eq(known.iter().map(Arc::as_ptr));
        self.is_grouped = is_grouped && is_unchanged && listed_before == known.len();
        if is_cache_stale || !is_unchanged {
            self.save_cache(storage);
        }
        Ok(())
    }

    /// Takes in one file that has just been written, so that a restart need not wait for a scan.
    pub fn add(&mut self, storage: &Storage, name: &Path) {
        self.recordings.retain(|file| file.name.as_os_str() != name);
        self.recordings.splice(..0, read(&*storage.disk, &storage.paths.replays, name, None));
        self.is_cache_stale = true;
        self.sort();
    }

    pub fn summaries(&self) -> impl Iterator<Item = &Summary> {
        self.recordings.iter().filter_map(|file| file.summary.as_ref())
    }

    /// Release 1's restarts can tie, and then the stem puts `NAME-2` ahead of `NAME`.
    fn sort(&mut self) {
        self.is_grouped = false;
        let order = |file: &Recording| file.summary.as_ref().map_or(0, |game| game.order);
        self.recordings.sort_by(|a, b| {
            let by_stem = || b.name.file_stem().cmp(&a.name.file_stem());
            order(b).cmp(&order(a)).then_with(by_stem).then_with(|| b.name.cmp(&a.name))
        });
    }

    /// A name that is not Unicode will not match its file, which only means that it is read again.
    fn save_cache(&self, storage: &Storage) {
        let files =
            self.recordings.iter().map(|it| (it.name.to_string_lossy(), it.stamp, &it.summary));
        let body = encode(&files.collect::<Vec<_>>());
        let cache = [checksum(&body).as_slice(), &body].concat();
        storage.disk.write_cache(&storage.paths.of(CACHE_FILE), &cache);
    }
}

/// Returns `None` if the cache is missing, or in any way not right.
fn load_cache(storage: &Storage) -> Option<Vec<Arc<Recording>>> {
    let path = storage.paths.of(CACHE_FILE);
    let bytes = storage.disk.stamp(&path).and_then(|_| storage.read(&path).ok())?;
    let (_, body) = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(body))?;
    let files: Vec<(String, Stamp, Option<Summary>)> = decode(body)?;
    let recording =
        |(name, stamp, summary)| Recording { name: PathBuf::from(name), stamp, summary };
    Some(files.into_iter().map(recording).map(Arc::new).collect())
}

/// The known files keep their order in the result, so that sorting it is quick.
fn scan(
    disk: &dyn Disk,
    folder: &Path,
    names: &[OsString],
    known: &[Arc<Recording>],
) -> Vec<Arc<Recording>> {
    let mut new_names: HashSet<_> = names.iter().map(OsString::as_os_str).collect();
    let still_there = known.iter().filter(|file| new_names.remove(file.name.as_os_str()));
    let mut files: Vec<_> = still_there.map(|file| (file.name.as_path(), Some(file))).collect();
    let new_games = new_names.into_iter().map(Path::new).filter(|it| is_game(it) && !is_hidden(it));
    files.extend(new_games.map(|name| (name, None)));
    let results: Vec<OnceLock<_>> = files.iter().map(|_| OnceLock::new()).collect();
    disk.for_each_file(files.len(), &|n| {
        results[n].get_or_init(|| read(disk, folder, files[n].0, files[n].1));
    });
    results.into_iter().filter_map(OnceLock::into_inner).flatten().collect()
}

fn read(
    disk: &dyn Disk,
    folder: &Path,
    name: &Path,
    known: Option<&Arc<Recording>>,
) -> Option<Arc<Recording>> {
    let path = folder.join(name);
    let stamp = disk.stamp(&path)?;
    if known.is_some_and(|file| file.stamp == stamp) {
        return known.cloned();
    }
    let (stamp, summary) = match disk.read(&path) {
        Ok(Some(bytes)) => (stamp, Summary::of_file(name, &bytes)),
        // A wrong stamp makes the next scan try the file again.
        _ => (Stamp::default(), None),
    };
    Some(Arc::new(Recording { name: name.to_owned(), stamp, summary }))
}

fn checksum(body: &[u8]) -> [u8; 4] {
    let mut crc = crc32fast::Hasher::new();
    crc.update(VERSION.as_bytes());
    crc.update(body);
    crc.finalize().to_le_bytes()
}
