//! Keeping some file level with a growing recording, whatever happens to the one that it has.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{Disk, OpenFile};
use super::messages::Messages;
use super::problem::{Problem, Result, cause, shown};

/// Where `--record` sends games.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    path: PathBuf,
    /// Whether the file that is there may be replaced.
    replaces: bool,
    pub(super) is_for_the_first_game: bool,
}

impl Destination {
    pub fn new(path: PathBuf, force: bool) -> Self {
        Self { path, replaces: force, is_for_the_first_game: true }
    }

    /// `--force` is for the file that was there before, and not for a game that has just been played.
    pub(super) fn take_for_a_game(&mut self) -> Self {
        std::mem::replace(
            self,
            Self { path: self.path.clone(), replaces: false, is_for_the_first_game: false },
        )
    }
}

pub(super) struct RecordingFile {
    disk: Arc<dyn Disk>,
    messages: Messages,
    /// It is given up for the usual place when it fails.
    chosen: Option<Destination>,
    /// The game's place in the recordings folder.
    usual: PathBuf,
    open: Option<Box<dyn OpenFile>>,
    /// Where the game is, or until it has a file, where it is meant to go.
    pub path: PathBuf,
    /// Why the file is behind, if it is.
    pub trouble: Option<String>,
}

impl RecordingFile {
    pub fn new(
        disk: Arc<dyn Disk>,
        messages: Messages,
        chosen: Option<Destination>,
        usual: PathBuf,
    ) -> Self {
        let path = chosen.as_ref().map_or(&usual, |it| &it.path).clone();
        Self { disk, messages, chosen, usual, open: None, path, trouble: None }
    }

    /// `recording` is the whole of it so far. Only what is new is written.
    pub fn update(&mut self, recording: &[u8]) {
        self.trouble = self.write_somewhere(recording).err().map(|error| cause(&error));
    }

    /// For a recording that has changed from this byte on.
    pub fn cut_back(&mut self, len: usize) {
        self.open.take_if(|open| !open.is_in_place());
        if self.open.as_mut().is_some_and(|open| open.truncate(len).is_err()) {
            let why =
                "it cannot take back what was undone, so the game goes to the recordings folder";
            self.messages.warn(Problem::at(&self.path, why));
            (self.open, self.chosen) = (None, None);
        }
    }

    pub fn sync(&self) {
        self.open.iter().for_each(|open| open.sync());
    }

    /// Makes sure that some file holds the whole game, if need be in the spare folder, and closes it.
    /// After a failure it may be tried again.
    pub fn finish(&mut self, recording: &[u8], spare_folder: &Path) -> Result<()> {
        let mut written = self.write_somewhere(recording);
        if written.is_ok() && !self.holds(recording) {
            self.open = None;
            written = self.write_somewhere(recording);
        }
        if let Err(error) = written {
            let spare = spare_folder.join(self.usual.file_name().unwrap_or_default());
            let failure = Problem::writing(&self.path, &error);
            // The part that was written stays, since a reboot may empty the spare folder.
            let moved = self.move_to(&spare, recording, &error);
            moved.map_err(|_| Problem::new(format!("{failure}; the game is not saved whole")))?;
        }
        self.sync();
        self.open = None;
        Ok(())
    }

    /// A device or a pipe cannot be read back, so it is trusted.
    pub fn holds(&self, recording: &[u8]) -> bool {
        match self.disk.stamp(&self.path) {
            Some(_) => {
                self.disk.read(&self.path).is_ok_and(|file| file.as_deref() == Some(recording))
            }
            None => self.disk.exists(&self.path),
        }
    }

    fn write_somewhere(&mut self, recording: &[u8]) -> io::Result<()> {
        let Err(error) = self.write(recording) else { return Ok(()) };
        if self.chosen.is_none() {
            return Err(error);
        }
        let partial = self.move_to(&self.usual.clone(), recording, &error).or(Err(error))?;
        partial.into_iter().for_each(|file| file.discard());
        Ok(())
    }

    fn write(&mut self, recording: &[u8]) -> io::Result<()> {
        let open = match (self.open.take().filter(|open| open.is_in_place()), &mut self.chosen) {
            (Some(open), _) => open,
            (None, None) => create_with_folder(&*self.disk, &self.usual)?,
            (None, Some(Destination { path, replaces: false, .. })) => self.disk.create(path)?,
            (None, Some(Destination { path, replaces, .. })) => {
                let open = self.disk.create_in_place_of(path, recording)?;
                // From now on, whatever else comes to have that name is not ours to replace.
                *replaces = false;
                open
            }
        };
        self.path = open.path().to_owned();
        self.open.insert(open).catch_up(recording)
    }

    /// Changes to a new file, but only once that has everything, and returns the old one.
    fn move_to(
        &mut self,
        path: &Path,
        recording: &[u8],
        why: &io::Error,
    ) -> io::Result<Option<Box<dyn OpenFile>>> {
        let new = write_new_file(&*self.disk, path, recording)?;
        let (failure, to) = (Problem::writing(&self.path, why), shown(new.path()));
        self.messages.warn(format!("{failure}; the game went to {to} instead"));
        (self.chosen, self.path) = (None, new.path().to_owned());
        Ok(self.open.replace(new))
    }
}

fn create_with_folder(disk: &dyn Disk, path: &Path) -> io::Result<Box<dyn OpenFile>> {
    disk.make_folder(path.parent().unwrap_or(Path::new(".")))?;
    disk.create(path)
}

/// Writes all of the bytes under this name or a free one like it, or else leaves no file.
pub(super) fn write_new_file(
    disk: &dyn Disk,
    path: &Path,
    bytes: &[u8],
) -> io::Result<Box<dyn OpenFile>> {
    let mut file = create_with_folder(disk, path)?;
    match file.catch_up(bytes) {
        Ok(()) => Ok(file),
        Err(error) => {
            file.discard();
            Err(error)
        }
    }
}
