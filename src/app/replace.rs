//! Replacing a file whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;
use tempfile::NamedTempFile;

use super::signals;

const PREFIX: &str = ".blocktape-";
const RANDOM_LEN: usize = 6;
/// Linux follows this many links in a row.
const MOST_LINKS: usize = 40;

static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Fills a temporary file beside `path`, which then takes its place.
pub(crate) fn replace(
    path: &Path,
    force: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill_file = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered).and_then(|()| buffered.flush())
    };
    let Some((target, temporary)) = prepare(path)? else { return fill_file(&open_stream(path)?) };
    fill_file(temporary.as_file())?;
    if let Ok(old) = path.metadata() {
        keep_owner(temporary.as_file(), &old);
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    if force { temporary.persist(&target) } else { temporary.persist_noclobber(&target) }?;
    Ok(())
}

/// Finds the file to replace, and makes a temporary one beside it. A device, a pipe or another
/// program's open file must stay what it is, so for those it gives `None`.
pub(super) fn prepare(path: &Path) -> io::Result<Option<(PathBuf, NamedTempFile)>> {
    let old = path.metadata().ok();
    let target = match follow_links(path) {
        _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(io::Error::other("this is a folder; name a file in it"));
        }
        Some(target) if old.as_ref().is_none_or(Metadata::is_file) => target,
        _ => return Ok(None),
    };
    if old.is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    // From here a signal must not kill, or it would leave the temporary file behind.
    signals::defer();
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let temporary = new_temporary(folder.unwrap_or(Path::new(".")))?;
    Ok(Some((target, temporary)))
}

/// Where the links lead, even if nothing is there yet; `None` if they lead to an open descriptor.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(Path::new(""));
        if folder
            .canonicalize()
            .is_ok_and(|it| it.starts_with("/proc") || it == Path::new("/dev/fd"))
        {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Some(path),
        }
    }
    None
}

/// Standard output and error are shared rather than opened again, so that nothing is overwritten.
fn open_stream(path: &Path) -> io::Result<File> {
    let opened = Handle::from_file(File::options().append(true).open(path)?)?;
    let ours = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|it| *it == opened);
    ours.as_ref().unwrap_or(&opened).as_file().try_clone()
}

/// Only root may give a file away, and for anyone else it is already as near as it can be.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

/// It is locked while in use, which tells it from one that a killed process left.
fn new_temporary(folder: &Path) -> io::Result<NamedTempFile> {
    if TIDIED.lock().is_ok_and(|mut tidied| tidied.insert(folder.to_owned())) {
        tidy(folder);
    }
    loop {
        let mut builder = tempfile::Builder::new();
        let temporary = builder
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LEN)
            .make_in(folder, |path| File::create_new(path))?;
        let _ = temporary.as_file().lock();
        // Another process may have tidied it away just before the lock.
        if temporary.path().exists() {
            return Ok(temporary);
        }
    }
}

fn tidy(folder: &Path) {
    let is_ours = |name: &str| {
        let random = name.strip_prefix(PREFIX).unwrap_or_default();
        random.len() == RANDOM_LEN && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_ours)
            && entry.file_type().is_ok_and(|it| it.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // If it stays, it is only litter.
            let _ = fs::remove_file(entry.path());
        }
    }
}
