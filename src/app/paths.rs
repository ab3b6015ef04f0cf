//! What can be told from a path.

use std::path::Path;

use crate::formats::share;
use crate::text::printable;

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A code may stand wherever a game's path does, unless a file has that name.
pub(crate) fn is_share_code(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    text.contains(&b':') && share::has_a_code(text) && !exists(path)
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// A link counts even if it leads nowhere: it is somebody's, and not ours to replace.
pub(crate) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(crate) fn is_game(path: &Path) -> bool {
    has_extension(path, "replay") || has_extension(path, "script")
}

/// Editors' lock files, `._` copies from macOS, `.git` and the like.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A path as it may be shown in a terminal.
pub(crate) fn shown(path: &Path) -> String {
    if is_standard_stream(path) {
        "<stdin>".into()
    } else if is_share_code(path) {
        "<share code>".into()
    } else {
        printable(&path.to_string_lossy())
    }
}
