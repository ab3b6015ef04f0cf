//! Reading and writing a [`Replay`] in whichever format.

use std::io::Read;
use std::str::FromStr;

use super::limit::{read_limited, within_limit};
use super::script::Reading;
use super::{imports, recording, script, share};
use crate::error::Error;
use crate::replay::{Recorder, Replay};

/// Reads the first game of a file.
pub(crate) fn read(bytes: &[u8]) -> Result<Reading, Error> {
    within_limit(bytes)?;
    let replay = if recording::is_recording(bytes) {
        recording::read(bytes)?
    } else if let Some(import) = imports::read(bytes) {
        import?.round(1)?
    } else {
        match script::read(bytes) {
            Ok(script) => return Ok(script),
            Err(_) if is_a_message_with_a_code(bytes) => share::read(bytes)?,
            Err(error) => return Err(imports::explain_an_address(bytes).unwrap_or(error)),
        }
    };
    Ok(Reading { replay, warnings: Vec::new(), blocked: None, is_a_script: false })
}

/// A mistyped script may have a code in a comment, and must still get its own error.
pub(super) fn is_a_message_with_a_code(text: &[u8]) -> bool {
    share::has_a_code(text) && !script::only_mentions(text, share::PREFIX.as_bytes())
}

impl Replay {
    /// Reads a recording, a script, a share code, or a replay of TETR.IO's or Jstris's, telling them
    /// apart by content. Of a TETR.IO match it reads the first round, and of several codes the first.
    ///
    /// A cut-off recording loads up to its last whole record, and fails [`verify`](Self::verify).
    ///
    /// # Errors
    ///
    /// If the source cannot be read, is empty, damaged, mistyped or over a limit, or needs a newer
    /// blocktape.
    ///
    /// ```
    /// # use blocktape::Replay;
    /// let file = std::fs::File::open("replays/classic-one-row-scores-40.script")?;
    /// assert_eq!(Replay::load(file)?.last().lines(), 1);
    ///
    /// let error = Replay::load("lefft".as_bytes()).unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1: unknown word `lefft`; did you mean `left`?");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(source: impl Read) -> Result<Self, Error> {
        Self::from_bytes(&read_limited(source)?)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        read(bytes)?.whole()
    }

    /// The bytes of a `.replay` file: this game, its checks, and a check at any lock that has none.
    pub fn to_recording(&self) -> Vec<u8> {
        recording::write(self, &self.completed_checks())
    }

    /// The text of a `.script` file, with the same checks as [`to_recording`](Self::to_recording).
    pub fn to_script(&self) -> String {
        script::write(self, &self.completed_checks())
    }
}

impl Recorder {
    /// Ends the recording, and returns the bytes of its `.replay` file.
    pub fn finish(self) -> Vec<u8> {
        self.into_replay().to_recording()
    }
}

impl FromStr for Replay {
    type Err = Error;

    /// Reads a script.
    fn from_str(script: &str) -> Result<Self, Error> {
        Self::from_bytes(script.as_bytes())
    }
}
