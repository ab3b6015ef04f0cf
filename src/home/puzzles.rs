//! The player's own puzzles: the games in a folder of the home.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::app::files;
use crate::app::paths::{has_extension, is_game, is_hidden, shown};
use crate::home::problem::{Problem, Result};
use crate::replay::Replay;

/// In order of name, each with its puzzle or why it is none.
pub(crate) fn puzzles_in(folder: &Path) -> Result<Vec<(String, Result<Replay>)>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| Problem::reading(folder, &error))?,
    };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths
        .filter(|it| (is_game(it) || has_extension(it, "txt")) && !is_hidden(it) && it.is_file())
        .collect();
    paths.sort();
    let puzzle = |path: &PathBuf| {
        let puzzle = files::load_quietly(path).and_then(|game| match game.header().goal {
            Some(_) => Ok(game),
            None => Err(Problem::at(path, "it has no `goal`, so it is no puzzle")),
        });
        (shown(path.file_stem().unwrap_or_default().as_ref()), puzzle)
    };
    Ok(paths.iter().map(puzzle).collect())
}
