//! The folder of what the viewer saves.

use super::problem::{Problem, shown};
use super::recording_file::write_new_file;
use super::store::Store;

impl Store {
    /// Saves the bytes under this name, or a free one like it, and says how that went.
    pub fn save_export(&mut self, name: &str, bytes: &[u8]) {
        let wanted = self.paths.of("exports").join(name);
        match write_new_file(&*self.disk, &wanted, bytes) {
            Ok(file) => {
                file.sync();
                self.messages.note(format!("Saved {}", shown(file.path())));
                self.exported.push(file.path().to_owned());
            }
            Err(error) => self.messages.warn(Problem::writing(&wanted, &error)),
        }
    }
}
