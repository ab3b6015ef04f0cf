//! Writing a game as a script, one piece a line.

use std::ops::Range;

use super::lexer::MAX_COUNT;
use super::setup::Signs;
use crate::engine::{DEFAULT_GARBAGE, Mode, RoomOptions, Seat, Setup};
use crate::replay::pattern::lines;
use crate::replay::{
    Cause, Check, Claim, GameEvent, Header, Moment, Origin, OtherBoard, Players, Replay, Stroke,
};

/// Returns the setup's lines. Defaults are left out, except the rules.
pub(crate) fn setup_text(setup: &Setup) -> String {
    let mut text = format!("rules {}\n", setup.rules().properties().name);
    if setup.mode() != Mode::Endless {
        text += &format!("mode {}\n", setup.mode());
    }
    if let Some(lines) = setup.kind().unusual_lines() {
        text += &format!("lines {lines}\n");
    }
    if let Some(source) = setup.source() {
        text += &format!("source {source}\n");
    }
    if setup.room() != RoomOptions::LEAGUE {
        let values = setup.room().values().into_iter().zip(RoomOptions::LEAGUE.values());
        let unusual = values.filter(|(own, usual)| own != usual);
        let pairs: String = unusual.map(|((word, value), _)| format!("{word} {value}  ")).collect();
        text += &format!("options {pairs}end\n");
    }
    for (figure, value) in setup.unusual_carried() {
        text += &format!("{figure} {value}\n");
    }
    if setup.is_a_match() {
        text += "players 2\n";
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

/// Returns the claim's `check` or `expect`, as whole lines.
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

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Returns the lines that a shared moment adds: its bookmark, and the other board of a position.
fn shared_moment_text(header: &Header) -> String {
    let mut text = String::new();
    if let Some(bookmark) = &header.bookmark {
        if header.setup.is_a_match() {
            text += &format!("start-player {}\n", header.players.own_seat);
        }
        text.extend(bookmark.piece.map(|piece| format!("start-piece {piece}\n")));
        text.extend(bookmark.comment.text().map(|comment| format!("comment {}\n", quote(comment))));
    }
    if let Some(OtherBoard { rows, pending }) = &header.other_board {
        text += &format!("other-board\n{}end\n", lines(rows));
        if *pending > 0 {
            text += &format!("other-pending {pending}\n");
        }
    }
    text
}

/// Returns the `names` line, or nothing if nobody has a name.
fn names_text(players: &Players) -> String {
    match players.names().each_ref().map(String::as_str) {
        ["", ""] => String::new(),
        [only, ""] => format!("names {}\n", quote(only)),
        [first, second] => format!("names {} {}\n", quote(first), quote(second)),
    }
}

fn header_text(replay: &Replay, checks: &[Check]) -> String {
    let header = replay.header();
    let mut text =
        setup_text(&header.setup) + &names_text(&header.players) + &shared_moment_text(header);
    if header.is_a_known_failure {
        text += "known-failure\n";
    }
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
        repeat: replay
            .events()
            .iter()
            .any(|it| matches!(it.cause, Cause::Key(key) if key.is_repeat)),
    };
    if header.knows_repeats != signs.imply_known_repeats() {
        text += if header.knows_repeats { "repeats known\n" } else { "repeats unknown\n" };
    }
    text
}

pub(crate) fn write(replay: &Replay, checks: &[Check]) -> String {
    let mut text = header_text(replay, checks);
    text.push('\n');

    let mut breaks: Vec<(Moment, Option<&Check>)> =
        checks.iter().map(|check| (check.at, Some(check))).collect();
    // Digests already mark the locks, and where the game diverges they mark the true ones.
    if !checks.iter().any(|check| check.claim.is_digest()) {
        for &seat in replay.setup().seats() {
            breaks.extend(
                replay.without_checks().seen_from(seat).lock_moments().map(|lock| (lock, None)),
            );
        }
    }
    breaks.push((replay.end(), None));
    breaks.sort_by_key(|(moment, _)| *moment);

    let (mut now, mut seat) = (Moment::default(), Seat::One);
    for (moment, check) in breaks {
        let events = &replay.events()[now.events as usize..moment.events as usize];
        let steps = steps_text(events, now.tick..moment.tick, &mut seat);
        now = moment;
        if !steps.is_empty() {
            text += &steps;
            text += if check.is_some_and(|it| it.claim.is_digest()) { "  " } else { "\n" };
        }
        if let Some(check) = check {
            text += &change_of_player(&mut seat, check.seat);
            text += &match check.is_asserted {
                true => format!("assert {}", condition_text(&check.claim)),
                false => claim_text(&check.claim),
            };
        }
    }
    text
}

/// The step that makes `wanted` the present player, with a space after it; or nothing if it is already.
pub(crate) fn change_of_player(present: &mut Seat, wanted: Seat) -> String {
    if std::mem::replace(present, wanted) == wanted {
        String::new()
    } else {
        format!("player {wanted} ")
    }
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
fn steps_text(events: &[GameEvent], ticks: Range<u32>, seat: &mut Seat) -> String {
    let wait = |ticks: u32| if ticks > 0 { step_text(None, ticks) + " " } else { String::new() };
    let (mut text, mut now) = (String::new(), ticks.start);
    for run in events.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(MAX_COUNT as usize)) {
        text += &wait(run[0].tick - now);
        text += &change_of_player(seat, run[0].seat);
        text += &match run[0].cause {
            Cause::Key(stroke) => step_text(Some(stroke), run.len() as u32) + " ",
            other => format!("{other} ").repeat(run.len()),
        };
        now = run[0].tick;
    }
    text += &wait(ticks.end - now);
    text.pop();
    text
}
