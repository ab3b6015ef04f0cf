//! `blocktape solve`

use std::time::Instant;

use super::{ExitStatus, position};
use crate::app::output::{self, ProgressLine};
use crate::app::{cli, signals};
use crate::formats::script::{self, read_condition};
use crate::home::problem::{Problem, Result};
use crate::replay::{Check, Claim, Recorder, Replay, Stroke};
use crate::search::solver::{Allowance, Answer, MOVES_A_STEP, Solver, Standing};
use crate::text::{counted, quoted};

pub(super) fn run(args: &cli::Solve) -> Result<ExitStatus> {
    let replay = position::load_modern(&args.file, &args.side, &args.when)?;
    let (goal, allowance) = match (&args.until, &replay.header().goal) {
        (Some(text), _) => {
            let unreadable = |error: crate::Error| {
                Problem::new(format!("--until {}: {}", quoted(text), error.message))
            };
            (
                read_condition(text).map_err(unreadable)?,
                args.within.map_or_else(|| allowed_by_file(&replay), Allowance::Locks),
            )
        }
        (None, Some(goal)) => match Standing::of(&replay, goal) {
            Standing::Met(moment) => return print(&replay.until(moment), &goal.claim),
            Standing::Open(left) if args.within.is_none() => (goal.claim.clone(), left),
            _ => (goal.claim.clone(), Allowance::Locks(args.within.unwrap_or(0))),
        },
        (None, None) => {
            return Err(Problem::at(
                &args.file,
                "it has no `goal`; give one, as in --until \"lines 1\" --within 3",
            ));
        }
    };

    if let Some(why) = goal.why_not_for(replay.setup()) {
        return Err(Problem::at(&args.file, why));
    }
    let (progress, start) = (ProgressLine::new(None, "positions tried"), Instant::now());

    let game = replay.last();
    let mut solver = Solver::new(&game, &goal, allowance);
    let answer = loop {
        if let Some(answer) = solver.step() {
            break answer;
        } else if start.elapsed() >= args.timeout || signals::should_stop() {
            break Answer::GaveUp;
        }
        progress.advance(MOVES_A_STEP);
    };
    drop(progress);
    let condition =
        quoted(format!("{} {}", goal.subject(), goal.value().replace('\n', " ").trim_end()));
    let limit = match allowance {
        _ if !game.is_playing() => ": the game has ended".to_owned(),
        Allowance::Locks(locks) => format!(" within {}", counted(locks, "more lock")),
        Allowance::Named(_) => " before a piece from the seed locks".to_owned(),
        Allowance::Unlimited => String::new(),
    };
    let failure = match answer {
        Answer::Found(moves) => {
            return print(
                &extended_with_strokes(&replay, moves.into_iter().flat_map(|it| it.1)),
                &goal,
            );
        }
        Answer::None => {
            output::error(Problem::at(
                &args.file,
                format!("no placements reach {condition}{limit}"),
            ));
            return Ok(ExitStatus::Failed);
        }
        Answer::NoneByPlacements => format!(
            "found no way to {condition}{limit}, but it depends on drop points or on time, so there may be one"
        ),
        Answer::GaveUp if signals::should_stop() => "interrupted".to_owned(),
        Answer::GaveUp => {
            format!(
                "gave up on {condition} after {:.0} s; try a smaller --within or a longer --timeout",
                start.elapsed().as_secs_f64()
            )
        }
    };
    Err(Problem::at(&args.file, failure))
}

/// Returns the locks that the file still allows. If it allows no more, the search is unlimited,
/// because "no solution within 0 locks" would be a useless answer.
fn allowed_by_file(replay: &Replay) -> Allowance {
    let within = replay.header().goal.as_ref().and_then(|goal| goal.within);
    let left = Allowance::at_the_start(replay, within).at_the_end(replay);
    if left.locks() > 0 { left } else { Allowance::Unlimited }
}

fn extended_with_strokes(past: &Replay, strokes: impl Iterator<Item = Stroke>) -> Replay {
    let mut recorder = Recorder::new(past);
    for stroke in strokes {
        recorder.play(stroke);
    }
    recorder.into_replay()
}

/// Prints the solution as a script that ends with the goal as an `expect`, for `verify` to check.
fn print(solution: &Replay, goal: &Claim) -> Result<ExitStatus> {
    let claim = if matches!(goal, Claim::Figure(..)) {
        goal.observe(&solution.last())
    } else {
        goal.clone()
    };
    output::print(script::write(
        &solution.plain(),
        &[Check::new(solution.end(), solution.seat(), claim)],
    ))?;
    Ok(ExitStatus::Fine)
}
