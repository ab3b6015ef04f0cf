//! The golden games on disk.

use std::fs;
use std::path::{Path, PathBuf};

use blocktape::Replay;

use crate::reference::script::Script;

pub const FOLDER: &str = "replays";

pub struct Golden {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// As the reference engine reads it; `None` for a recording, or a script that it cannot read.
    pub script: Option<Script>,
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into_owned()
}

pub fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| !name(path).starts_with('.')).collect();
    paths.sort();
    paths
}

/// Those in `replays` and in its folders, the released files aside.
pub fn all() -> Vec<Golden> {
    let (folders, mut files): (Vec<_>, Vec<_>) =
        entries(FOLDER).into_iter().partition(|it| it.is_dir());
    files.extend(folders.iter().filter(|folder| name(folder) != "released").flat_map(entries));
    files.into_iter().map(Golden::read).collect()
}

impl Golden {
    pub fn read(path: PathBuf) -> Self {
        let bytes = fs::read(&path).unwrap();
        let script = str::from_utf8(&bytes).ok().and_then(Script::read);
        Self { path, bytes, script }
    }

    pub fn replay(&self) -> Replay {
        Replay::load(self.bytes.as_slice()).unwrap_or_else(|error| panic!("{self}: {error}"))
    }

    pub fn is_in(&self, folder: &str) -> bool {
        self.path.parent().is_some_and(|parent| parent.ends_with(folder))
    }
}

impl std::fmt::Display for Golden {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.display().fmt(f)
    }
}
