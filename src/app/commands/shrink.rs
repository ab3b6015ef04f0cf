//! `blocktape shrink`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Verdict, position};
use crate::app::output::{self, Progress};
use crate::app::paths::{has_extension, is_standard_stream, shown};
use crate::app::problem::{Problem, Result, cause};
use crate::app::{cli, files, signals};
use crate::formats::script::{claim_text, read_condition};
use crate::replay::{Claim, Replay};
use crate::testing::shrink::{Draft, shrink};
use crate::text::{counted, quoted};

const PLACEHOLDER: &str = "{}";
const CHILD_POLL: Duration = Duration::from_micros(500);

/// What the script must go on showing.
enum Goal<'a> {
    Reaches(Claim),
    Fails { command: &'a [OsString], script: PathBuf, _folder: tempfile::TempDir },
}

pub(super) fn run(args: &cli::Shrink) -> Result<Verdict> {
    let goal = Goal::new(args)?;
    files::refuse_to_overwrite(&args.out, args.force)?;
    let start = Draft::of(&position::load(&args.file)?);
    if !goal.is_shown_by(&start)? {
        let reason = match &args.until {
            Some(condition) => format!("the game never reaches {}", quoted(condition)),
            None => "the command does not fail on this game".to_owned(),
        };
        output::error(Problem::at(&args.file, format!("{reason}, so there is nothing to shrink")));
        return Ok(Verdict::Failed);
    }

    let before = start.actions();
    let progress = Progress::new(None, "scripts tried");
    let small = shrink(start, &mut |draft| {
        progress.advance(1);
        goal.is_shown_by(draft)
    })?;
    drop(progress);

    let mut text = small.text();
    match goal {
        Goal::Reaches(claim) => text += &claim_text(&claim.observe(&small.replay().last())),
        Goal::Fails { .. } if (small.actions(), small.ticks()) == (0, 0) => {
            output::warn(
                "the command fails with no steps at all; does it fail on every script? \
                 Those it is given have no checks, so `blocktape verify` does",
            );
        }
        Goal::Fails { .. } => {}
    }
    if has_extension(&args.out, "replay") {
        let replay: Replay = files::parse(&args.out, text.as_bytes())?;
        files::write(&args.out, args.force, &replay.to_recording())?;
    } else {
        files::write(&args.out, args.force, text.as_bytes())?;
    }
    if !is_standard_stream(&args.out) {
        let (out, after) = (shown(&args.out), counted(small.actions(), "action"));
        output::print(format!("{out}: {after}, down from {before}\n"))?;
    }
    Ok(Verdict::Fine)
}

impl<'a> Goal<'a> {
    fn new(args: &'a cli::Shrink) -> Result<Self> {
        if let Some(condition) = &args.until {
            let claim = read_condition(condition);
            return claim
                .map(Self::Reaches)
                .map_err(|error| Problem::new(format!("--until: {}", error.message)));
        }
        if !args.command.iter().any(|word| word.to_string_lossy().contains(PLACEHOLDER)) {
            return Err(Problem::new("the command needs a {} where the script's path goes"));
        }
        let folder =
            tempfile::tempdir().map_err(|error| Problem::writing(&std::env::temp_dir(), &error))?;
        let script = folder.path().join("shrink.script");
        Ok(Self::Fails { command: &args.command, script, _folder: folder })
    }

    fn is_shown_by(&self, draft: &Draft) -> Result<bool> {
        let shown = match self {
            Self::Reaches(claim) => draft.reaches(claim),
            Self::Fails { command, script, .. } => {
                let written = std::fs::write(script, draft.text());
                written.map_err(|error| Problem::writing(script, &error))?;
                fails(command, script)?
            }
        };
        // Ctrl-C ends the outside command too, which must not count as its failing.
        if signals::should_stop() {
            return Err(Problem::new("interrupted; nothing was written"));
        }
        Ok(shown)
    }
}

fn fails(command: &[OsString], script: &Path) -> Result<bool> {
    let fill = |word: &OsString| match word.to_str() {
        Some(text) => text.replace(PLACEHOLDER, &script.to_string_lossy()).into(),
        None => word.clone(),
    };
    let run = || {
        let mut child = Command::new(fill(&command[0]))
            .args(command[1..].iter().map(fill))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        while child.try_wait()?.is_none() {
            if signals::should_stop() {
                child.kill()?;
            }
            std::thread::sleep(CHILD_POLL);
        }
        child.wait()
    };
    let status = run().map_err(|error| {
        Problem::at(Path::new(&command[0]), format!("cannot run it: {}", cause(&error)))
    })?;
    Ok(!status.success())
}
