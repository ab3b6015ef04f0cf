//! A home in a browser's storage, where each file is one item. What the storage will not take stays
//! in memory, so that play goes on.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE_64;

use super::host::Host;
use crate::home::disk::{Disk, OpenFile, Stamp};
use crate::home::paths::{has_extension, is_game, numbered_names};

/// An item's name is its file's path, so each starts with this. It is frozen, as is their base 64.
pub(super) const HOME: &str = "blocktape";

#[derive(Clone)]
pub(super) struct BrowserDisk {
    host: Arc<dyn Host>,
    memory: Arc<Mutex<Memory>>,
}

#[derive(Default)]
struct Memory {
    /// Each file that is not in the storage, with why not if it ought to be.
    unstored: BTreeMap<PathBuf, (Vec<u8>, Option<String>)>,
    /// Another tab's games count as left, since a tab that is closed cannot be relied on to say so.
    open: BTreeSet<PathBuf>,
}

fn item_name(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

impl BrowserDisk {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, memory: Arc::default() }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every file of the home.
    pub fn paths(&self) -> BTreeSet<PathBuf> {
        let stored = self.host.stored_names().into_iter().map(PathBuf::from);
        stored
            .chain(self.memory().unstored.keys().cloned())
            .filter(|path| path.starts_with(HOME))
            .collect()
    }

    /// Why some file would be lost if the page were closed now.
    pub fn trouble(&self) -> Option<String> {
        self.memory().unstored.values().find_map(|(_, why)| why.clone())
    }

    pub fn has_unstored_games(&self) -> bool {
        self.memory().unstored.keys().any(|path| is_game(path))
    }

    pub fn try_again(&self) {
        let unstored = std::mem::take(&mut self.memory().unstored);
        unstored.into_iter().for_each(|(path, (bytes, _))| self.write(&path, &bytes));
    }

    fn write(&self, path: &Path, bytes: &[u8]) {
        let why_not = match path
            .starts_with(HOME)
            .then(|| self.host.store(&item_name(path), &BASE_64.encode(bytes)))
        {
            Some(Ok(())) => return drop(self.memory().unstored.remove(path)),
            Some(Err(why)) if !has_extension(path, "cache") => Some(why),
            _ => None,
        };
        self.memory().unstored.insert(path.to_owned(), (bytes.to_vec(), why_not));
    }

    fn free_name_like(&self, path: &Path) -> PathBuf {
        numbered_names(path).find(|name| !self.exists(name)).expect("the names never run out")
    }
}

impl Disk for BrowserDisk {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        if let Some((bytes, _)) = self.memory().unstored.get(path) {
            return Ok(Some(bytes.clone()));
        }
        self.host
            .load(&item_name(path))
            .map(|text| BASE_64.decode(text).map_err(io::Error::other))
            .transpose()
    }

    fn exists(&self, path: &Path) -> bool {
        !matches!(self.read(path), Ok(None))
    }

    /// The storage keeps no times, but a checksum tells of a change just as well.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let bytes = self.read(path).ok()??;
        Some(Stamp { len: bytes.len() as u64, modified: crc32fast::hash(&bytes).into() })
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let paths = if folder.starts_with(HOME) { self.paths() } else { BTreeSet::new() };
        let names = paths.iter().filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
        Ok(names.collect::<BTreeSet<_>>().into_iter().map(OsString::from).collect())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes);
        Ok(())
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        self.create_in_place_of(&self.free_name_like(path), &[])
    }

    fn create_in_place_of(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.write(path, bytes);
        self.memory().open.insert(path.to_owned());
        Ok(Box::new(GrowingItem {
            disk: self.clone(),
            path: path.to_owned(),
            written: bytes.to_vec(),
        }))
    }

    /// The old one goes first, so that a move works in a full storage.
    fn move_file(&self, from: &Path, to: &Path) -> io::Result<PathBuf> {
        let (bytes, to) =
            (self.read(from)?.ok_or(io::ErrorKind::NotFound)?, self.free_name_like(to));
        self.remove(from)?;
        self.write(&to, &bytes);
        Ok(to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.memory().unstored.remove(path);
        self.host.forget(&item_name(path));
        Ok(())
    }

    /// The storage has no locks. Each save reads the file afresh and writes it at once, and a
    /// player acts in one tab at a time.
    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn is_open(&self, path: &Path) -> bool {
        self.memory().open.contains(path)
    }
}

struct GrowingItem {
    disk: BrowserDisk,
    path: PathBuf,
    written: Vec<u8>,
}

impl OpenFile for GrowingItem {
    fn path(&self) -> &Path {
        &self.path
    }

    fn is_in_place(&self) -> bool {
        self.disk.read(&self.path).is_ok_and(|file| file.as_ref() == Some(&self.written))
    }

    fn catch_up(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.written = bytes.to_vec();
        self.disk.replace(&self.path, bytes)
    }

    fn truncate(&mut self, len: usize) -> io::Result<()> {
        self.written.truncate(len);
        self.disk.replace(&self.path, &self.written)
    }

    fn sync(&self) {}

    fn discard(self: Box<Self>) {
        let _ = self.disk.remove(&self.path);
    }
}

impl Drop for GrowingItem {
    fn drop(&mut self) {
        self.disk.memory().open.remove(&self.path);
    }
}
