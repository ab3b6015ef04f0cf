//! The fewest presses that a placement needs.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::engine::srs::{self, Turn};
use crate::engine::{Action, Cells, Falling, Lock, Occupancy, Piece};
use crate::replay::Stroke;

/// From this level on, gravity gets in the way of the shortest keys.
const FAST_LEVEL: u32 = 10;
/// So does a stack that has a cell above this row.
const CROWDED_ROW: i32 = 4;

static PARS: LazyLock<HashMap<(Piece, Cells), u32>> = LazyLock::new(|| {
    let mut pars = HashMap::new();
    for kind in Piece::ALL {
        add_pars(kind, &mut pars);
    }
    pars
});

pub(super) fn presses(stroke: Stroke) -> u32 {
    match stroke.action {
        _ if stroke.is_repeat => 0,
        Action::Left | Action::Right | Action::Cw | Action::Ccw => 1,
        Action::Flip => 2,
        Action::Down | Action::Drop | Action::Hold => 0,
    }
}

/// `None` where the keys for an empty board might not have done. The stack and the level are
/// those before the lock.
pub(super) fn par(lock: &Lock, stack: &Occupancy, level: u32) -> Option<u32> {
    let is_tucked = lock.cells().into_iter().any(|(x, y)| stack.has_cell_above(x, y));
    let is_crowded = (0..10).any(|x| stack.has_cell_above(x, CROWDED_ROW));
    if lock.is_spin() || is_tucked || is_crowded || level >= FAST_LEVEL {
        return None;
    }
    PARS.get(&(lock.piece(), columns_and_shape(lock.cells()))).copied()
}

fn columns_and_shape(cells: Cells) -> Cells {
    let top = cells.iter().map(|&(_, y)| y).min().unwrap_or(0);
    cells.map(|(x, y)| (x, y - top))
}

/// A half turn counts as two presses, so it never beats two quarter turns and is not tried.
fn add_pars(kind: Piece, pars: &mut HashMap<(Piece, Cells), u32>) {
    let mut reached = vec![(srs::spawned(kind), 0)];
    let mut done = 0;
    while let Some(&(piece, presses)) = reached.get(done) {
        pars.entry((kind, columns_and_shape(piece.sorted_cells()))).or_insert(presses);
        for next in after_one_press(piece) {
            if reached.iter().all(|(known, _)| (known.facing, known.x) != (next.facing, next.x)) {
                reached.push((next, presses + 1));
            }
        }
        done += 1;
    }
}

fn after_one_press(piece: Falling) -> Vec<Falling> {
    let empty = Occupancy::EMPTY;
    let mut places = Vec::new();
    for way in [-1, 1] {
        let steps = (1..).map(|count| piece.moved(way * count, 0));
        let path: Vec<_> = steps.take_while(|it| empty.drop_distance(it).is_some()).collect();
        // A tap, and the key held to the wall.
        places.extend(path.first().into_iter().chain(path.last()));
    }
    let turns = [Turn::Cw, Turn::Ccw].into_iter();
    places.extend(turns.filter_map(|way| srs::turn(&empty, &piece, way, true)).map(|it| it.piece));
    places
}
