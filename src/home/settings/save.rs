//! `settings.toml` on disk.

use std::path::Path;

use super::edit::{edit, template};
use super::parse::{MAX_BYTES, Parsed, parse};
use super::values::Settings;
use crate::app::files;
use crate::app::paths::shown;
use crate::home::folders::lock_for_update;
use crate::home::problem::{Problem, Result};

const MAX_WARNINGS: usize = 10;

/// Whatever cannot be read keeps its default, with a warning. A missing file is written, to edit.
pub(crate) fn load(path: &Path) -> (Settings, Vec<Problem>) {
    if !path.exists() {
        // In a read-only home the defaults serve just as well without a file.
        let _ = save(path, &Settings::default(), &Settings::default());
        return (Settings::default(), Vec::new());
    }
    let Parsed { settings, mistakes, .. } = match files::read(path) {
        Ok(bytes) => parse(&bytes),
        Err(problem) => return (Settings::default(), vec![problem]),
    };
    let warning = |(line, message): (Option<usize>, String)| match line {
        Some(line) => Problem::new(format!("{}:{line}: {message}", shown(path))),
        None => Problem::at(path, format!("{message}; using the defaults")),
    };
    (settings, mistakes.into_iter().take(MAX_WARNINGS).map(warning).collect())
}

/// Changes only the values in which `new` differs from `old`.
pub(crate) fn save(path: &Path, old: &Settings, new: &Settings) -> Result<()> {
    let _lock = lock_for_update(path)?;
    let file = if path.exists() { files::read(path)? } else { Vec::new() };
    let too_large = || Problem::at(path, "not changed, because of the size limit of 64 KiB");
    if file.len() > MAX_BYTES {
        return Err(too_large());
    }
    let edited =
        if file.trim_ascii().is_empty() { template(new).into() } else { edit(&file, old, new) };
    if edited.len() > MAX_BYTES {
        return Err(too_large());
    }
    files::write(path, true, &edited)
}
