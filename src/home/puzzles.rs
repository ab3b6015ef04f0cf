//! The player's own puzzles and openers, which are files in folders of the home, and the tally of tries.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{has_extension, is_game, is_hidden};
use super::problem::{Problem, Result, shown};
use super::store::Store;
use super::tally::Tries;
use crate::replay::{Id, Replay};
use crate::study::Opener;
use crate::text::decode;

impl Store {
    /// In order of name, each with its puzzle or why it is none.
    pub fn own_puzzles(&self) -> Result<Vec<(String, Result<Replay>)>> {
        let name = |path: &Path| shown(path.file_stem().unwrap_or_default().as_ref());
        Ok(self
            .files_of("puzzles")?
            .iter()
            .map(|path| (name(path), self.read_puzzle(path)))
            .collect())
    }

    /// The built-in openers, and then the player's own. A file that cannot be read gets a warning.
    pub fn openers(&self) -> Arc<[Opener]> {
        let read = |path: &PathBuf| {
            let file = self.disk.read(path).map_err(|error| Problem::reading(path, &error))?;
            let text = String::from_utf8_lossy(&decode(&file.unwrap_or_default())).into_owned();
            Opener::read_all(&text).map_err(|error| Problem::at(path, error.to_string()))
        };
        let files = self.files_of("openers").inspect_err(|problem| self.messages.warn(problem));
        let own = files.iter().flatten().map(read);
        let own = own.flat_map(|it| it.inspect_err(|problem| self.messages.warn(problem)));
        Opener::built_in().into_iter().chain(own.flatten()).collect()
    }

    /// The games and text files in a folder of the home, in order of name.
    fn files_of(&self, folder: &str) -> Result<Vec<PathBuf>> {
        let folder = self.paths.of(folder);
        let names = self.disk.names(&folder).map_err(|error| Problem::reading(&folder, &error))?;
        let is_wanted = |path: &PathBuf| {
            (is_game(path) || has_extension(path, "txt"))
                && !is_hidden(path)
                && self.disk.stamp(path).is_some()
        };
        let mut paths: Vec<PathBuf> =
            names.iter().map(|name| folder.join(name)).filter(is_wanted).collect();
        paths.sort();
        Ok(paths)
    }

    fn read_puzzle(&self, path: &Path) -> Result<Replay> {
        let game = self.read_game(path)?;
        if game.header().goal.is_none() {
            return Err(Problem::at(path, "it has no `goal`, so it is no puzzle"));
        }
        Ok(game)
    }

    /// Reads the tally again, since another running copy may have added to it.
    pub fn load_tally(&mut self) {
        self.tally.load();
        self.tally.problem().into_iter().for_each(|problem| self.messages.warn(problem));
    }

    pub fn tries(&self, puzzle: Id) -> Tries {
        self.tally.value.puzzles.get(&puzzle).cloned().unwrap_or_default()
    }

    pub fn add_to_the_tally(&mut self, puzzle: Id, change: impl Fn(&mut Tries) + 'static) {
        self.tally.change(move |tally| change(tally.puzzles.entry(puzzle).or_default()));
        self.save_or_say_why_not();
    }
}
