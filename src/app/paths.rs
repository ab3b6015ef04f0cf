//! What can be told from a path on the command line.

use std::path::Path;

use crate::formats::{imports, share};
pub(crate) use crate::home::paths::{has_extension, is_game, is_hidden};
pub(crate) use crate::home::problem::{is_standard_stream, shown};

/// Returns whether the argument is a code or a replay's address, which may stand wherever a game's
/// path does. A file of that name comes first.
pub(crate) fn is_pasted_text(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    let is_ours = text.contains(&b':') && share::has_a_code(text);
    let is_an_address = imports::explain_an_address(text).is_some();
    (is_ours || is_an_address || imports::is_a_jstris_code(text)) && !exists(path)
}

/// A link counts even if it leads nowhere: it is somebody's, and not ours to replace.
pub(crate) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
