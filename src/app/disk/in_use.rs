//! How one running copy tells another that a recording is still being played. Readers are not kept out.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;

/// Windows's locks would keep readers out too, so there the file is opened to share all but writing.
pub(super) fn options() -> OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(windows)]
    {
        const SHARE_READ_AND_DELETE: u32 = 1 | 4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_DELETE);
    }
    options
}

/// Some network file systems have no locks; recording without one beats not recording.
pub(super) fn mark(file: &File, is_in_use: bool) {
    match is_in_use {
        _ if cfg!(windows) => {}
        true => _ = file.try_lock(),
        false => _ = file.unlock(),
    }
}

pub(super) fn is_being_played(path: &Path) -> bool {
    if cfg!(windows) {
        const SHARING_VIOLATION: i32 = 32;
        let opened = File::options().write(true).open(path);
        return opened.is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION));
    }
    File::open(path).is_ok_and(|it| matches!(it.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
