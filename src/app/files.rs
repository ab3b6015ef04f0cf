//! Reading games, and writing files whole or not at all.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output;
use super::paths::{exists, has_extension, is_pasted_text, is_standard_stream, shown};
use super::replace::{prepare, replace};
use crate::error::{Error, ErrorKind};
use crate::formats::{self, Opened, Rounds, read_limited};
use crate::home::paths::numbered_names;
use crate::home::problem::{Problem, Result};
use crate::replay::Replay;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = if is_standard_stream(path) {
        read_limited(io::stdin().lock())
    } else if is_pasted_text(path) {
        Ok(path.as_os_str().as_encoded_bytes().to_vec())
    } else if path.is_dir() {
        return Err(Problem::at(path, "this is a folder; name a file in it"));
    } else {
        read_limited(File::open(path).map_err(|error| Problem::reading(path, &error))?)
    };
    bytes.map_err(|error| Problem::in_game_file(path, &error))
}

pub(crate) fn parse(path: &Path, bytes: &[u8]) -> Result<Replay> {
    Replay::from_bytes(bytes).map_err(|error| Problem::in_game_file(path, &error))
}

/// Loads all the games of a file, and warns if what will be played is not all that was recorded.
pub(crate) fn open(path: &Path) -> Result<Opened> {
    open_bytes(path, &read(path)?)
}

/// Does as [`open`] does, for a file that has been read already.
pub(crate) fn open_bytes(path: &Path, bytes: &[u8]) -> Result<Opened> {
    let opened = formats::open(bytes).map_err(|error| Problem::in_game_file(path, &error))?;
    warn_about(path, &opened);
    Ok(opened)
}

/// Opens a file that was found in a folder. Returns `None` if it holds something other than games.
pub(crate) fn open_if_games(path: &Path) -> Result<Option<Opened>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // A folder of downloads has large files that have nothing to do with games.
    let may_be_passed_over = !formats::is_named_as_a_game(&name);
    let file = File::open(path).map_err(|error| Problem::reading(path, &error))?;
    match read_limited(file).and_then(|bytes| formats::open_if_games(&name, &bytes).transpose()) {
        Ok(opened) => Ok(opened.inspect(|opened| warn_about(path, opened))),
        Err(error) if error.kind() == ErrorKind::TooLarge && may_be_passed_over => {
            output::warn(Problem::at(path, format!("passed over, because {error}")));
            Ok(None)
        }
        Err(error) => Err(Problem::in_game_file(path, &error)),
    }
}

pub(crate) fn print_warnings(path: &Path, warnings: &[Error]) {
    for warning in warnings {
        output::warn(Problem::in_game_file(path, warning));
    }
}

fn warn_about(path: &Path, opened: &Opened) {
    print_warnings(path, &opened.warnings);
    for replay in opened.games.iter().filter_map(|game| game.replay.as_ref().ok()) {
        warn_of_faults(path, replay);
    }
}

/// Loads all the games of a file as the rounds that `--round` counts.
pub(crate) fn load_rounds(path: &Path) -> Result<Rounds> {
    Ok(open(path)?.into())
}

pub(crate) fn warn_of_faults(path: &Path, replay: &Replay) {
    for fault in replay.recording_faults() {
        output::warn(format_args!("{}: {}", shown(path), fault.summary()));
    }
}

/// Refuses early, before any long work; [`write`] checks again without a race.
pub(crate) fn refuse_to_overwrite(path: &Path, force: bool) -> Result<()> {
    if !force && !is_standard_stream(path) && exists(path) {
        Err(already_exists(path))
    } else {
        Ok(())
    }
}

/// Refuses, before any long work, a file that a game could not or should not be written to.
pub(crate) fn check_output_for_a_game(path: &Path, force: bool) -> Result<()> {
    if has_extension(path, "gif") || has_extension(path, "png") {
        let advice = "write a .replay or a .script, and give that to `blocktape export`";
        return Err(Problem::at(path, format!("this writes a game, not a picture; {advice}")));
    }
    check_output(path, force)
}

/// Refuses, before any long work, a file that exists or could not be written.
pub(crate) fn check_output(path: &Path, force: bool) -> Result<()> {
    refuse_to_overwrite(path, force)?;
    if !is_standard_stream(path) {
        prepare(path).map_err(|error| Problem::writing(path, &error))?;
    }
    Ok(())
}

fn already_exists(path: &Path) -> Problem {
    Problem::at(path, "it already exists; pass --force to replace it")
}

/// Returns a script if the name or standard output asks for one, and otherwise a recording.
pub(crate) fn bytes_for(path: &Path, replay: &Replay) -> Vec<u8> {
    let is_a_script = has_extension(path, "script") || is_standard_stream(path);
    if is_a_script { replay.to_script().into_bytes() } else { replay.to_recording() }
}

/// Refuses a file that could not be read back.
pub(crate) fn write_game(path: &Path, force: bool, bytes: &[u8]) -> Result<()> {
    formats::within_limit(bytes)
        .map_err(|error| Problem::at(path, format!("not written, because {error}")))?;
    write(path, force, bytes)
}

pub(crate) fn write(path: &Path, force: bool, bytes: &[u8]) -> Result<()> {
    if is_standard_stream(path) {
        return output::print(bytes);
    }
    write_with(path, force, |file| file.write_all(bytes))
}

pub(crate) fn write_with(
    path: &Path,
    force: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    refuse_to_overwrite(path, force)?;

    replace(path, force, fill).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => already_exists(path),
        _ => Problem::writing(path, &error),
    })
}

/// Creates `path`, or if that name is taken, the first free one of `NAME-2.EXT`, `NAME-3.EXT`…
pub(crate) fn create_beside(path: &Path, mut options: OpenOptions) -> io::Result<(File, PathBuf)> {
    for candidate in numbered_names(path) {
        match options.write(true).create_new(true).open(&candidate) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return Ok((created?, candidate)),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
