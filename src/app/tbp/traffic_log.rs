//! `--log`: every line that goes to a bot or comes from it.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::app::paths::is_standard_stream;
use crate::app::{files, output};
use crate::home::problem::{Problem, Result, cause};
use crate::text::printable;

#[derive(Clone, Copy)]
pub(super) enum Pipe {
    ToBot,
    FromBot,
    StandardError,
}

/// Every clone writes to the same file. The default has none, and writes nothing.
#[derive(Clone, Default)]
pub(crate) struct TrafficLog {
    /// It comes with the time at which it was made.
    file: Arc<Mutex<Option<(File, Instant)>>>,
    /// It tells apart the bots of a duel, which play at once.
    label: String,
}

impl TrafficLog {
    pub fn create(path: Option<&Path>, force: bool) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        if is_standard_stream(path) {
            return Err(Problem::new("--log needs the name of a file"));
        }
        files::refuse_to_overwrite(path, force)?;
        // It is written as it goes, so that it can be followed while a bot hangs.
        let file = File::create(path).map_err(|error| Problem::writing(path, &error))?;
        Ok(Self { file: Arc::new(Mutex::new(Some((file, Instant::now())))), label: String::new() })
    }

    pub fn labelled(&self, label: &str) -> Self {
        Self { label: format!("{label} "), ..self.clone() }
    }

    pub(super) fn add(&self, pipe: Pipe, line: &[u8]) {
        let mut slot = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((file, start)) = slot.as_mut() else { return };
        let sign = match pipe {
            Pipe::ToBot => '>',
            Pipe::FromBot => '<',
            Pipe::StandardError => '!',
        };
        let (seconds, text) =
            (start.elapsed().as_secs_f64(), printable(String::from_utf8_lossy(line).trim_end()));
        if let Err(error) =
            file.write_all(format!("{seconds:.3} {}{sign} {text}\n", self.label).as_bytes())
        {
            output::warn(format_args!("the log stops here: {}", cause(&error)));
            *slot = None;
        }
    }
}
