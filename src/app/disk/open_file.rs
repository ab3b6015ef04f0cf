//! The file of a game in play.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::in_use;
use super::syncer::Syncer;
use crate::home::disk::OpenFile;

pub(super) struct GrowingFile {
    file: Arc<File>,
    path: PathBuf,
    written: usize,
    syncer: Syncer,
}

impl GrowingFile {
    pub fn new(file: File, path: PathBuf, written: usize, syncer: Syncer) -> Self {
        in_use::mark(&file, true);
        Self { file: Arc::new(file), path, written, syncer }
    }
}

impl OpenFile for GrowingFile {
    fn path(&self) -> &Path {
        &self.path
    }

    fn is_in_place(&self) -> bool {
        let Ok(metadata) = self.file.metadata() else { return false };
        let is_same = || {
            let ours = self.file.try_clone().and_then(Handle::from_file);
            self.path.is_file()
                && ours.is_ok_and(|ours| Handle::from_path(&self.path).is_ok_and(|it| it == ours))
        };
        !metadata.is_file() || (metadata.len() == self.written as u64 && is_same())
    }

    fn catch_up(&mut self, bytes: &[u8]) -> io::Result<()> {
        while self.written < bytes.len() {
            match (&*self.file).write(&bytes[self.written..]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.written += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn truncate(&mut self, len: usize) -> io::Result<()> {
        if len < self.written {
            self.file.set_len(len as u64)?;
            (&*self.file).seek(SeekFrom::Start(len as u64))?;
            self.written = len;
        }
        Ok(())
    }

    fn sync(&self) {
        self.syncer.file(Arc::clone(&self.file));
    }

    /// A link, a device or a pipe is somebody's, and stays.
    fn discard(self: Box<Self>) {
        if self.path.symlink_metadata().is_ok_and(|found| found.is_file()) {
            // If it cannot be removed, it is only a cut-off recording.
            let _ = fs::remove_file(&self.path);
        }
    }
}

impl Drop for GrowingFile {
    fn drop(&mut self) {
        // The thread that syncs may keep the file open a little longer.
        in_use::mark(&self.file, false);
    }
}
