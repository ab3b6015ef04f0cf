//! Where things are kept.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::app::problem::{Problem, Result};

#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub settings: PathBuf,
    pub scores: PathBuf,
    pub replays: PathBuf,
}

impl Home {
    pub fn locate() -> Self {
        let chosen = std::env::var_os("BLOCKTAPE_HOME").filter(|folder| !folder.is_empty());
        match (chosen, ProjectDirs::from("", "", "blocktape")) {
            (Some(folder), _) => Self::inside(Path::new(&folder)),
            (None, Some(usual)) => {
                let settings = Self::inside(usual.config_dir()).settings;
                Self { settings, ..Self::inside(usual.data_dir()) }
            }
            (None, None) => Self::inside(Path::new(".blocktape")),
        }
    }

    pub fn inside(folder: &Path) -> Self {
        Self {
            settings: folder.join("settings.toml"),
            scores: folder.join("scores.json"),
            replays: folder.join("replays"),
        }
    }
}

/// Keeps other running copies from changing `file` until the result is dropped.
pub(super) fn lock_for_update(file: &Path) -> Result<File> {
    // The file itself is replaced on every save, so a lock on it would not hold.
    let lock = || {
        fs::create_dir_all(file.parent().unwrap_or(Path::new(".")))?;
        let lock = File::options().create(true).append(true).open(file.with_file_name(".lock"))?;
        // Some network file systems have no locks; saving without one beats not saving.
        let _ = lock.lock();
        Ok(lock)
    };
    lock().map_err(|error| Problem::writing(file, &error))
}
