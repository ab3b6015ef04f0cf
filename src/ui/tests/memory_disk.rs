//! A disk with no file system behind it, as a browser would hand in.

use std::any::Any;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use crate::home::disk::{Disk, OpenFile, Stamp};

#[derive(Clone, Default)]
pub(super) struct MemoryDisk(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

struct MemoryFile(MemoryDisk, PathBuf);

impl MemoryDisk {
    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap()
    }
}

impl Disk for MemoryDisk {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files().get(path).cloned())
    }

    fn exists(&self, path: &Path) -> bool {
        self.files().contains_key(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        Some(Stamp { len: self.files().get(path)?.len() as u64, modified: 0 })
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(self
            .files()
            .keys()
            .filter_map(|it| Some(it.strip_prefix(folder).ok()?.into()))
            .collect())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files().insert(path.into(), bytes.into());
        Ok(())
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        assert!(!self.exists(path), "the tests' clock gives each game a name of its own");
        self.create_in_place_of(path, &[])
    }

    fn create_in_place_of(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.replace(path, bytes)?;
        Ok(Box::new(MemoryFile(self.clone(), path.into())))
    }

    fn move_file(&self, from: &Path, to: &Path) -> io::Result<PathBuf> {
        let bytes = self.files().remove(from).ok_or(io::ErrorKind::NotFound)?;
        self.replace(to, &bytes).map(|()| to.into())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files().remove(path);
        Ok(())
    }

    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn is_open(&self, _: &Path) -> bool {
        false
    }
}

impl OpenFile for MemoryFile {
    fn path(&self) -> &Path {
        &self.1
    }

    fn is_in_place(&self) -> bool {
        self.0.exists(&self.1)
    }

    fn catch_up(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.replace(&self.1, bytes)
    }

    fn truncate(&mut self, len: usize) -> io::Result<()> {
        self.0.files().entry(self.1.clone()).or_default().truncate(len);
        Ok(())
    }

    fn sync(&self) {}

    fn discard(self: Box<Self>) {
        self.0.files().remove(&self.1);
    }
}
