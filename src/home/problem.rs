//! Something that went wrong, in words for the user. It ends a command with status 2.

use std::fmt;
use std::io;
use std::path::Path;

use crate::error::{Error, Place};
use crate::formats::imports;
use crate::text::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    message: String,
    /// The line of a script that is at fault, from 1.
    pub line: Option<u32>,
}

pub(crate) type Result<T> = std::result::Result<T, Problem>;

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Returns a path as it may be shown in a terminal. Every version of the share code starts with an `A`.
pub(crate) fn shown(path: &Path) -> String {
    match path.to_string_lossy() {
        _ if is_standard_stream(path) => "<stdin>".into(),
        text if text.contains("blocktape:A") => "<share code>".into(),
        text if text.len() > 100 && imports::is_a_jstris_code(text.as_bytes()) => {
            "<Jstris code>".into()
        }
        text => printable(&text),
    }
}

/// Says what went wrong, without the error number.
pub(crate) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

impl Problem {
    pub fn new(message: impl AsRef<str>) -> Self {
        Self { message: printable(message.as_ref()), line: None }
    }

    pub fn at(path: &Path, message: impl fmt::Display) -> Self {
        Self::new(format!("{}: {message}", shown(path)))
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::at(path, format!("cannot read it: {}", cause(error)))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::at(path, format!("cannot write it: {}", cause(error)))
    }

    pub fn in_game_file(path: &Path, error: &Error) -> Self {
        let name = shown(path);
        match error.place {
            Place::Text { line, column } => Self {
                line: Some(line),
                ..Self::new(format!("{name}:{line}:{column}: {}", error.message))
            },
            Place::Byte { salvageable: true, .. } => {
                let file =
                    if is_standard_stream(path) { "-".into() } else { format!("\"{name}\"") };
                let fix = format!("blocktape convert --salvage {file} intact.replay");
                Self::at(path, format!("{error}; to save the intact part, run: {fix}"))
            }
            Place::WholeFile | Place::Byte { .. } => Self::at(path, error),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
