//! From the words that were typed to a command.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, FromArgMatches};

use super::cli::Cli;
use super::help::grammar;
use super::paths::{is_game, is_pasted_text};
use crate::text::printable;

/// Prints help, or a usage error, and exits if there is no command to run.
pub(super) fn parse() -> Cli {
    // Windows leaves `*.script` for each program to expand.
    let mut words: Vec<OsString> = wild::args_os().collect();
    if let Some(n) = (1..words.len()).find(|&n| words[n] != "--terminal")
        && names_a_game(&words[n])
    {
        words.insert(n, "replay".into());
    }
    let parsed = grammar().try_get_matches_from(&words).and_then(|it| Cli::from_arg_matches(&it));
    parsed.unwrap_or_else(|error| {
        // An error quotes the words, so it is made again from words that are safe to print.
        let safe = words.iter().map(|word| printable(&word.to_string_lossy()));
        grammar().try_get_matches_from(safe).err().unwrap_or(error).exit()
    })
}

/// Returns whether the first word is a game, as when a file manager opens one with this program.
fn names_a_game(word: &OsString) -> bool {
    let (path, is_command) =
        (Path::new(word), word == "help" || Cli::command().find_subcommand(word).is_some());
    !is_command
        && !word.as_encoded_bytes().starts_with(b"-")
        && (is_game(path) || is_pasted_text(path) || path.is_file())
}
