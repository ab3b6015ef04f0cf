//! `blocktape export`

use super::position;
use crate::app::cli;
use crate::app::export::{write_gif, write_png};
use crate::app::files;
use crate::app::paths::has_extension;
use crate::app::problem::{Problem, Result};

pub(super) fn run(args: &cli::Export) -> Result<()> {
    let animated = has_extension(&args.out, "gif");
    if !animated && !has_extension(&args.out, "png") {
        return Err(Problem::at(&args.out, "the name must end in .png or .gif"));
    } else if animated && args.when.is_given() {
        return Err(Problem::new("--at and --piece are for a PNG; give a GIF --start and --end"));
    } else if !animated && args.start.or(args.end).is_some() {
        return Err(Problem::new("--start and --end are for a GIF; give a PNG --at"));
    }
    files::refuse_to_overwrite(&args.out, args.force)?;

    let replay = position::load(&args.file)?;
    let last = if animated {
        replay.moment(position::tick_within(&replay, args.end))
    } else {
        position::moment(&replay, &args.when)
    };
    let game = replay.game_at(last);
    let (start, end, scale) = (args.start.unwrap_or(0), game.tick(), usize::from(args.scale));
    if start > end {
        let limit = if args.end == Some(end) { "--end" } else { "the last tick," };
        return Err(Problem::new(format!("--start {start} is after {limit} {end}")));
    }
    files::write_with(&args.out, args.force, |file| {
        if animated {
            write_gif(file, &replay, start..=end, scale)
        } else {
            write_png(file, &game, scale)
        }
    })
}
