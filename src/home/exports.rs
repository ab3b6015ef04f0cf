//! The new files that a player saves: exports and puzzles.

use std::path::PathBuf;

use super::problem::{Problem, Result};
use super::recording_file::write_new_file;
use super::store::Store;
use crate::formats::script;
use crate::replay::Replay;

impl Store {
    /// Saves the bytes under this name, or a free one like it, and returns the path.
    pub fn save_export(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.save_a_new_file("exports", name, bytes)?;
        self.exported.push(path.clone());
        Ok(path)
    }

    /// The name is the file's, so any character that a file system might refuse is left out.
    pub fn save_puzzle(&self, name: &str, puzzle: &Replay) -> Result<PathBuf> {
        let name = name.replace(|it: char| !it.is_alphanumeric() && !" -_'".contains(it), "");
        let name = if name.trim().is_empty() { "My puzzle" } else { name.trim() };
        self.save_a_new_file(
            "puzzles",
            &format!("{name}.script"),
            script::write(puzzle, &[]).as_bytes(),
        )
    }

    fn save_a_new_file(&self, folder: &str, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let wanted = self.paths.of(folder).join(name);
        let file = write_new_file(&*self.disk, &wanted, bytes)
            .map_err(|error| Problem::writing(&wanted, &error))?;
        file.sync();
        Ok(file.path().to_owned())
    }
}
