//! `blocktape diff`

use super::Verdict;
use crate::app::problem::{Problem, Result, shown};
use crate::app::{cli, files, output};
use crate::replay::diff::diff;

pub(super) fn run(cli::Diff { a, b }: &cli::Diff) -> Result<Verdict> {
    if files::is_standard_stream(a) && files::is_standard_stream(b) {
        return Err(Problem::new("only one of the two games can be standard input"));
    }
    let Some(difference) = diff(&files::load(a)?, &files::load(b)?) else {
        output::print("the games are the same\n")?;
        return Ok(Verdict::Fine);
    };
    output::print(difference.report([&shown(a), &shown(b)], output::wants_colour()))?;
    Ok(Verdict::Failed)
}
