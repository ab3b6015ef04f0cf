//! The player's own puzzles and openers, which are files in two folders of the home.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::paths::{has_extension, is_game, is_hidden};
use super::problem::{Problem, Result, shown};
use super::storage::Storage;
use super::summary::id_of;
use super::trash::Deleted;
use crate::formats::script;
use crate::replay::{Id, Replay};
use crate::study::Opener;
use crate::text::decode;

/// A puzzle's id follows from its position and its goal, so its file may be renamed or laid out
/// anew. The hash is frozen, since results are saved under it.
pub(crate) fn puzzle_id(puzzle: &Replay) -> Id {
    let goal = puzzle.header().goal.as_ref();
    let words = goal.map(|it| {
        format!("{} {} {}", it.claim.subject(), it.claim.value(), it.within.unwrap_or(0))
    });
    Id(id_of(&puzzle.plain()).0 ^ u64::from(crc32fast::hash(words.unwrap_or_default().as_bytes())))
}

/// Returns the id under which all the puzzles of a drill or an opener are counted. It is frozen too.
pub(crate) fn training_id(name: &str) -> Id {
    Id(crc32fast::hash(name.as_bytes()).into())
}

#[derive(Clone)]
pub(crate) struct OwnPuzzle {
    pub name: String,
    /// The puzzle, or why the file is not one.
    pub replay: Result<Replay>,
    path: PathBuf,
}

/// Each folder is read when it is first wanted, since most menus need neither.
pub(crate) struct Puzzles {
    storage: Rc<Storage>,
    own: OnceCell<Vec<OwnPuzzle>>,
    openers: OnceCell<Arc<[Opener]>>,
}

impl Puzzles {
    pub(super) fn new(storage: &Rc<Storage>) -> Self {
        Self { storage: Rc::clone(storage), own: OnceCell::new(), openers: OnceCell::new() }
    }

    /// Returns the player's puzzles in order of name.
    pub fn own(&self) -> &[OwnPuzzle] {
        let read = |path: PathBuf| {
            let replay = self.storage.read_game(&path).and_then(|game| match game.header().goal {
                Some(_) => Ok(game),
                None => Err(Problem::at(&path, "it has no `goal`, so it is no puzzle")),
            });
            OwnPuzzle { name: shown(path.file_stem().unwrap_or_default().as_ref()), replay, path }
        };
        self.own.get_or_init(|| self.files_in("puzzles").into_iter().map(read).collect())
    }

    /// Returns the built-in openers, and then the player's own. A bad file gets a warning.
    pub fn openers(&self) -> Arc<[Opener]> {
        let read = |path: &Path| {
            let text = String::from_utf8_lossy(&decode(&self.storage.read(path)?)).into_owned();
            Opener::read_all(&text).map_err(|error| Problem::at(path, error))
        };
        let read_all = || {
            let own = self.files_in("openers").into_iter().map(|path| read(&path));
            let own = own.flat_map(|it| it.inspect_err(|why| self.storage.messages.warn(why)));
            Opener::built_in().into_iter().chain(own.flatten()).collect()
        };
        Arc::clone(self.openers.get_or_init(read_all))
    }

    /// Saves a puzzle under this name or a free one like it, and returns the path.
    pub fn save(&mut self, name: &str, puzzle: &Replay) -> Result<PathBuf> {
        self.own.take();
        let path = self.path_for(name).with_extension("script");
        self.storage.save_new(&path, script::write(puzzle, &[]).as_bytes())
    }

    /// Gives a puzzle this name or a free one like it, and returns the path.
    pub fn rename(&mut self, puzzle: &OwnPuzzle, name: &str) -> Result<PathBuf> {
        self.own.take();
        let path = self.path_for(name).with_extension(puzzle.path.extension().unwrap_or_default());
        if path == puzzle.path {
            return Ok(path);
        }
        let moved = self.storage.disk.move_file(&puzzle.path, &path);
        moved.map_err(|error| Problem::writing(&path, &error))
    }

    pub fn delete(&mut self, puzzle: &OwnPuzzle, now: u64) -> Result<()> {
        self.own.take();
        self.storage.trash.add(Deleted::Puzzles, std::slice::from_ref(&puzzle.path), now)
    }

    /// The name becomes a file's, so any character that a file system might refuse is left out.
    fn path_for(&self, name: &str) -> PathBuf {
        let name = name.replace(|it: char| !it.is_alphanumeric() && !" -_'".contains(it), "");
        let name = if name.trim().is_empty() { "My puzzle" } else { name.trim() };
        self.storage.paths.of("puzzles").join(name)
    }

    /// Returns the games and text files in a folder of the home, in order of name.
    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let Storage { disk, paths, messages, .. } = &*self.storage;
        let folder = paths.of(folder);
        let names =
            disk.names(&folder).inspect_err(|it| messages.warn(Problem::reading(&folder, it)));
        let mut files: Vec<PathBuf> = names.iter().flatten().map(|it| folder.join(it)).collect();
        files.retain(|path| is_game(path) || has_extension(path, "txt"));
        files.retain(|path| !is_hidden(path) && disk.stamp(path).is_some());
        files.sort();
        files
    }
}
