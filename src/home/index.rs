//! `index.cache`: the shelf as it was last read. A file is read again if its length or time differs.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::disk::{Disk, Stamp};
use super::paths::{Paths, is_game, is_hidden};
use super::problem::{Problem, Result};
use super::shelf::{Recording, Shelf};
use super::summary::Summary;
use crate::formats::codec::{decode, encode};

/// The last part changes whenever a summary does. A cache from any other build is made again,
/// since that build may have been unable to read some of the files.
const VERSION: &str = concat!("blocktape index ", env!("CARGO_PKG_VERSION"), " 9");

/// Looking at a file takes microseconds, which is too long for tens of thousands at every menu. So
/// a quick look takes in only this many of the newest, and any that are not whole.
pub(super) const QUICK_LOOK: usize = 1000;

pub(super) struct Index {
    pub shelf: Arc<Shelf>,
    /// The folder's version when its names were last listed.
    listed_at: Option<u64>,
}

impl Index {
    /// A cache that is missing, or in any way not right, gives an empty index.
    pub fn load(disk: &dyn Disk, paths: &Paths) -> Self {
        let path = paths.of("index.cache");
        let bytes = disk.stamp(&path).and_then(|_| disk.read(&path).ok()?).unwrap_or_default();
        let body = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(body));
        let (listed_at, shelf): (_, Shelf) =
            body.and_then(|(_, body)| decode(body)).unwrap_or_default();
        Self { shelf: Arc::new(shelf), listed_at }
    }

    /// Takes in the names that have come and gone, and changes to this many of the newest files.
    pub fn refresh(&mut self, disk: &dyn Disk, paths: &Paths, looked_at: usize) -> Result<()> {
        let (folder, known) = (&paths.replays, &self.shelf.recordings);
        let is_whole = |it: &Recording| it.summary.as_ref().is_some_and(|game| !game.is_cut_off);
        let is_current = |&(n, it): &(usize, &Recording)| {
            (n >= looked_at && is_whole(it)) || is_unchanged(disk, folder, it)
        };
        let mut kept: Vec<&Recording> =
            known.iter().enumerate().filter(is_current).map(|(_, it)| it).collect();
        let version = disk.folder_version(folder);
        if version.is_some() && version == self.listed_at && kept.len() == known.len() {
            return Ok(());
        }
        let names = disk.names(folder).map_err(|error| Problem::reading(folder, &error))?;
        let is_a_game = |name: &&OsStr| is_game(name.as_ref()) && !is_hidden(name.as_ref());
        let mut unread: HashSet<&OsStr> =
            names.iter().map(OsString::as_os_str).filter(is_a_game).collect();
        kept.retain(|it| unread.remove(it.name.as_os_str()));
        let mut all = read_each(disk, folder, unread.into_iter().collect());
        let has_changed = !all.is_empty() || kept.len() != known.len();
        // Saving the version is worth a write only where it spares the listing of a large folder.
        let is_large = kept.len() + all.len() > QUICK_LOOK;
        let must_save = has_changed || (is_large && version != self.listed_at);
        if has_changed {
            all.extend(kept.into_iter().cloned());
            sort_newest_first(&mut all);
            self.shelf = Arc::new(Shelf { recordings: all });
        }
        self.listed_at = if is_large { version } else { None };
        if must_save {
            let body = encode(&(self.listed_at, &*self.shelf));
            disk.write_cache(
                &paths.of("index.cache"),
                &[checksum(&body).as_slice(), &body].concat(),
            );
        }
        Ok(())
    }
}

pub(super) fn is_unchanged(disk: &dyn Disk, folder: &Path, recording: &Recording) -> bool {
    disk.stamp(&folder.join(&recording.name)) == Some(recording.stamp)
}

fn read_each(disk: &dyn Disk, folder: &Path, names: Vec<&OsStr>) -> Vec<Recording> {
    let recordings: Vec<OnceLock<Recording>> = names.iter().map(|_| OnceLock::new()).collect();
    disk.for_each_file(names.len(), &|n| {
        let (name, path) = (names[n], folder.join(names[n]));
        let Some(stamp) = disk.stamp(&path) else { return };
        let (stamp, summary) = match disk.read(&path) {
            Ok(Some(bytes)) => (stamp, Summary::of_file(name, &bytes)),
            // With a wrong stamp, it is tried again next time.
            _ => (Stamp::default(), None),
        };
        let _ = recordings[n].set(Recording { name: name.to_owned(), stamp, summary });
    });
    recordings.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Release 1's restarts can tie, and then the stem puts `NAME-2` ahead of `NAME`.
fn sort_newest_first(recordings: &mut [Recording]) {
    let order = |it: &Recording| it.summary.as_ref().map_or(0, |summary| summary.order);
    recordings.sort_by(|a, b| {
        let by_stem = || Path::new(&b.name).file_stem().cmp(&Path::new(&a.name).file_stem());
        order(b).cmp(&order(a)).then_with(by_stem).then_with(|| b.name.cmp(&a.name))
    });
}

fn checksum(body: &[u8]) -> [u8; 4] {
    let mut crc = crc32fast::Hasher::new();
    crc.update(VERSION.as_bytes());
    crc.update(body);
    crc.finalize().to_le_bytes()
}
