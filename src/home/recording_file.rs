//! Keeping some file level with a growing recording, whatever happens to the one that it has.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::in_use;
use super::syncer::Syncer;
use crate::app::files;
use crate::app::paths::shown;
use crate::app::replace::replace;
use crate::home::problem::{Problem, cause};

/// Where `--record` sends a game.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    pub path: PathBuf,
    pub replace: bool,
}

pub(super) struct Growing {
    /// Until it fails.
    chosen: Option<Destination>,
    /// The usual place for this game, in the recordings folder.
    usual: PathBuf,
    /// The folder of last resort.
    spare: PathBuf,
    open: Option<Open>,
    syncer: Syncer,
    /// Why the file is behind, if it is.
    pub trouble: Option<String>,
    /// Why the game is not where it was meant to be.
    pub diverted: Option<Problem>,
}

struct Open {
    file: Arc<File>,
    path: PathBuf,
    written: usize,
}

impl Growing {
    pub fn new(
        chosen: Option<Destination>,
        usual: PathBuf,
        spare: PathBuf,
        syncer: Syncer,
    ) -> Self {
        Self { chosen, usual, spare, open: None, syncer, trouble: None, diverted: None }
    }

    /// `recording` is the whole of it so far; only what is new is written.
    pub fn update(&mut self, recording: &[u8]) {
        self.trouble = self.catch_up(recording).err().map(|error| cause(&error));
    }

    /// For a recording that has changed from this byte on.
    pub fn cut_back(&mut self, len: usize) {
        self.open.take_if(|open| !open.is_in_place());
        let Some(open) = self.open.as_mut().filter(|open| open.written > len) else { return };
        let cut = open
            .file
            .set_len(len as u64)
            .and_then(|()| (&*open.file).seek(SeekFrom::Start(len as u64)));
        open.written = len;
        if cut.is_err() {
            let why =
                "it cannot take back what was undone, so the game goes to the recordings folder";
            self.diverted = Some(Problem::at(&open.path, why));
            (self.open, self.chosen) = (None, None);
        }
    }

    pub fn sync(&self) {
        if let Some(open) = &self.open {
            self.syncer.file(&open.file);
        }
    }

    /// Returns a path that has been seen to hold the whole game. After a failure it may be tried again.
    pub fn finish(&mut self, recording: &[u8]) -> Result<PathBuf, Problem> {
        let mut result = self.catch_up(recording);
        if self.open.take_if(|open| result.is_ok() && !holds(&open.path, recording)).is_some() {
            result = self.catch_up(recording);
        }
        if let Err(error) = result {
            let failed = self.open.as_ref().map_or(&self.usual, |open| &open.path).clone();
            let last_resort = self.spare.join(self.usual.file_name().unwrap_or_default());
            let unsaved = |_| {
                Problem::new(format!(
                    "{}; the game is not saved whole",
                    Problem::writing(&failed, &error)
                ))
            };
            // The part that was written stays, since a reboot may empty the temporary folder.
            self.divert(&failed, &error, &last_resort, recording).map_err(unsaved)?;
        }
        self.sync();
        Ok(self.open.take().expect("it has just been written").path.clone())
    }

    fn catch_up(&mut self, recording: &[u8]) -> io::Result<()> {
        self.open.take_if(|open| !open.is_in_place());
        let result = match &mut self.open {
            Some(open) => Ok(open),
            None => self.create(recording).map(|open| self.open.insert(open)),
        };
        let Err(error) = result.and_then(|open| open.write_rest(recording)) else { return Ok(()) };
        let Some(chosen) = self.chosen.clone() else { return Err(error) };
        let failed = self.open.as_ref().map_or(chosen.path, |open| open.path.clone());
        let partial =
            self.divert(&failed, &error, &self.usual.clone(), recording).or(Err(error))?;
        partial.into_iter().for_each(Open::remove);
        Ok(())
    }

    /// Moves to a new file, but only once that has everything, and returns the old one.
    fn divert(
        &mut self,
        failed: &Path,
        error: &io::Error,
        to: &Path,
        recording: &[u8],
    ) -> io::Result<Option<Open>> {
        let mut new = self.create_in_folder(to)?;
        if let Err(error) = new.write_rest(recording) {
            new.remove();
            return Err(error);
        }
        let (failure, to) = (Problem::writing(failed, error), shown(&new.path));
        self.diverted = Some(Problem::new(format!("{failure}; the game went to {to} instead")));
        self.chosen = None;
        Ok(self.open.replace(new))
    }

    fn create(&mut self, recording: &[u8]) -> io::Result<Open> {
        match &mut self.chosen {
            None => self.create_in_folder(&self.usual),
            Some(Destination { path, replace: is_replaced @ true }) => {
                replace(path, true, |file| file.write_all(recording))?;
                // From now on, whatever else comes to have that name is not ours to replace.
                *is_replaced = false;
                let mut file = in_use::options().open(&path)?;
                let _ = file.seek(SeekFrom::End(0));
                Ok(Open::new(file, path.clone(), recording.len()))
            }
            Some(Destination { path, .. }) => {
                let (file, path) = files::create_beside(path, in_use::options())?;
                Ok(Open::new(file, path, 0))
            }
        }
    }

    fn create_in_folder(&self, path: &Path) -> io::Result<Open> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let (file, path) = files::create_beside(path, in_use::options())?;
        self.syncer.folder(folder.to_owned());
        Ok(Open::new(file, path, 0))
    }
}

/// A device or a pipe cannot be read back, so it is trusted.
pub(super) fn holds(path: &Path, recording: &[u8]) -> bool {
    path.metadata()
        .is_ok_and(|found| !found.is_file() || files::read(path).is_ok_and(|it| it == recording))
}

impl Open {
    fn new(file: File, path: PathBuf, written: usize) -> Self {
        in_use::mark(&file, true);
        Self { file: Arc::new(file), path, written }
    }

    /// Whether its path still leads to this very file, with all that was written and no more.
    fn is_in_place(&self) -> bool {
        let Ok(metadata) = self.file.metadata() else { return false };
        let is_same = || {
            let ours = self.file.try_clone().and_then(Handle::from_file);
            self.path.is_file()
                && ours.is_ok_and(|ours| Handle::from_path(&self.path).is_ok_and(|it| it == ours))
        };
        !metadata.is_file() || (metadata.len() == self.written as u64 && is_same())
    }

    fn write_rest(&mut self, recording: &[u8]) -> io::Result<()> {
        while self.written < recording.len() {
            match (&*self.file).write(&recording[self.written..]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.written += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn remove(self) {
        if self.path.symlink_metadata().is_ok_and(|found| found.is_file()) {
            // If it stays, it is only a cut-off recording.
            let _ = fs::remove_file(&self.path);
        }
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        // The thread that syncs may keep the file open a little longer.
        in_use::mark(&self.file, false);
    }
}
