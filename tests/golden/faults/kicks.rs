//! For every turn of every piece: each test left out, and each pair of tests swapped.

use super::Fault;
use crate::reference::Falling;
use crate::reference::kicks::{Turn, cells};

pub fn all() -> Vec<Fault> {
    let mut faults = Vec::new();
    for turn in Turn::all() {
        for first in 1..=turn.tests().len() {
            faults.push(Fault::KickMissing(turn, first));
            let later = first + 1..=turn.tests().len();
            faults.extend(later.map(|second| Fault::KickOrder(turn, first, second)));
        }
    }
    faults
}

/// Whether on some board the fault picks another test than the rules do. It tries every choice of
/// tests that fit, on a board that is solid but for their cells and the piece's own.
pub fn can_change_a_turn(fault: Fault, turn: Turn) -> bool {
    let piece = Falling { kind: turn.kind as u8, facing: turn.from, x: 0, y: 0 };
    let tests = turn.tests();
    let needed = |test: usize| cells(turn.tried(piece, tests[test - 1]));
    let right: Vec<usize> = (1..=tests.len()).collect();
    let mut wrong = right.clone();
    match fault {
        Fault::KickOrder(_, a, b) => wrong.swap(a - 1, b - 1),
        Fault::KickMissing(_, test) => wrong.retain(|other| *other != test),
        _ => {}
    }
    (0..1 << tests.len()).any(|chosen: u32| {
        let opened = right.iter().filter(|&&test| chosen >> (test - 1) & 1 == 1);
        let open: Vec<_> = opened.flat_map(|&test| needed(test)).chain(cells(piece)).collect();
        [false, true].into_iter().any(|kicks_are_spent| {
            let passes = |&&test: &&usize| {
                let is_skipped = kicks_are_spent && tests[test - 1].1 > 0;
                !is_skipped && needed(test).iter().all(|cell| open.contains(cell))
            };
            right.iter().find(passes) != wrong.iter().find(passes)
        })
    })
}
