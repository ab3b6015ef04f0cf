//! Why a file could not be read.

use std::fmt;

/// A file that is not a readable game. It displays the place, the cause and the likely fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) place: Place,
    pub(crate) message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    WholeFile,
    /// Both count from 1.
    Text {
        line: u32,
        column: usize,
    },
    /// `salvageable` if a game is intact up to there.
    Byte {
        offset: usize,
        salvageable: bool,
    },
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { place: Place::WholeFile, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::WholeFile => {}
            Place::Text { line, column } => write!(f, "line {line}, column {column}: ")?,
            Place::Byte { offset, .. } => write!(f, "damaged at byte {offset}: ")?,
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
