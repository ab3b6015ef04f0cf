//! How one running copy tells another that a recording is still being played. Readers are not kept out.

use std::fs::{File, OpenOptions};
use std::path::Path;

/// Windows's locks would keep readers out too, so there the file is opened to share all but writing.
#[cfg(windows)]
pub(super) fn options() -> OpenOptions {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 1 | 4;
    let mut options = File::options();
    options.write(true).share_mode(SHARE_READ_AND_DELETE);
    options
}

#[cfg(windows)]
pub(super) fn mark(_: &File, _: bool) {}

#[cfg(windows)]
pub(super) fn is_being_played(path: &Path) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    let opened = File::options().write(true).open(path);
    opened.is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION))
}

#[cfg(not(windows))]
pub(super) fn options() -> OpenOptions {
    let mut options = File::options();
    options.write(true);
    options
}

/// Some network file systems have no locks; recording without one beats not recording.
#[cfg(not(windows))]
pub(super) fn mark(file: &File, is_in_use: bool) {
    if is_in_use {
        let _ = file.try_lock();
    } else {
        let _ = file.unlock();
    }
}

#[cfg(not(windows))]
pub(super) fn is_being_played(path: &Path) -> bool {
    let is_locked =
        |file: File| matches!(file.try_lock_shared(), Err(std::fs::TryLockError::WouldBlock));
    File::open(path).is_ok_and(is_locked)
}
