//! The new files that a player saves: exports and puzzles.

use std::path::{Path, PathBuf};

use super::problem::{Problem, Result};
use super::recording_file::write_new_file;
use super::store::Store;
use crate::formats::script;
use crate::replay::Replay;

impl Store {
    /// Saves the bytes under this name, or a free one like it, and returns the path.
    pub fn save_export(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.save_a_new_file(&self.paths.exports.join(name), bytes)?;
        self.exported.push(path.clone());
        Ok(path)
    }

    /// The name is the file's, so any character that a file system might refuse is left out.
    pub fn save_puzzle(&self, name: &str, puzzle: &Replay) -> Result<PathBuf> {
        let name = name.replace(|it: char| !it.is_alphanumeric() && !" -_'".contains(it), "");
        let name = if name.trim().is_empty() { "My puzzle" } else { name.trim() };
        self.save_a_new_file(
            &self.paths.of("puzzles").join(format!("{name}.script")),
            script::write(puzzle, &[]).as_bytes(),
        )
    }

    pub(super) fn save_a_new_file(&self, wanted: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let file = write_new_file(&*self.disk, wanted, bytes)
            .map_err(|error| Problem::writing(wanted, &error))?;
        file.sync();
        Ok(file.path().to_owned())
    }
}
