//! Importing several dropped or picked files into Replays. The browser reads them one at a time.

use std::time::Duration;

use super::Page;
use crate::formats;
use crate::home::ImportTally;
use crate::home::problem::Problem;
use crate::ui::{FileImport, FileToImport, Incoming, Route};

/// A file in a folder is named from that folder on, and may be anything. Any other file was chosen.
fn was_chosen(name: &str) -> bool {
    !name.contains('/')
}

/// Returns whether the page should read a file of this name.
pub fn is_worth_importing(name: &str) -> bool {
    was_chosen(name) || formats::may_hold_games(name)
}

impl Page {
    /// Returns whether the library has asked for the browser's file picker since the last call.
    pub fn take_wish_for_the_picker(&mut self) -> bool {
        std::mem::take(&mut self.controller.context.wants_the_file_picker)
    }

    /// Returns whether the import could start. If not, the player has been told why.
    pub fn start_import(&mut self) -> bool {
        let import = FileImport::new(&mut self.controller.context);
        self.import = import.inspect_err(|problem| self.warn(&problem.to_string())).ok();
        self.import.is_some()
    }

    /// Gives a file to the workers. `file` is `None` if the browser could not read it.
    pub fn import_file(&mut self, name: &str, file: Option<Vec<u8>>) {
        let bytes = file.ok_or_else(|| Problem::at(name.as_ref(), "the browser cannot read it"));
        let file = FileToImport { path: name.into(), was_chosen: was_chosen(name) };
        if let Some(import) = &mut self.import {
            import.add(file, bytes, &self.controller.context);
        }
    }

    /// Keeps one more game if the workers have read it, and returns how many files are unfinished.
    pub fn step_import(&mut self) -> usize {
        let Some(import) = &mut self.import else { return 0 };
        import.step(&mut self.controller.context);
        import.pending_files()
    }

    /// Returns the counts so far, in words.
    pub fn import_counts(&self) -> String {
        self.import.as_ref().map(|import| import.tally().to_string()).unwrap_or_default()
    }

    /// Shows what comes after the import. `unstored_games` counts the new games that the storage
    /// would not take, and `unread_files` those that were left when the player stopped the import.
    pub fn finish_import(&mut self, unstored_games: usize, unread_files: usize) {
        let Some(import) = self.import.take() else { return };
        let tally = import.finish(unread_files, &mut self.controller.context);
        self.go_to_title();
        self.controller.show(Route::Replays);
        self.controller.context.messages.dismiss();
        let tally = ImportTally { unstored_games, ..tally };
        self.controller.show(Route::Import(Incoming::Finished(tally)));
        self.advance(Duration::ZERO);
    }
}
