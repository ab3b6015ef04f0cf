//! What can be told from a path on the command line.

use std::path::Path;

use crate::formats::{imports, share};
pub(crate) use crate::home::paths::{has_extension, is_game, is_hidden};
pub(crate) use crate::home::problem::{is_standard_stream, shown};

/// A code may stand wherever a game's path does, unless a file has that name.
pub(crate) fn is_share_code(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    let is_ours = text.contains(&b':') && share::has_a_code(text);
    (is_ours || imports::is_a_jstris_code(text)) && !exists(path)
}

/// A link counts even if it leads nowhere: it is somebody's, and not ours to replace.
pub(crate) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
