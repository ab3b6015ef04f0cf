//! For every turn of every kick table: each test left out, and each pair of tests swapped.

use super::Fault;
use crate::reference::kicks::{Turn, cells};
use crate::reference::{Falling, Rules};

pub fn all() -> Vec<Fault> {
    let mut faults: Vec<_> = Turn::all(Rules::Modern, "IJLSTZ").flat_map(faults_of).collect();
    faults.extend(Turn::all(Rules::League, "I").flat_map(faults_of));
    faults.extend(Turn::all(Rules::League, "T").flat_map(faults_of_shared_table));
    faults
}

fn faults_of(turn: Turn) -> Vec<Fault> {
    let mut faults = Vec::new();
    for first in 1..=turn.tests().len() {
        faults.push(Fault::KickMissing(turn, first));
        let later = first + 1..=turn.tests().len();
        faults.extend(later.map(|second| Fault::KickOrder(turn, first, second)));
    }
    faults
}

/// Five pieces share the table, so each of its faults is planted in the first piece that can show
/// it. One that none of them can show is planted in T.
fn faults_of_shared_table(turn: Turn) -> Vec<Fault> {
    let by_piece = ['T', 'J', 'L', 'S', 'Z'].map(|kind| faults_of(Turn { kind, ..turn }));
    let planted = |n: usize| {
        let mut faults = by_piece.iter().map(|faults| faults[n]);
        faults
            .find(|&fault| can_change_a_turn(fault, fault.turn().unwrap()))
            .unwrap_or(by_piece[0][n])
    };
    (0..by_piece[0].len()).map(planted).collect()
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
