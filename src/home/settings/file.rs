//! `settings.toml` on disk.

use std::io::ErrorKind;
use std::path::Path;

use super::read::read;
use super::values::Settings;
use super::write::{edit, template};
use crate::engine::Seat;
use crate::home::disk::Disk;
use crate::home::problem::{Problem, Result, shown};

const MAX_BYTES: usize = 64 << 10;
const MAX_WARNINGS: usize = 10;

/// A link that leads nowhere yet counts as no file, since that is how dotfiles are often set up.
fn contents(disk: &dyn Disk, path: &Path) -> Result<Option<Vec<u8>>> {
    match disk.read(path) {
        Ok(Some(file)) if file.len() > MAX_BYTES => Err(too_large(path)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => file.map_err(|error| Problem::reading(path, &error)),
    }
}

fn too_large(path: &Path) -> Problem {
    Problem::at(path, "the file is over the size limit of 64 KiB")
}

/// Whatever cannot be read keeps its default, with a warning. A missing file is written, to edit.
pub(crate) fn load(disk: &dyn Disk, path: &Path, seat: Option<Seat>) -> (Settings, Vec<Problem>) {
    let defaults = Settings::default_of(seat);
    let problem = match contents(disk, path) {
        Ok(None) => {
            // In a read-only home the defaults serve just as well without a file.
            let _ = save(disk, path, &defaults, &defaults);
            return (defaults, Vec::new());
        }
        Ok(Some(file)) if file.trim_ascii().is_empty() => Problem::at(path, "the file is empty"),
        Ok(Some(file)) => {
            let (settings, warnings) = read(&file, seat);
            let problem =
                |(line, warning)| Problem::new(format!("{}:{line}: {warning}", shown(path)));
            return (settings, warnings.into_iter().take(MAX_WARNINGS).map(problem).collect());
        }
        Err(problem) => problem,
    };
    (defaults, vec![Problem::new(format!("{problem}; using the defaults"))])
}

/// Changes only the values in which `new` differs from `old`.
pub(crate) fn save(disk: &dyn Disk, path: &Path, old: &Settings, new: &Settings) -> Result<()> {
    let _lock = disk.lock(path).map_err(|error| Problem::writing(path, &error))?;
    let file = contents(disk, path)?.unwrap_or_default();
    let edited =
        if file.trim_ascii().is_empty() { template(new).into() } else { edit(&file, old, new) };
    if edited.len() > MAX_BYTES {
        return Err(too_large(path));
    }
    disk.replace(path, &edited).map_err(|error| Problem::writing(path, &error))
}
