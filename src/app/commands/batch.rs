//! A command that takes one game, or many on every core.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{ExitStatus, position};
use crate::app::cli;
use crate::app::folders::{Found, files_in};
use crate::app::output::{self, Progress};
use crate::app::paths::{has_extension, is_game};
use crate::home::problem::{Problem, Result};
use crate::replay::Replay;

/// So many games are worked on before their text is printed, which bounds the memory.
const GAMES_AT_A_TIME: usize = 32;

pub(super) struct Batch {
    files: Vec<Found>,
    /// Whether several files or a folder were given, so that each game's text must name its file.
    pub is_many: bool,
}

impl Batch {
    pub fn of(paths: &[PathBuf]) -> Self {
        let is_wanted = |path: &Path| {
            is_game(path) || has_extension(path, "ttr") || has_extension(path, "ttrm")
        };
        let games_in = |path: &PathBuf| match files_in(path, is_wanted) {
            none if none.is_empty() => {
                vec![(path.clone(), Some(Problem::at(path, "there is no game in it")))]
            }
            found => found,
        };
        Self {
            files: paths.iter().flat_map(games_in).collect(),
            is_many: paths.len() > 1 || paths[0].is_dir(),
        }
    }

    /// Hands each game's `work` to `print`, in order. A file that cannot be read stops no other.
    pub fn print_each<T: Send>(
        self,
        side: &cli::Side,
        work: impl Fn(Replay) -> T + Sync,
        mut print: impl FnMut(&Path, T) -> Result<()>,
    ) -> Result<ExitStatus> {
        let (mut status, mut left) = (ExitStatus::Fine, self.files);
        let total = left.len() as u64;
        while !left.is_empty() {
            // The bar is gone while text is printed, since both may go to one terminal.
            let progress = self.is_many.then(|| Progress::new(Some(total), "games"));
            progress.iter().for_each(|bar| bar.advance(total - left.len() as u64));
            let one = |(path, problem): Found| {
                let game = problem.map_or_else(|| position::load_as(&path, side), Err);
                let made = game.map(&work);
                progress.iter().for_each(|bar| bar.advance(1));
                (path, made)
            };
            let done: Vec<_> = left.par_drain(..left.len().min(GAMES_AT_A_TIME)).map(one).collect();
            drop(progress);
            for (path, made) in done {
                match made {
                    Ok(made) => print(&path, made)?,
                    Err(problem) => {
                        output::error(problem);
                        status = ExitStatus::BadInput;
                    }
                }
            }
        }
        Ok(status)
    }
}
