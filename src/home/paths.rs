//! Where things are kept in a home, and what can be told from a file's name.

use std::path::{Path, PathBuf};

use super::problem::shown;

#[derive(Clone, Debug)]
pub(crate) struct Paths {
    pub folder: PathBuf,
    pub settings: PathBuf,
    pub replays: PathBuf,
    pub exports: PathBuf,
    /// Where games wait while `replays` cannot take them.
    pub spare_folder: PathBuf,
}

impl Paths {
    pub fn new(folder: &Path, settings_folder: &Path, spare_folder: PathBuf) -> Self {
        let (settings, replays) = (settings_folder.join("settings.toml"), folder.join("replays"));
        Self {
            folder: folder.to_owned(),
            settings,
            replays,
            exports: folder.join("exports"),
            spare_folder,
        }
    }

    /// Returns the path of one of the home's other files or folders.
    pub fn of(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The screen is narrow, so the home's own folders are left out of a message.
    pub fn shortened(&self, message: &str) -> String {
        let folders =
            [&self.replays, &self.of("puzzles"), &self.folder, &self.settings.with_file_name("")];
        folders.iter().fold(message.to_owned(), |text, it| text.replace(&shown(&it.join("")), ""))
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub(crate) fn is_game(path: &Path) -> bool {
    has_extension(path, "replay") || has_extension(path, "script")
}

/// Hidden files are editors' locks, `._` copies from macOS, `.git` and the like.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Gives the path itself, and then `NAME-2.EXT`, `NAME-3.EXT` and so on.
pub(crate) fn numbered_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = path.extension() {
            name.extend([".".as_ref(), extension]);
        }
        path.with_file_name(name)
    };
    [path.to_owned()].into_iter().chain((2..).map(numbered))
}
