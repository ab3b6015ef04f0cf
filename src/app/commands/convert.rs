//! `blocktape convert`

use std::path::Path;

use super::position;
use crate::app::files;
use crate::app::paths::{has_extension, is_standard_stream, shown};
use crate::app::{cli, output};
use crate::formats::{recording, script};
use crate::home::problem::{Problem, Result};
use crate::replay::Replay;

pub(super) fn run(args: &cli::Convert) -> Result<()> {
    let to_recording = has_extension(&args.out, "replay");
    if !(to_recording || has_extension(&args.out, "script") || is_standard_stream(&args.out)) {
        return Err(Problem::at(&args.out, "the name must end in .replay or .script"));
    }
    files::refuse_to_overwrite(&args.out, args.force)?;
    let mut replay = if args.salvage {
        salvage(&position::locate(&args.input))
    } else {
        position::load(&args.input, args.side.round)
    }?;
    if args.side.player.is_some() {
        replay = position::as_chosen(replay, &args.input, &args.side)?.side();
    }
    if args.when.is_given() {
        replay = replay.checked_until(position::moment(&replay, &args.when));
    }
    if args.plain {
        replay = replay.plain();
    }
    let bytes = match (to_recording, args.plain) {
        (true, _) => replay.to_recording(),
        (false, false) => replay.to_script().into(),
        (false, true) => script::write(&replay, &[]).into(),
    };
    files::write_game(&args.out, args.force, &bytes)
}

fn salvage(path: &Path) -> Result<Replay> {
    let bytes = files::read(path)?;
    if !recording::is_recording(&bytes) {
        return files::parse(path, &bytes);
    }
    let (replay, damage) =
        recording::salvage(&bytes).map_err(|error| Problem::in_game_file(path, &error))?;
    if let Some(damage) = damage {
        let (name, tick) = (shown(path), replay.end().tick);
        output::warn(format_args!("{name}: {damage}; keeping the game up to tick {tick}"));
    }
    files::warn_of_faults(path, &replay);
    Ok(replay)
}
