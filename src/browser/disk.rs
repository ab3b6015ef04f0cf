//! The home's [`Disk`] in a browser. The host keeps the files, and commits them behind the game.

use std::any::Any;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::host::Host;
use crate::home::disk::{Disk, OpenFile, Stamp};
use crate::home::paths::numbered_names;

/// The path of every stored file starts with this folder, so its name must never change.
pub(super) const HOME: &str = "blocktape";

#[derive(Clone)]
pub(super) struct BrowserDisk(pub Arc<dyn Host>);

/// Returns the path as the host spells it, with forward slashes.
fn key_of(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

impl BrowserDisk {
    fn free_name_like(&self, path: &Path) -> PathBuf {
        let is_free = |name: &PathBuf| !self.exists(name) && !self.is_open(name);
        numbered_names(path).find(is_free).expect("the names never run out")
    }

    fn open(&self, path: PathBuf, written: Vec<u8>) -> Box<dyn OpenFile> {
        self.0.set_open(&key_of(&path), true);
        Box::new(GrowingFile { disk: self.clone(), path, written })
    }
}

impl Disk for BrowserDisk {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        self.0.read(&key_of(path)).map_err(io::Error::other)
    }

    fn exists(&self, path: &Path) -> bool {
        self.stamp(path).is_some()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let (len, milliseconds) = self.0.stamp(&key_of(path))?;
        Some(Stamp { len, modified: milliseconds.saturating_mul(1_000_000) })
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let paths = self.0.files_under(&key_of(folder));
        let names: BTreeSet<_> = paths.iter().filter_map(|path| path.split('/').next()).collect();
        Ok(names.into_iter().map(OsString::from).collect())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0.write(&key_of(path), Some(bytes));
        Ok(())
    }

    /// Only the name is taken until there are bytes, so that no game is ever stored as an empty file.
    fn create(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(self.open(self.free_name_like(path), Vec::new()))
    }

    fn create_in_place_of(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.replace(path, bytes)?;
        Ok(self.open(path.to_owned(), bytes.to_vec()))
    }

    fn move_file(&self, from: &Path, to: &Path) -> io::Result<PathBuf> {
        self.stamp(from).ok_or(io::ErrorKind::NotFound)?;
        let to = self.free_name_like(to);
        self.0.rename(&key_of(from), &key_of(&to)).map_err(io::Error::other)?;
        Ok(to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.0.write(&key_of(path), None);
        Ok(())
    }

    /// A browser has no lock that can be taken without waiting. Each save reads the file afresh,
    /// and a player acts in one tab at a time.
    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn is_open(&self, path: &Path) -> bool {
        self.0.is_open(&key_of(path))
    }
}

/// The host has no way to append, so each change writes the whole file.
struct GrowingFile {
    disk: BrowserDisk,
    path: PathBuf,
    written: Vec<u8>,
}

impl GrowingFile {
    fn write(&self) -> io::Result<()> {
        let bytes = Some(self.written.as_slice()).filter(|bytes| !bytes.is_empty());
        self.disk.0.write(&key_of(&self.path), bytes);
        Ok(())
    }
}

impl OpenFile for GrowingFile {
    fn path(&self) -> &Path {
        &self.path
    }

    fn is_in_place(&self) -> bool {
        self.disk.read(&self.path).is_ok_and(|file| file.unwrap_or_default() == self.written)
    }

    fn catch_up(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.written = bytes.to_vec();
        self.write()
    }

    fn truncate(&mut self, len: usize) -> io::Result<()> {
        self.written.truncate(len);
        self.write()
    }

    fn sync(&self) {}

    fn discard(self: Box<Self>) {
        self.disk.0.write(&key_of(&self.path), None);
    }
}

impl Drop for GrowingFile {
    fn drop(&mut self) {
        self.disk.0.set_open(&key_of(&self.path), false);
    }
}
