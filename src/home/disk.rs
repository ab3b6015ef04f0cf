//! All that a home needs of the place where it is kept: a file system, or a browser's storage.

use std::any::Any;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A file's length and the time of its last change, which tell when to read it again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub len: u64,
    /// The time counts nanoseconds since 1970.
    pub modified: u64,
}

pub(crate) trait Disk: Send + Sync {
    /// Returns `None` only if nothing has that name. A link that leads nowhere is an error.
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>>;

    fn exists(&self, path: &Path) -> bool;

    /// Returns `None` unless the path leads to an ordinary file.
    fn stamp(&self, path: &Path) -> Option<Stamp>;

    /// Lists the names in a folder. A folder that is not there has none.
    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// Returns a number that is sure to change when a name comes to the folder or goes.
    fn folder_version(&self, _folder: &Path) -> Option<u64> {
        None
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    /// Writes a file whole or not at all, and waits until it is safe from a power cut.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes a file that can be made again, so a failure or a torn write does no harm.
    fn write_cache(&self, path: &Path, bytes: &[u8]) {
        let _ = self.replace(path, bytes);
    }

    /// Creates an empty file. If the name is taken, it gets the first free one of `NAME-2.EXT`,
    /// `NAME-3.EXT` and so on.
    fn create(&self, path: &Path) -> io::Result<Box<dyn OpenFile>>;

    /// Replaces a file with these bytes, and keeps it open for more.
    fn create_in_place_of(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>>;

    /// Moves a file to this name, or to a free one as [`create`](Self::create) does, and says which.
    fn move_file(&self, from: &Path, to: &Path) -> io::Result<PathBuf>;

    /// Removes a file, or a folder that is empty.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Keeps other running copies from changing this file until the result is dropped.
    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>>;

    /// Says whether any running copy has the file as an [`OpenFile`].
    fn is_open(&self, path: &Path) -> bool;

    /// Calls `look` with each number below `count`, on several threads if there are any. Each call
    /// looks at one file, and a long run may show its progress.
    fn for_each_file(&self, count: usize, look: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(look);
    }
}

/// A file that grows while others may read it.
pub(crate) trait OpenFile {
    fn path(&self) -> &Path;

    /// Says whether the path still leads to this very file, with all that was written and no more.
    fn is_in_place(&self) -> bool;

    /// Adds whatever the file still lacks of these bytes.
    fn catch_up(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Takes back whatever was written after this many bytes.
    fn truncate(&mut self, len: usize) -> io::Result<()>;

    /// Starts making the file safe from a power cut, without waiting.
    fn sync(&self);

    fn discard(self: Box<Self>);
}
