//! `blocktape share`

use std::path::Path;

use super::position;
use crate::app::export::share_code;
use crate::app::output;
use crate::app::problem::{Problem, Result};

pub(super) fn run(file: &Path) -> Result<()> {
    let code = share_code(&position::load(file)?).map_err(|why| Problem::at(file, why))?;
    output::print(code + "\n")
}
