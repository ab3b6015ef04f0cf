//! The text of `--tbp`, as a program and its arguments.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::home::problem::cause;

const SHELL_OPERATORS: [char; 5] = ['|', '&', ';', '<', '>'];

/// It is split as a shell would split it, but no shell runs it.
pub(super) fn parse(text: &str) -> Result<Command, &'static str> {
    // Windows's paths have backslashes, which are no escapes there.
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
    // With spaces around it, an operator becomes a word of its own unless it is quoted.
    let spaced = shlex::split(&text.replace(SHELL_OPERATORS, " | "));
    if spaced.is_some_and(|words| words.iter().any(|word| word == "|")) {
        return Err("no shell runs it, so for | & ; < or > write it as \"sh -c '...'\"");
    }
    let mut words =
        shlex::split(&text).ok_or("a quote is left open")?.into_iter().map(with_the_home);
    let mut command = Command::new(words.next().ok_or("it names no program")?);
    command.args(words);
    Ok(command)
}

fn with_the_home(word: String) -> PathBuf {
    match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => word.into(),
    }
}

pub(super) fn why_it_did_not_start(command: &Command, error: &io::Error) -> String {
    let program = Path::new(command.get_program());
    if error.kind() == ErrorKind::NotFound && program.iter().count() == 1 && program.is_file() {
        format!("it is not on the PATH; for the one in this folder, write ./{}", program.display())
    } else {
        format!("cannot run it: {}", cause(error))
    }
}
