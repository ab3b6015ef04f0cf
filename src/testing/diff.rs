//! Where two games part.

use std::collections::HashMap;

use crate::engine::{Game, Setup};
use crate::replay::{Input, Replay};
use crate::text::quoted;
use crate::word::Word;

/// How many actions are listed before the tick, and how many from it on.
const CONTEXT: usize = 4;

pub(crate) struct Difference {
    pub tick: u32,
    pub cause: String,
    pub sides: [Side; 2],
}

pub(crate) struct Side {
    pub game: Game,
    /// The last few actions that they share, and the first few after.
    pub before: Vec<Input>,
    pub after: Vec<Input>,
}

/// `None` if they are the same game. Origins, repeat marks, `expect`s and steps after the end do not count.
pub(crate) fn diff(a: &Replay, b: &Replay) -> Option<Difference> {
    let ((inputs_a, end_a), (inputs_b, end_b)) = (played(a), played(b));
    let shared = inputs_a
        .iter()
        .zip(inputs_b)
        .take_while(|(a, b)| (a.tick, a.action()) == (b.tick, b.action()))
        .count();
    let next_ticks = [inputs_a, inputs_b].map(|inputs| inputs.get(shared).map(|input| input.tick));
    let shorter = if end_a < end_b { "A stops there and B" } else { "B stops there and A" };
    let candidates = [
        setup_difference(a.setup(), b.setup()).map(|cause| (0, cause)),
        next_ticks.into_iter().flatten().min().map(|tick| (tick, "the actions differ".to_owned())),
        digests_part(a, b).map(|tick| (tick, "the recorded states differ".to_owned())),
        (end_a != end_b).then(|| (end_a.min(end_b), format!("{shorter} goes on"))),
    ];
    let (tick, cause) = candidates.into_iter().flatten().min_by_key(|(tick, _)| *tick)?;
    let side = |replay: &Replay, inputs: &[Input]| {
        let split = inputs.partition_point(|input| input.tick <= tick).min(shared);
        Side {
            game: replay.at(tick),
            before: inputs[split.saturating_sub(CONTEXT)..split].to_vec(),
            after: inputs[split..inputs.len().min(split + CONTEXT)].to_vec(),
        }
    };
    Some(Difference { tick, cause, sides: [side(a, inputs_a), side(b, inputs_b)] })
}

/// The inputs that came before the game ended, and its last tick.
fn played(replay: &Replay) -> (&[Input], u32) {
    let mut player = replay.player();
    while player.next_lock().is_some() {}
    (&replay.inputs()[..player.now().inputs as usize], player.game().tick())
}

fn setup_difference(a: &Setup, b: &Setup) -> Option<String> {
    let parts = |setup: &Setup| {
        let letters: Vec<u8> = setup.pieces().iter().map(|piece| piece.letter()).collect();
        [
            ("rules", setup.rules().to_string().into_bytes()),
            ("mode", setup.mode().to_string().into_bytes()),
            ("garbage", setup.garbage().unwrap_or(0).to_string().into_bytes()),
            ("held", setup.held().map_or("none", Word::word).into()),
            ("level", setup.level().to_string().into_bytes()),
            ("seed", setup.seed().to_string().into_bytes()),
            ("pieces", letters),
        ]
    };
    let differing = parts(a).into_iter().zip(parts(b)).filter(|(a, b)| a != b);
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
