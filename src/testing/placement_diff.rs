//! Where two games part, if only the places of their pieces count.

use super::diff::{Difference, Side};
use crate::engine::{Lock, Seat};
use crate::replay::{Cause, GameEvent, Replay, Turn};

/// `None` if they start on the same cells, and each piece locks in the same place with the same spin.
pub(crate) fn diff_placements(a: &Replay, b: &Replay) -> Option<Difference> {
    if !(a.is_a_match() && b.is_a_match()) {
        return diff_of_one_player(a, b);
    }
    let at_a_seat = |seat: Seat| {
        let [a, b] = [a, b].map(|both| both.without_checks().seen_from(seat));
        Some(Difference { seat: Some(seat), ..diff_of_one_player(&a, &b)? })
    };
    Seat::BOTH.into_iter().filter_map(at_a_seat).min_by_key(|it| it.piece)
}

fn diff_of_one_player(a: &Replay, b: &Replay) -> Option<Difference> {
    let starts = [a, b].map(|replay| replay.player().game().clone());
    if starts[0].occupancy() != starts[1].occupancy() {
        let sides = starts.map(|game| Side { game, before: Vec::new(), after: Vec::new() });
        let cause = "the starting boards differ".to_owned();
        return Some(Difference { tick: 0, piece: Some(0), seat: None, cause, sides });
    }
    let (mut turns_of_a, mut turns_of_b) = (a.turns(), b.turns());
    let (lock, cause, turns) = loop {
        let turns = [turns_of_a.next(), turns_of_b.next()];
        break match turns.each_ref().map(|turn| turn.as_ref().map(|it| it.lock)) {
            [None, None] => return None,
            [None, Some(lock)] => (lock, "A stops there and B goes on".to_owned(), turns),
            [Some(lock), None] => (lock, "B stops there and A goes on".to_owned(), turns),
            [Some(a), Some(b)]
                if (a.piece(), a.cells(), a.spin()) == (b.piece(), b.cells(), b.spin()) =>
            {
                continue;
            }
            [Some(a), Some(b)] => {
                (a, format!("A has {} and B has {}", in_words(&a), in_words(&b)), turns)
            }
        };
    };
    let side = |replay: &Replay, turn: &Option<Turn>| {
        let moment = replay.lock_moments().nth(lock.number() as usize - 1).unwrap_or(replay.end());
        let keys = turn.iter().flat_map(Turn::inputs);
        let after = keys.map(|key| GameEvent {
            tick: key.tick,
            seat: replay.seat(),
            cause: Cause::Key(key.stroke),
        });
        Side { game: replay.game_at(moment), before: Vec::new(), after: after.collect() }
    };
    let sides = [side(a, &turns[0]), side(b, &turns[1])];
    Some(Difference { tick: lock.tick(), piece: Some(lock.number()), seat: None, cause, sides })
}

fn in_words(lock: &Lock) -> String {
    let cells = lock.cells().map(|(x, y)| format!("{x},{y}")).join(" ");
    let spin = if lock.is_spin() { format!(" as a {}", lock.clear()) } else { String::new() };
    format!("{} at {cells}{spin}", lock.piece())
}
