//! Where two games part.

use std::collections::HashMap;

use crate::engine::{Carried, Game, Seat, Setup};
use crate::replay::{Cause, GameEvent, Replay};
use crate::text::quoted;
use crate::word::Word;

/// How many actions are listed before the tick, and how many from it on.
const CONTEXT: usize = 4;
const ACTIONS_DIFFER: &str = "the actions differ";

pub(crate) struct Difference {
    pub tick: u32,
    /// Where only placements are compared, the first piece that differs. It is 0 for the starting board.
    pub piece: Option<u32>,
    /// Where both are matches, the player whose games part first.
    pub seat: Option<Seat>,
    pub cause: String,
    pub sides: [Side; 2],
}

pub(crate) struct Side {
    pub game: Game,
    /// The last few actions that they share, and the first few after.
    pub before: Vec<GameEvent>,
    pub after: Vec<GameEvent>,
}

/// `None` if they are the same game. Origins, repeat marks, `expect`s and steps after the end do not count.
/// Nor does the order of the two players within a tick.
pub(crate) fn diff(a: &Replay, b: &Replay) -> Option<Difference> {
    let setups = setup_difference(a.setup(), b.setup());
    if !(a.is_a_match() && b.is_a_match()) {
        return diff_of_one_player(&a.side(), &b.side(), setups);
    }
    let at_a_seat = |seat: Seat| {
        let [a, b] = [a, b].map(|both| both.clone().seen_from(seat).side());
        Some(Difference { seat: Some(seat), ..diff_of_one_player(&a, &b, setups.clone())? })
    };
    // One player's keys can end the other's game in the same tick, and the keys are the cause.
    let place = |it: &Difference| (it.tick, it.cause != ACTIONS_DIFFER);
    Seat::BOTH.into_iter().filter_map(at_a_seat).min_by_key(place)
}

/// `setups` says how their setups differ, if they do.
fn diff_of_one_player(a: &Replay, b: &Replay, setups: Option<String>) -> Option<Difference> {
    let ((events_a, end_a), (events_b, end_b)) = (played(a), played(b));
    let is_alike = |a: &GameEvent, b: &GameEvent| match (a.cause, b.cause) {
        (Cause::Key(ours), Cause::Key(theirs)) => (a.tick, ours.action) == (b.tick, theirs.action),
        _ => a == b,
    };
    let shared = events_a.iter().zip(events_b).take_while(|(a, b)| is_alike(a, b)).count();
    let next_ticks = [events_a, events_b].map(|events| events.get(shared).map(|it| it.tick));
    let shorter = if end_a < end_b { "A stops there and B" } else { "B stops there and A" };
    let candidates = [
        setups.map(|cause| (0, cause)),
        next_ticks.into_iter().flatten().min().map(|tick| (tick, ACTIONS_DIFFER.to_owned())),
        digests_part(a, b).map(|tick| (tick, "the recorded states differ".to_owned())),
        (end_a != end_b).then(|| (end_a.min(end_b), format!("{shorter} goes on"))),
    ];
    let (tick, cause) = candidates.into_iter().flatten().min_by_key(|(tick, _)| *tick)?;
    let side = |replay: &Replay, events: &[GameEvent]| {
        let split = events.partition_point(|it| it.tick <= tick).min(shared);
        Side {
            game: replay.at(tick),
            before: events[split.saturating_sub(CONTEXT)..split].to_vec(),
            after: events[split..events.len().min(split + CONTEXT)].to_vec(),
        }
    };
    Some(Difference {
        tick,
        piece: None,
        seat: None,
        cause,
        sides: [side(a, events_a), side(b, events_b)],
    })
}

/// The events that came before the game ended, and its last tick.
fn played(replay: &Replay) -> (&[GameEvent], u32) {
    let mut player = replay.player();
    while player.next_lock().is_some() {}
    (&replay.events()[..player.now().events as usize], player.game().tick())
}

fn setup_difference(a: &Setup, b: &Setup) -> Option<String> {
    let parts = |setup: &Setup| {
        let letters: Vec<u8> = setup.pieces().iter().map(|piece| piece.letter()).collect();
        let carried = Carried::ALL.map(|figure| (figure.word(), setup.carried(figure)));
        let numbers = carried.into_iter().chain(setup.room().values());
        [
            ("rules", setup.rules().to_string().into_bytes()),
            ("mode", setup.mode().to_string().into_bytes()),
            ("players", setup.players().to_string().into_bytes()),
            ("source", setup.source().map_or("none", Word::word).into()),
            ("lines", setup.kind().line_goal().unwrap_or(0).to_string().into_bytes()),
            ("garbage", setup.garbage().unwrap_or(0).to_string().into_bytes()),
            ("held", setup.held().map_or("none", Word::word).into()),
            ("level", setup.level().to_string().into_bytes()),
            ("seed", setup.seed().to_string().into_bytes()),
            ("pieces", letters),
        ]
        .into_iter()
        .chain(numbers.map(|(word, value)| (word, value.to_string().into_bytes())))
    };
    let differing = parts(a).zip(parts(b)).filter(|(a, b)| a != b);
    let mut causes: Vec<String> = differing
        .map(|((name, a), (_, b))| format!("{name} {} and {}", quoted(a), quoted(b)))
        .collect();
    if a.rows() != b.rows() {
        causes.push("the starting board".to_owned());
    }
    if causes.is_empty() { None } else { Some(format!("the setups differ: {}", causes.join(", "))) }
}

/// Two builds can record different states for the same actions; only their digests show it.
fn digests_part(a: &Replay, b: &Replay) -> Option<u32> {
    let mut theirs = HashMap::new();
    for check in b.checks().iter().filter(|check| check.claim.is_digest()) {
        theirs.entry(check.at).or_insert(&check.claim);
    }
    let mut ours = a.checks().iter().filter(|check| check.claim.is_digest());
    let parted = ours.find(|ours| theirs.get(&ours.at).is_some_and(|it| **it != ours.claim))?;
    Some(parted.at.tick)
}
