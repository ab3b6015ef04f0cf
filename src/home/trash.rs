//! `trash/`: deleted files, in a folder for each deletion that is named by its time.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dates::{self, SECONDS_A_DAY};
use super::disk::Disk;
use super::problem::{Problem, Result, cause};

pub(crate) const KEPT_DAYS: u64 = 30;
/// The folder of a deletion of puzzles has this after its time.
const PUZZLES_SUFFIX: &str = "_puzzles";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Deleted {
    Games,
    Puzzles,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Deletion {
    time: u64,
    what: Deleted,
    folder: PathBuf,
}

pub(crate) struct Trash {
    disk: Arc<dyn Disk>,
    folder: PathBuf,
    /// The oldest comes first. The list is in a cell because any write may erase a deletion.
    deletions: RefCell<Vec<Deletion>>,
}

impl Trash {
    pub(super) fn open(disk: Arc<dyn Disk>, folder: PathBuf) -> Self {
        let trash = Self { disk, folder, deletions: RefCell::default() };
        trash.reload();
        trash
    }

    pub fn has(&self, what: Deleted) -> bool {
        self.deletions.borrow().iter().any(|deletion| deletion.what == what)
    }

    pub fn is_empty(&self) -> bool {
        self.deletions.borrow().is_empty()
    }

    /// Erases everything in the trash, and returns how many files that was.
    pub fn empty(&self) -> Result<usize> {
        let counts: Vec<_> = self.listed().iter().map(|deletion| self.erase(deletion)).collect();
        counts.into_iter().sum()
    }

    /// Erases the deletions that are over [`KEPT_DAYS`] old.
    pub fn remove_expired(&self, now: u64) {
        for deletion in self.listed().iter().filter(|it| it.time + KEPT_DAYS * SECONDS_A_DAY < now)
        {
            // Whatever cannot be erased stays until the next time.
            let _ = self.erase(deletion);
        }
    }

    /// Erases the oldest deletion that has any files, and says whether there was one.
    pub(super) fn erase_oldest(&self) -> bool {
        self.listed().iter().any(|deletion| self.erase(deletion).is_ok_and(|files| files > 0))
    }

    /// Moves files to the trash in order, and stops at the first that cannot be moved.
    pub(super) fn add(&self, what: Deleted, files: &[PathBuf], now: u64) -> Result<()> {
        let suffix = if what == Deleted::Puzzles { PUZZLES_SUFFIX } else { "" };
        let folder = self.folder.join(dates::for_file_name(now) + suffix);
        for file in files {
            if let Err(error) = self.move_into(&folder, file) {
                // The folder goes only if it is empty.
                let _ = self.disk.remove(&folder);
                return Err(Problem::at(file, format!("cannot delete it: {}", cause(&error))));
            }
        }
        let deletion = Deletion { time: now, what, folder };
        if !self.deletions.borrow().contains(&deletion) {
            self.deletions.borrow_mut().push(deletion);
        }
        Ok(())
    }

    /// Moves the files of the latest such deletion into a folder, and returns how many there were.
    pub(super) fn take_latest(&self, what: Deleted, to: &Path) -> Result<usize> {
        for deletion in self.listed().iter().rev().filter(|deletion| deletion.what == what) {
            let bring_back = |file: &Path| {
                self.move_into(to, file).map_err(|error| Problem::writing(to, &error))
            };
            if let count @ 1.. = self.drain(deletion, bring_back)? {
                return Ok(count);
            }
        }
        Ok(0)
    }

    pub(super) fn reload(&self) {
        let deletion = |name: &str| {
            let what =
                if name.ends_with(PUZZLES_SUFFIX) { Deleted::Puzzles } else { Deleted::Games };
            Some(Deletion {
                time: dates::from_file_name(name)?,
                what,
                folder: self.folder.join(name),
            })
        };
        let names = self.disk.names(&self.folder).unwrap_or_default();
        let mut all: Vec<_> = names.iter().filter_map(|name| deletion(name.to_str()?)).collect();
        all.sort();
        self.deletions.replace(all);
    }

    /// Returns the deletions as the disk has them now.
    fn listed(&self) -> Vec<Deletion> {
        self.reload();
        self.deletions.borrow().clone()
    }

    fn move_into(&self, folder: &Path, file: &Path) -> std::io::Result<()> {
        self.disk.make_folder(folder)?;
        self.disk.move_file(file, &folder.join(file.file_name().unwrap_or_default())).map(drop)
    }

    fn erase(&self, deletion: &Deletion) -> Result<usize> {
        self.drain(deletion, |file| {
            let erased = self.disk.remove(file);
            erased.map_err(|error| Problem::at(file, format!("cannot erase it: {}", cause(&error))))
        })
    }

    /// Calls `take` to remove each of a deletion's files, and returns how many there were.
    fn drain(&self, deletion: &Deletion, take: impl Fn(&Path) -> Result<()>) -> Result<usize> {
        let folder = &deletion.folder;
        let names = self.disk.names(folder).map_err(|error| Problem::reading(folder, &error))?;
        names.iter().try_for_each(|name| take(&folder.join(name)))?;
        // An empty folder that stays behind does no harm.
        let _ = self.disk.remove(folder);
        self.deletions.borrow_mut().retain(|other| other != deletion);
        Ok(names.len())
    }
}
