//! `blocktape share`

use std::path::Path;

use super::position;

use crate::app::output;
use crate::formats::share;
use crate::home::problem::{Problem, Result};

pub(super) fn run(file: &Path) -> Result<()> {
    let code = share::write(&position::load(file)?).map_err(|why| Problem::at(file, why))?;
    output::print(code + "\n")
}
