//! One of the home's JSON files, which several running copies may change at once.
//!
//! A change is kept as a function until it is saved. Saving locks the file, reads it as it is now
//! and applies the changes to that, so nobody's are lost, and one that fails is simply tried again.

use std::path::PathBuf;
use std::rc::Rc;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::problem::{Problem, Result};
use super::storage::Storage;
use crate::replay::Id;
use crate::text::decode;

/// Fields may be added to a file, with defaults. Only a change of meaning would raise its version.
pub(super) const VERSION: u32 = 1;

/// The fields that a later release has added, which are carried over unchanged.
pub(super) type NewerFields = serde_json::Map<String, serde_json::Value>;

type Change<T> = Box<dyn Fn(&mut T)>;

pub(super) struct JsonFile<T> {
    storage: Rc<Storage>,
    path: PathBuf,
    /// What the file held when it was last read, with the unsaved changes.
    pub value: T,
    pub state: FileState,
    unsaved: Vec<Change<T>>,
    /// The number changes whenever the value may have.
    pub revision: u64,
    /// The file's bytes when it was last read or written. They are empty if there were none.
    bytes: Vec<u8>,
}

pub(super) enum FileState {
    Missing,
    Read,
    /// When there is something to save, the damaged file is first copied to another name.
    Damaged(Problem),
    /// The file may be fine, as on a drive that is not mounted, so nothing is saved over it.
    Unreadable(Problem),
}

impl<T: Default + Serialize + DeserializeOwned> JsonFile<T> {
    pub fn open(storage: &Rc<Storage>, name: &str) -> Self {
        let (storage, path, state) = (storage.clone(), storage.paths.of(name), FileState::Missing);
        let mut file = Self {
            storage,
            path,
            value: T::default(),
            state,
            unsaved: Vec::new(),
            revision: 0,
            bytes: Vec::new(),
        };
        file.read();
        file
    }

    /// Takes in what other running copies have saved, and warns if the file cannot be used.
    pub fn reload(&mut self) {
        self.read();
        self.apply_unsaved_changes();
        if let Some(problem) = self.problem() {
            self.storage.messages.warn(problem);
        }
    }

    fn read(&mut self) {
        let file = self.storage.disk.read(&self.path);
        let bytes = file.as_ref().ok().cloned().flatten().unwrap_or_default();
        self.revision += u64::from(bytes != self.bytes);
        self.bytes = bytes;
        let parsed = match file {
            Ok(Some(file)) => self.parse(&decode(&file)),
            Ok(None) => Err(FileState::Missing),
            Err(error) => Err(FileState::Unreadable(Problem::reading(&self.path, &error))),
        };
        (self.value, self.state) = match parsed {
            Ok(value) => (value, FileState::Read),
            Err(state) => (T::default(), state),
        };
    }

    fn apply_unsaved_changes(&mut self) {
        for change in &self.unsaved {
            change(&mut self.value);
        }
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
            let message = format!("{cause}; it is kept, but not used");
            FileState::Damaged(Problem::at(&self.path, message))
        })
    }

    /// Returns why the latest reading gave nothing, unless there is simply no file yet.
    pub fn problem(&self) -> Option<&Problem> {
        match &self.state {
            FileState::Missing | FileState::Read => None,
            FileState::Damaged(problem) | FileState::Unreadable(problem) => Some(problem),
        }
    }

    /// Returns the path that a damaged file is copied to.
    pub fn damaged_path(&self) -> PathBuf {
        let mut name = self.path.clone().into_os_string();
        name.push(".damaged");
        name.into()
    }

    /// The change shows at once, and is written by the next [`save`](Self::save) that succeeds.
    pub fn change(&mut self, change: impl Fn(&mut T) + 'static) {
        change(&mut self.value);
        self.revision += 1;
        self.unsaved.push(Box::new(change));
    }

    /// Makes a change and saves it, telling the player if the save fails.
    pub fn update(&mut self, change: impl Fn(&mut T) + 'static) {
        self.change(change);
        let saved = self.save();
        self.storage.report(saved);
    }

    /// Makes a change and saves it. A failure is left for a later [`save`](Self::save) to report.
    pub fn update_quietly(&mut self, change: impl Fn(&mut T) + 'static) {
        self.change(change);
        let _ = self.save();
    }

    pub fn save(&mut self) -> Result<()> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let path = self.path.clone();
        let cannot_write = |error| Problem::writing(&path, &error);
        let _lock = self.storage.disk.lock(&path).map_err(cannot_write)?;
        self.read();
        let before = to_json(&self.value);
        self.apply_unsaved_changes();
        match &self.state {
            FileState::Unreadable(problem) => return Err(problem.clone()),
            FileState::Damaged(_) => self.copy_damaged_file()?,
            FileState::Missing | FileState::Read => {}
        }
        let after = to_json(&self.value);
        if after != before || !matches!(self.state, FileState::Read) {
            self.storage.replace(&path, after.as_bytes())?;
            self.bytes = after.into_bytes();
        }
        (self.state, self.unsaved) = (FileState::Read, Vec::new());
        Ok(())
    }

    /// The file is copied and not moved, so that a link to a synced folder stays a link.
    fn copy_damaged_file(&self) -> Result<()> {
        let damaged = self.storage.read(&self.path)?;
        let copy = self.storage.save_new(&self.damaged_path(), &damaged)?;
        // Only `replace` waits until the copy is safe from a power cut.
        self.storage.replace(&copy, &damaged)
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
