//! Where things are kept.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use directories::ProjectDirs;

use crate::home::problem::{Problem, Result};

/// A save takes far less. One that gives up is tried again later.
const LOCK_TIMEOUT: Duration = Duration::from_millis(400);
const LOCK_POLL: Duration = Duration::from_millis(2);

#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub settings: PathBuf,
    pub scores: PathBuf,
    pub replays: PathBuf,
    pub ledger: PathBuf,
    pub labels: PathBuf,
    pub puzzles: PathBuf,
    pub tally: PathBuf,
    /// What the viewer saves.
    pub exports: PathBuf,
    /// These three are only caches.
    pub menu: PathBuf,
    pub index: PathBuf,
    pub order: PathBuf,
    /// In the temporary folder, for games that wait there until `replays` can take them.
    pub spare: PathBuf,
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
        let whole_path = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let mark = crc32fast::hash(whole_path.as_os_str().as_encoded_bytes());
        Self {
            settings: folder.join("settings.toml"),
            scores: folder.join("scores.json"),
            replays: folder.join("replays"),
            ledger: folder.join("home.json"),
            labels: folder.join("labels.json"),
            puzzles: folder.join("puzzles"),
            tally: folder.join("tally.json"),
            exports: folder.join("exports"),
            menu: folder.join("menu.cache"),
            index: folder.join("index.cache"),
            order: folder.join("order.cache"),
            spare: std::env::temp_dir().join(format!("blocktape-{mark:08x}")),
        }
    }

    /// Whether any release has been played here, rather than only given files.
    pub(super) fn has_been_used(&self) -> bool {
        [&self.settings, &self.scores, &self.ledger].into_iter().any(|file| file.exists())
    }
}

/// Keeps other running copies from changing `file` until the result is dropped.
pub(super) fn lock_for_update(file: &Path) -> Result<File> {
    // The file itself is replaced on every save, so a lock on it would not hold.
    let lock = || {
        fs::create_dir_all(file.parent().unwrap_or(Path::new(".")))?;
        // Windows refuses to lock a file that is open only for appending.
        let mut options = File::options();
        let lock =
            options.create(true).write(true).truncate(false).open(file.with_file_name(".lock"))?;
        let start = Instant::now();
        // Any other error is a file system with no locks; saving without one beats not saving.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if start.elapsed() > LOCK_TIMEOUT {
                return Err(io::Error::other("another blocktape has it locked"));
            }
            std::thread::sleep(LOCK_POLL);
        }
        Ok(lock)
    };
    lock().map_err(|error| Problem::writing(file, &error))
}
