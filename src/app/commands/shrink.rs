//! `blocktape shrink`

use std::path::Path;
use std::time::Duration;

use super::judge::{Judge, PLACEHOLDER};
use super::{ExitStatus, position};
use crate::app::output::{self, ProgressLine};
use crate::app::paths::{has_extension, is_standard_stream, shown};
use crate::app::{cli, files, signals};
use crate::formats::script::{claim_text, read_condition};
use crate::home::problem::{Problem, Result};
use crate::replay::Claim;
use crate::testing::shrink::{Checks, Draft, shrink};
use crate::text::{counted, quoted};

/// Another build that takes this long over a script has hung, which is a way of disagreeing.
const BUILD_TIMEOUT: Duration = Duration::from_secs(20);

/// What the script must go on showing.
enum Symptom {
    Reaches(Claim),
    Fails(Judge),
    /// Another blocktape fails the checks that this one gives it.
    Disagrees(Judge),
}

pub(super) fn run(args: &cli::Shrink) -> Result<ExitStatus> {
    let symptom = Symptom::new(args)?;
    files::check_output_for_a_game(&args.out, args.force)?;
    let replay = position::load_as(&args.file, &args.side)?;
    if let Some(source) = replay.setup().source() {
        let why = format!("it is from {}, and only a game of our rules can shrink", source.title());
        return Err(Problem::at(&args.file, why));
    }
    if let Symptom::Reaches(claim) = &symptom
        && let Some(why) = claim.why_not_for(replay.setup())
    {
        return Err(Problem::at(&args.file, why));
    }
    let start = Draft::of(&replay);
    if let Symptom::Disagrees(other) = &symptom {
        make_sure_it_reads(other, &start, &args.file)?;
    }
    if !symptom.is_shown_by(&start)? {
        let reason = match &symptom {
            Symptom::Reaches(_) => format!(
                "the game never reaches {}",
                quoted(args.until.as_deref().unwrap_or_default())
            ),
            Symptom::Fails(_) => "the command does not fail on this game".to_owned(),
            Symptom::Disagrees(_) => "the two builds agree on this game".to_owned(),
        };
        output::error(Problem::at(&args.file, format!("{reason}, so there is nothing to shrink")));
        return Ok(ExitStatus::Failed);
    }

    let before = start.actions();
    let progress = ProgressLine::new(None, "scripts tried");
    let small = shrink(start, &mut |draft| {
        progress.advance(1);
        symptom.is_shown_by(draft)
    })?;
    drop(progress);

    let text = symptom.script(&small)?;
    if has_extension(&args.out, "replay") {
        files::write_game(
            &args.out,
            args.force,
            &files::parse(&args.out, text.as_bytes())?.to_recording(),
        )?;
    } else {
        files::write_game(&args.out, args.force, text.as_bytes())?;
    }
    if !is_standard_stream(&args.out) {
        let (out, after) = (shown(&args.out), counted(small.actions(), "action"));
        output::print(format!("{out}: {after}, down from {before}\n"))?;
    }
    Ok(ExitStatus::Fine)
}

fn make_sure_it_reads(other: &Judge, game: &Draft, file: &Path) -> Result<()> {
    if other.ask("expect pieces 0\n")?.code() != Some(0) {
        let message = "this is not a working blocktape: its `verify` fails a game of no steps";
        return Err(Problem::at(other.program(), message));
    }
    let ruling = other.ask(&game.text(Checks::AtEachLock))?;
    if ruling.code() == Some(2) {
        let message =
            format!("it cannot read the game in {}; it says: {}", shown(file), ruling.complaint);
        return Err(Problem::at(other.program(), message));
    }
    Ok(())
}

impl Symptom {
    fn new(args: &cli::Shrink) -> Result<Self> {
        if let Some(condition) = &args.until {
            let claim = read_condition(condition);
            return claim
                .map(Self::Reaches)
                .map_err(|error| Problem::new(format!("--until: {}", error.message)));
        } else if let Some(build) = &args.against {
            let command = vec![build.into(), "verify".into(), PLACEHOLDER.into()];
            return Judge::new(command, Some(BUILD_TIMEOUT)).map(Self::Disagrees);
        }
        if !args.command.iter().any(|word| word.to_string_lossy().contains(PLACEHOLDER)) {
            return Err(Problem::new("the command needs a {} where the script's path goes"));
        }
        Judge::new(args.command.clone(), None).map(Self::Fails)
    }

    fn is_shown_by(&self, draft: &Draft) -> Result<bool> {
        let is_shown = match self {
            Self::Reaches(claim) => draft.reaches(claim),
            Self::Fails(judge) => judge.ask(&draft.text(Checks::None))?.code() != Some(0),
            Self::Disagrees(other) => {
                !matches!(other.ask(&draft.text(Checks::AtEachStep))?.code(), Some(0 | 2))
            }
        };
        // Ctrl-C ends the outside command too, which must not count as its failing.
        if signals::should_stop() {
            return Err(Problem::new("interrupted; nothing was written"));
        }
        Ok(is_shown)
    }

    fn script(&self, small: &Draft) -> Result<String> {
        match self {
            Self::Reaches(claim) => {
                Ok(small.text(Checks::None) + &claim_text(&claim.observe(&small.replay().last())))
            }
            Self::Disagrees(_) => Ok(small.text(Checks::AtEachLock)),
            Self::Fails(judge) => {
                if (small.actions(), small.ticks()) == (0, 0) {
                    refuse_a_command_that_always_fails(judge)?;
                }
                Ok(small.text(Checks::None))
            }
        }
    }
}

fn refuse_a_command_that_always_fails(judge: &Judge) -> Result<()> {
    let ruling = judge.ask("rules classic\n")?;
    if ruling.code() == Some(0) || judge.ask("rules modern\n")?.code() == Some(0) {
        return Ok(());
    }
    let advice = match ruling.complaint.as_str() {
        "" => {
            "the scripts that it is given have no checks, so to compare builds use --against".into()
        }
        complaint => format!("it says: {complaint}"),
    };
    let message = format!("it fails even on a game of no steps, so nothing was written; {advice}");
    Err(Problem::at(judge.program(), message))
}
