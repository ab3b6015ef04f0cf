//! The one door through which the interface reaches the disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folders::Home;
use super::recordings::{self, Recording};
use super::scores::{Best, Scores};
use super::settings::{self, Settings};
use super::tape::{Destination, Tape};
use crate::app::files;
use crate::app::problem::{Problem, Result};
use crate::engine::Game;
use crate::replay::{Header, Replay};

pub(crate) struct Store {
    pub home: Home,
    /// From `--record`.
    pub destination: Option<Destination>,
}

impl Store {
    pub fn new(home: Home, destination: Option<Destination>) -> Self {
        Self { home, destination }
    }

    pub fn settings(&self) -> (Settings, Vec<Problem>) {
        settings::load(&self.home.settings)
    }

    pub fn save_settings(&self, old: &Settings, new: &Settings) -> Result<Option<PathBuf>> {
        settings::save(&self.home.settings, old, new)
    }

    pub fn scores(&self) -> (Scores, Option<Problem>) {
        Scores::load(&self.home)
    }

    pub fn recordings(&self) -> Result<Vec<Recording>> {
        recordings::newest_first(&self.home)
    }

    pub fn unfinished(&self) -> Vec<Replay> {
        recordings::unfinished(&self.home)
    }

    pub fn load(&self, path: &Path) -> Result<Replay> {
        files::load_quietly(path)
    }

    pub fn new_tape(&mut self, header: &Header, now: SystemTime, is_sequel: bool) -> Tape {
        // Only a sequel in the recordings folder stops a game from being continued again.
        let chosen = self.destination.as_mut().filter(|_| !is_sequel).map(|destination| {
            // `--force` is for the file that was there before, not for the game just played.
            let replace = std::mem::take(&mut destination.replace);
            Destination { path: destination.path.clone(), replace }
        });
        Tape::new(&self.home, header, now, chosen)
    }

    /// Returns the place that the game won, if any.
    pub fn rank(
        &self,
        header: &Header,
        game: &Game,
        path: &Path,
        now: SystemTime,
    ) -> Result<Option<usize>> {
        match Best::of(game, header, path, &self.home, now) {
            Some(best) => Scores::add(&self.home, best),
            None => Ok(None),
        }
    }
}
