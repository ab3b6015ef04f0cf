//! The pictures, codes and fumens that the player saves.

use std::path::PathBuf;
use std::rc::Rc;

use super::problem::Result;
use super::storage::Storage;

pub(crate) struct Exports {
    storage: Rc<Storage>,
    saved: Vec<PathBuf>,
}

impl Exports {
    pub(super) fn new(storage: &Rc<Storage>) -> Self {
        Self { storage: Rc::clone(storage), saved: Vec::new() }
    }

    /// Saves the bytes under this name or a free one like it, and returns the path.
    pub fn save(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.storage.save_new(&self.storage.paths.exports.join(name), bytes)?;
        self.saved.push(path.clone());
        Ok(path)
    }

    /// Returns the files that have been saved since the last call.
    pub fn take_saved(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.saved)
    }
}
