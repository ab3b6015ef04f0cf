//! `blocktape share`

use super::position;
use crate::app::{cli, output};
use crate::formats::share;
use crate::home::problem::{Problem, Result};
use crate::text::printable;

pub(super) fn run(args: &cli::Share) -> Result<()> {
    let game = position::load_as(&args.file, &args.side)?;
    let game = if args.side.player.is_some() { game.side() } else { game };
    let code = if args.names { share::write_with_names(&game) } else { share::write(&game) };
    let code = code.map_err(|error| Problem::at(&args.file, error))?;
    let line = match &args.link {
        Some(page) => share::link(&printable(page), &code),
        None => code,
    };
    output::print(line + "\n")
}
