//! Writing a game as a script, one piece a line.

use super::lexer::MAX_COUNT;
use super::setup::Signs;
use crate::engine::{DEFAULT_GARBAGE, Mode, Setup};
use crate::replay::pattern::lines;
use crate::replay::{Check, Claim, Moment, Origin, Replay, Stroke};

/// Whole lines. Defaults are left out, except the rules.
pub(crate) fn setup_text(setup: &Setup) -> String {
    let mut text = format!("rules {}\n", setup.rules().properties().name);
    if setup.mode() != Mode::Endless {
        text += &format!("mode {}\n", setup.mode());
    }
    if let Some(rows) = setup.garbage().filter(|&rows| rows != DEFAULT_GARBAGE) {
        text += &format!("garbage {rows}\n");
    }
    if setup.level() != 1 {
        text += &format!("level {}\n", setup.level());
    }
    if setup.seed() != 0 {
        text += &format!("seed {}\n", setup.seed());
    }
    if let Some(piece) = setup.held() {
        text += &format!("held {piece}\n");
    }
    if !setup.pieces().is_empty() {
        let letters: String =
            setup.pieces().iter().map(|piece| char::from(piece.letter())).collect();
        text += &format!("pieces {letters}\n");
    }
    if !setup.rows().is_empty() {
        text += &format!("board\n{}end\n", lines(setup.rows()));
    }
    text
}

/// Whole lines.
pub(crate) fn claim_text(claim: &Claim) -> String {
    match claim {
        Claim::Digest(_) => format!("check {}\n", claim.value()),
        _ => format!("expect {}", condition_text(claim)),
    }
}

fn condition_text(claim: &Claim) -> String {
    match claim {
        Claim::Board(_) => format!("board\n{}end\n", claim.value()),
        _ => format!("{} {}\n", claim.subject(), claim.value()),
    }
}

fn header_text(replay: &Replay, checks: &[Check]) -> String {
    let header = replay.header();
    let mut text = setup_text(&header.setup);
    if let Some(goal) = &header.goal {
        text += &format!("goal {}", condition_text(&goal.claim));
        if let Some(locks) = goal.within {
            text += &format!("within {locks}\n");
        }
    }
    let has_origin = header.origin != Origin::Scripted;
    if has_origin {
        text += &format!("origin {}\n", header.origin);
    }
    let signs = Signs {
        origin: has_origin,
        check: checks.iter().any(|check| check.claim.is_digest()),
        repeat: replay.inputs().iter().any(|input| input.is_repeat()),
    };
    if header.knows_repeats != signs.imply_known_repeats() {
        text += if header.knows_repeats { "repeats known\n" } else { "repeats unknown\n" };
    }
    text
}

pub(crate) fn write(replay: &Replay, checks: &[Check]) -> String {
    let mut text = header_text(replay, checks);
    text.push('\n');

    let mut breaks: Vec<(Moment, Option<&Claim>)> =
        checks.iter().map(|check| (check.at, Some(&check.claim))).collect();
    // Digests already mark the locks, and where the game diverges they mark the true ones.
    if !checks.iter().any(|check| check.claim.is_digest()) {
        breaks.extend(replay.lock_moments().map(|lock| (lock, None)));
    }
    breaks.push((replay.end(), None));
    breaks.sort_by_key(|(moment, _)| *moment);

    let mut now = Moment::default();
    for (moment, claim) in breaks {
        let steps = steps_text(replay, std::mem::replace(&mut now, moment), moment);
        if !steps.is_empty() {
            text += &steps;
            text += if claim.is_some_and(Claim::is_digest) { "  " } else { "\n" };
        }
        if let Some(claim) = claim {
            text += &claim_text(claim);
        }
    }
    text
}

/// An action repeated `count` times, or with no action, a wait of that many ticks.
pub(crate) fn step_text(action: Option<Stroke>, count: u32) -> String {
    match (action, count) {
        (Some(action), 1) => action.to_string(),
        (Some(action), count) => format!("{action} {count}"),
        (None, ticks) => format!("wait {ticks}"),
    }
}

/// Times are relative, so that a line can be edited without touching those after it.
fn steps_text(replay: &Replay, from: Moment, to: Moment) -> String {
    let mut text = String::new();
    let mut add = |action: Option<Stroke>, count: u32| {
        if count > 0 {
            text += &step_text(action, count);
            text.push(' ');
        }
    };
    let mut now = from.tick;
    let inputs = &replay.inputs()[from.inputs as usize..to.inputs as usize];
    for run in inputs.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(MAX_COUNT as usize)) {
        add(None, run[0].tick - now);
        add(Some(run[0].stroke), run.len() as u32);
        now = run[0].tick;
    }
    add(None, to.tick - now);
    text.pop();
    text
}
