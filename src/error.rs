//! Why a game could not be read or set up.

use std::fmt;

/// A file that is not a readable game, or a setup that the rules do not allow. It displays the
/// place, the cause and the likely fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    tick: Option<u32>,
    pub(crate) place: Place,
    pub(crate) message: String,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source could not be read at all.
    Unreadable,
    /// The file has no bytes, or stops before its game begins.
    Empty,
    /// A word, a value or a setup is not allowed.
    Invalid,
    /// A script's `column` cannot be reached.
    Blocked,
    /// A recording is not as it was written.
    Damaged,
    /// It needs a later release of blocktape.
    Newer,
    /// A recording, or a file of any kind, is over a limit.
    TooLarge,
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
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, tick: None, place: Place::WholeFile, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn blocked(tick: u32, message: String) -> Self {
        Self { tick: Some(tick), ..Self::new(ErrorKind::Blocked, message) }
    }

    /// With these words before its message.
    pub(crate) fn after(self, words: &str) -> Self {
        Self { message: format!("{words}{}", self.message), ..self }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The tick at which a step was blocked. Other errors come before any play.
    pub fn tick(&self) -> Option<u32> {
        self.tick
    }

    /// The line of a script that is at fault, from 1.
    pub fn line(&self) -> Option<u32> {
        match self.place {
            Place::Text { line, .. } => Some(line),
            _ => None,
        }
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
