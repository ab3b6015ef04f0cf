//! This machine's file system, as the disk of a home.

mod in_use;
mod location;
mod open_file;
mod syncer;

#[cfg(test)]
pub(crate) use location::home_in;
pub(crate) use location::locate_home;

use std::any::Any;
use std::ffi::OsString;
use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use rayon::prelude::*;

use self::open_file::GrowingFile;
use self::syncer::Syncer;
use super::files::create_beside;
use super::output::ProgressLine;
use super::paths::exists;
use super::replace::replace;
use crate::formats::read_limited;
use crate::home::disk::{Disk, OpenFile, Stamp};

/// A save takes far less time than this. A save that gives up is tried again later.
const LOCK_TIMEOUT: Duration = Duration::from_millis(400);
const LOCK_POLL: Duration = Duration::from_millis(2);

pub(crate) struct FileSystem {
    syncer: Syncer,
}

impl FileSystem {
    pub fn new() -> Self {
        Self { syncer: Syncer::start() }
    }
}

/// The program must not exit while a game is still on its way to the disk.
impl Drop for FileSystem {
    fn drop(&mut self) {
        self.syncer.wait();
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

fn modified(metadata: &Metadata) -> Duration {
    let since_1970 =
        metadata.modified().ok().and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok());
    since_1970.unwrap_or_default()
}

impl Disk for FileSystem {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        match File::open(path) {
            Ok(file) => read_limited(file).map(Some).map_err(|error| {
                io::Error::other(error.message.trim_start_matches("cannot read it: "))
            }),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(_) if exists(path) => Err(broken_link()),
            Err(_) => Ok(None),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        exists(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let file = path.metadata().ok().filter(Metadata::is_file)?;
        Some(Stamp { len: file.len(), modified: modified(&file).as_nanos() as u64 })
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        match fs::read_dir(folder) {
            Ok(entries) => entries.map(|entry| Ok(entry?.file_name())).collect(),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(_) if exists(folder) => Err(broken_link()),
            Err(_) => Ok(Vec::new()),
        }
    }

    /// The version is the folder's time, once the file system's clock has surely moved on from that.
    /// Windows leaves some folders' times alone.
    fn folder_version(&self, folder: &Path) -> Option<u64> {
        let time = modified(&folder.metadata().ok()?);
        let is_coarse = time.subsec_nanos().is_multiple_of(10_000_000);
        let step = Duration::from_millis(if is_coarse { 2000 } else { 20 });
        let has_moved_on = SystemTime::UNIX_EPOCH + time + step < SystemTime::now();
        if cfg!(unix) && has_moved_on { Some(time.as_nanos() as u64) } else { None }
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replace(path, true, |file| file.write_all(bytes))
    }

    fn write_cache(&self, path: &Path, bytes: &[u8]) {
        // Removing the file first means that nothing is written through a link or into a pipe.
        let _ = fs::remove_file(path);
        let _ = fs::write(path, bytes);
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        let (file, path) = create_beside(path, in_use::options())?;
        self.syncer.folder(folder_of(&path).to_owned());
        Ok(Box::new(GrowingFile::new(file, path, 0, self.syncer.clone())))
    }

    fn create_in_place_of(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.replace(path, bytes)?;
        let mut file = in_use::options().open(path)?;
        // A pipe cannot seek, and has no need to.
        let _ = file.seek(SeekFrom::End(0));
        Ok(Box::new(GrowingFile::new(file, path.to_owned(), bytes.len(), self.syncer.clone())))
    }

    fn move_file(&self, from: &Path, to: &Path) -> io::Result<PathBuf> {
        let to = create_beside(to, File::options())?.1;
        let moved = match fs::rename(from, &to) {
            Err(error) if error.kind() == ErrorKind::CrossesDevices => fs::read(from)
                .and_then(|bytes| self.replace(&to, &bytes))
                .and_then(|()| fs::remove_file(from)),
            renamed => renamed,
        };
        moved.inspect_err(|_| _ = fs::remove_file(&to))?;
        Ok(to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.symlink_metadata()?.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(folder_of(path))?;
        // The file itself is replaced on every save, so a lock on it would not hold. Windows refuses
        // to lock a file that is open only for appending.
        let mut options = File::options();
        let lock =
            options.create(true).write(true).truncate(false).open(path.with_file_name(".lock"))?;
        let start = Instant::now();
        // Any other error is a file system with no locks; saving without one beats not saving.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if start.elapsed() > LOCK_TIMEOUT {
                return Err(io::Error::other("another blocktape has it locked"));
            }
            std::thread::sleep(LOCK_POLL);
        }
        Ok(Box::new(lock))
    }

    fn is_open(&self, path: &Path) -> bool {
        in_use::is_being_played(path)
    }

    fn for_each_file(&self, count: usize, look: &(dyn Fn(usize) + Sync)) {
        if count == 0 {
            // Starting the threads would be all of the cost.
            return;
        }
        let progress = ProgressLine::new(Some(count as u64), "recordings read");
        (0..count).into_par_iter().for_each(|n| {
            look(n);
            progress.advance(1);
        });
    }
}

fn broken_link() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "it is a link to something that is missing")
}
