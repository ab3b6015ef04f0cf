//! `blocktape share`

use std::path::Path;

use super::position;
use crate::app::output;
use crate::app::problem::{Problem, Result};
use crate::formats::share;

pub(super) fn run(file: &Path) -> Result<()> {
    let replay = position::load(file)?;
    // A code gets a new check, which would vouch for a game that was never played.
    if !replay.matches_its_digests() {
        let advice = "it diverges, so it is not shared; `convert --plain` gives its moves alone";
        return Err(Problem::at(file, advice));
    }
    let code = share::write(&replay).map_err(|error| Problem::in_game_file(file, &error))?;
    output::print(code + "\n")
}
