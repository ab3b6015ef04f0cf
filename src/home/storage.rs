//! The disk, the paths and the messages that every part of a home shares.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{Disk, OpenFile};
use super::messages::Messages;
use super::paths::{Paths, has_extension};
use super::problem::{Problem, Result};
use super::trash::Trash;
use crate::replay::Replay;

pub(super) struct Storage {
    pub disk: Arc<dyn Disk>,
    pub paths: Paths,
    pub messages: Messages,
    pub trash: Trash,
}

impl Storage {
    pub fn new(disk: Arc<dyn Disk>, paths: Paths) -> Self {
        let trash = Trash::open(Arc::clone(&disk), paths.of("trash"));
        Self { disk, paths, messages: Messages::default(), trash }
    }

    /// Runs a write to `path`. While the home's disk is full, it erases the oldest deletion in the
    /// trash and tries again, unless the write is only for a cache or for the trash itself.
    pub fn making_room<T>(
        &self,
        path: &Path,
        mut write: impl FnMut() -> io::Result<T>,
    ) -> io::Result<T> {
        let is_full = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
        };
        let deserves_room = path.starts_with(&self.paths.folder)
            && !path.starts_with(self.paths.of("trash"))
            && !has_extension(path, "cache");
        loop {
            match write() {
                Err(error) if is_full(&error) && deserves_room && self.make_room() => {}
                result => return result,
            }
        }
    }

    /// Erases the oldest deletion in the trash, and returns whether there was one.
    pub fn make_room(&self) -> bool {
        let has_erased = self.trash.erase_oldest();
        if has_erased {
            self.messages.warn("Space ran out, so the oldest of the trash was erased.");
        }
        has_erased
    }

    /// Writes a file whole or not at all, and makes its folder if need be.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let write = || self.make_parent(path).and_then(|()| self.disk.replace(path, bytes));
        self.making_room(path, write).map_err(|error| Problem::writing(path, &error))
    }

    /// Creates an empty file under this name or a free one like it.
    pub fn create(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        self.make_parent(path).and_then(|()| self.disk.create(path))
    }

    /// Writes all of the bytes under this name or a free one like it, or else leaves no file.
    pub fn create_with(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.making_room(path, || {
            let mut file = self.create(path)?;
            if let Err(error) = file.catch_up(bytes) {
                file.discard();
                return Err(error);
            }
            Ok(file)
        })
    }

    /// Saves a new file as [`create_with`](Self::create_with) does, and returns the path that it got.
    pub fn save_new(&self, path: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let file = self.create_with(path, bytes).map_err(|error| Problem::writing(path, &error))?;
        file.sync();
        Ok(file.path().to_owned())
    }

    fn make_parent(&self, path: &Path) -> io::Result<()> {
        self.disk.make_folder(path.parent().unwrap_or(Path::new(".")))
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let file = self.disk.read(path).map_err(|error| Problem::reading(path, &error))?;
        file.ok_or_else(|| Problem::at(path, "it has gone"))
    }

    pub fn read_game(&self, path: &Path) -> Result<Replay> {
        let game = Replay::from_bytes(&self.read(path)?);
        Ok(game.map_err(|error| Problem::in_game_file(path, &error))?.seen_from_its_own_seat())
    }

    /// Tells the player why something that they asked for failed, if it did.
    pub fn report(&self, result: std::result::Result<(), impl Display>) {
        if let Err(problem) = result {
            self.messages.refuse(problem);
        }
    }
}
