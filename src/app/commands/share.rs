//! `blocktape share`

use std::path::Path;

use super::position;

use crate::app::{cli, output};
use crate::formats::share;
use crate::home::problem::{Problem, Result};
use crate::text::printable;

pub(super) fn run(file: &Path, page: Option<&str>, side: &cli::Side) -> Result<()> {
    let game = position::load_as(file, side)?;
    let game = if side.player.is_some() { game.side() } else { game };
    let code = share::write(&game).map_err(|why| Problem::at(file, why))?;
    output::print(page.map_or(code.clone(), |page| share::link(&printable(page), &code)) + "\n")
}
