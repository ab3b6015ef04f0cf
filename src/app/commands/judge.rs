//! Asking another program about a candidate of `shrink`.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::app::signals;
use crate::home::problem::{Problem, Result, cause};

pub(super) const PLACEHOLDER: &str = "{}";
const CHILD_POLL: Duration = Duration::from_micros(500);
const MOST_KEPT: u64 = 400;

/// A command, and the scratch file through which it is given each script.
pub(super) struct Judge {
    command: Vec<OsString>,
    timeout: Option<Duration>,
    script: PathBuf,
    folder: tempfile::TempDir,
}

pub(super) struct Ruling {
    /// `None` if it ran out of time.
    pub status: Option<ExitStatus>,
    /// The first line of its standard error.
    pub complaint: String,
}

impl Ruling {
    pub fn code(&self) -> Option<i32> {
        self.status?.code()
    }
}

impl Judge {
    pub fn new(command: Vec<OsString>, timeout: Option<Duration>) -> Result<Self> {
        let folder =
            tempfile::tempdir().map_err(|error| Problem::writing(&std::env::temp_dir(), &error))?;
        Ok(Self { command, timeout, script: folder.path().join("shrink.script"), folder })
    }

    pub fn program(&self) -> &Path {
        Path::new(&self.command[0])
    }

    pub fn ask(&self, script: &str) -> Result<Ruling> {
        std::fs::write(&self.script, script)
            .map_err(|error| Problem::writing(&self.script, &error))?;
        self.run().map_err(|error| {
            Problem::at(self.program(), format!("cannot run it: {}", cause(&error)))
        })
    }

    fn run(&self) -> io::Result<Ruling> {
        let fill = |word: &OsString| match word.to_str() {
            Some(text) => text.replace(PLACEHOLDER, &self.script.to_string_lossy()).into(),
            None => word.clone(),
        };
        // A file and not a pipe, which a talkative command would fill and then wait on.
        let mut errors = tempfile::tempfile_in(self.folder.path())?;
        let mut child = Command::new(fill(&self.command[0]))
            .args(self.command[1..].iter().map(fill))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(errors.try_clone()?)
            .spawn()?;
        let start = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break Some(status);
            } else if signals::should_stop() || self.timeout.is_some_and(|it| start.elapsed() > it)
            {
                child.kill().and_then(|()| child.wait())?;
                break None;
            }
            std::thread::sleep(CHILD_POLL);
        };
        let mut said = Vec::new();
        errors.rewind()?;
        errors.take(MOST_KEPT).read_to_end(&mut said)?;
        let said =
            String::from_utf8_lossy(&said).replace(&*self.script.to_string_lossy(), "the script");
        Ok(Ruling { status, complaint: said.lines().next().unwrap_or_default().to_owned() })
    }
}
