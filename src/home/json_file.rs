//! One of the home's JSON files, which several running copies may change at once.
//!
//! A change is kept as a function until it is saved. Saving locks the file, reads it as it is now
//! and applies the changes to that, so nobody's are lost, and one that fails is simply tried again.

use std::path::PathBuf;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::disk::Disk;
use super::problem::{Problem, Result};
use crate::replay::Id;
use crate::text::decode;

/// Fields may be added to a file, with defaults. Only a change of meaning would raise its version.
pub(super) const VERSION: u32 = 1;

/// The fields that a later release has added, which are carried over unchanged.
pub(super) type NewerFields = serde_json::Map<String, serde_json::Value>;

type Change<T> = Box<dyn Fn(&mut T)>;

pub(super) struct JsonFile<T> {
    disk: Arc<dyn Disk>,
    path: PathBuf,
    /// What the file held when it was last read, with the unsaved changes.
    pub value: T,
    pub state: FileState,
    unsaved: Vec<Change<T>>,
}

pub(super) enum FileState {
    Missing,
    Read,
    /// When there is something to save, it is first kept under another name.
    Damaged(Problem),
    /// It may be fine, as on a drive that is not mounted, so nothing is saved over it.
    Unreadable(Problem),
}

impl<T: Default + Serialize + DeserializeOwned> JsonFile<T> {
    /// Nothing is read until [`load`](Self::load).
    pub fn new(disk: &Arc<dyn Disk>, path: PathBuf) -> Self {
        let (disk, state) = (Arc::clone(disk), FileState::Missing);
        Self { disk, path, value: T::default(), state, unsaved: Vec::new() }
    }

    pub fn load(&mut self) -> &T {
        self.read();
        self.unsaved.iter().for_each(|change| change(&mut self.value));
        &self.value
    }

    fn read(&mut self) {
        let parsed = match self.disk.read(&self.path) {
            Ok(Some(file)) => self.parse(&decode(&file)),
            Ok(None) => Err(FileState::Missing),
            Err(error) => Err(FileState::Unreadable(Problem::reading(&self.path, &error))),
        };
        (self.value, self.state) = match parsed {
            Ok(value) => (value, FileState::Read),
            Err(state) => (T::default(), state),
        };
    }

    fn parse(&self, json: &[u8]) -> std::result::Result<T, FileState> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if serde_json::from_slice(json).is_ok_and(|file: Versioned| file.version > VERSION) {
            let why = "it is from a newer blocktape, so this one leaves it alone";
            return Err(FileState::Unreadable(Problem::at(&self.path, why)));
        }
        serde_json::from_slice(json).map_err(|error| {
            let cause = if error.is_eof() {
                "the file is empty or cut off".to_owned()
            } else {
                format!("damaged at line {}, column {}", error.line(), error.column())
            };
            FileState::Damaged(Problem::at(
                &self.path,
                format!("{cause}; it is kept, but not used"),
            ))
        })
    }

    /// Why the latest reading gave nothing, unless that is only because there is no file yet.
    pub fn problem(&self) -> Option<&Problem> {
        match &self.state {
            FileState::Missing | FileState::Read => None,
            FileState::Damaged(problem) | FileState::Unreadable(problem) => Some(problem),
        }
    }

    /// Where a damaged file goes.
    pub fn damaged_path(&self) -> PathBuf {
        let mut name = self.path.clone().into_os_string();
        name.push(".damaged");
        name.into()
    }

    /// The change shows at once, and is written by the next [`save`](Self::save) that succeeds.
    pub fn change(&mut self, change: impl Fn(&mut T) + 'static) {
        change(&mut self.value);
        self.unsaved.push(Box::new(change));
    }

    pub fn save(&mut self) -> Result<()> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let path = self.path.clone();
        let cannot_write = |error| Problem::writing(&path, &error);
        let _lock = self.disk.lock(&path).map_err(cannot_write)?;
        self.read();
        let before = to_json(&self.value);
        self.unsaved.iter().for_each(|change| change(&mut self.value));
        match &self.state {
            FileState::Unreadable(problem) => return Err(problem.clone()),
            FileState::Damaged(_) => self.set_aside().map_err(cannot_write)?,
            FileState::Missing | FileState::Read => {}
        }
        let after = to_json(&self.value);
        if after != before || !matches!(self.state, FileState::Read) {
            self.disk.replace(&path, after.as_bytes()).map_err(cannot_write)?;
        }
        (self.state, self.unsaved) = (FileState::Read, Vec::new());
        Ok(())
    }

    /// It is copied and not moved, so that a link to a synced folder stays a link.
    fn set_aside(&self) -> std::io::Result<()> {
        let damaged = self.disk.read(&self.path)?.unwrap_or_default();
        let copy = self.disk.create(&self.damaged_path())?.path().to_owned();
        self.disk.replace(&copy, &damaged)
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data is always valid JSON") + "\n"
}

/// An id is written as text, since many JSON tools round a number this large.
impl Serialize for Id {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'a> Deserialize<'a> for Id {
    fn deserialize<D: Deserializer<'a>>(from: D) -> std::result::Result<Self, D::Error> {
        u64::from_str_radix(&String::deserialize(from)?, 16).map(Id).map_err(D::Error::custom)
    }
}
