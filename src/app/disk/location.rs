//! Where the home is on this machine.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::home::Paths;

pub(crate) fn locate_home() -> Paths {
    let chosen = std::env::var_os("BLOCKTAPE_HOME").filter(|folder| !folder.is_empty());
    match (chosen, ProjectDirs::from("", "", "blocktape")) {
        (Some(folder), _) => home_in(Path::new(&folder), Path::new(&folder)),
        (None, Some(usual)) => home_in(usual.data_dir(), usual.config_dir()),
        (None, None) => home_in(Path::new(".blocktape"), Path::new(".blocktape")),
    }
}

pub(crate) fn home_in(folder: &Path, settings_folder: &Path) -> Paths {
    let absolute = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let hash = crc32fast::hash(canonical(&absolute).as_os_str().as_encoded_bytes());
    Paths::new(folder, settings_folder, std::env::temp_dir().join(format!("blocktape-{hash:08x}")))
}

/// Returns the same path however the folder is named, even if its last parts do not exist yet.
fn canonical(absolute: &Path) -> PathBuf {
    let through = |ancestor: &Path| {
        Some(ancestor.canonicalize().ok()?.join(absolute.strip_prefix(ancestor).ok()?))
    };
    absolute.ancestors().find_map(through).unwrap_or(absolute.to_owned()).components().collect()
}
