//! The fewest keys that bring the falling piece to a placement.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::geometry;
use super::placement::Placement;
use super::stack::Stack;
use crate::engine::srs::{self, MAX_UPWARD_KICKS, Rotation};
use crate::engine::{
    Action, Falling, Game, HEIGHT, Kind, Lock, Mode, Occupancy, Piece, Setup, Spin, WIDTH, spin,
};
use crate::replay::{Input, Stroke, Turn};

/// The cost of a key. Smaller costs choose among ways that take as many keys.
const KEY: u32 = 256;
const SOFT_DROP: u32 = 4;
/// Letting go of Down in mid-air is hard to time.
const STOPPING_SHORT: u32 = 16;
/// Players turn before they shift, where either order would do.
const LATE_TURN: u32 = 1;

/// A piece's whole turn: a hold or none, and then a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub holds: bool,
    #[serde(with = "super::placement::as_bytes")]
    pub placement: Placement,
}

impl Move {
    /// The move that was made in a turn of a modern game.
    pub fn of(turn: &Turn) -> Self {
        Self { holds: turn.holds(), placement: Placement::of_lock(&turn.lock) }
    }

    /// `None` if the game does not allow it.
    pub fn strokes(self, game: &Game) -> Option<Vec<Stroke>> {
        let mut game = game.clone();
        let mut strokes = Vec::new();
        if self.holds {
            strokes.push(Stroke::press(Action::Hold));
            if !game.apply(Action::Hold) {
                return None;
            }
        }
        Some([strokes, self.placement.strokes(&game)?].concat())
    }

    /// Makes it without its keys, so the drop's points are only a guess.
    pub fn make(self, game: &mut Game) -> Option<Lock> {
        if self.holds {
            game.apply(Action::Hold);
        }
        game.lock_at(self.placement.falling(), self.placement.spin)
    }
}

/// Every move, with the falling piece going on from where it is.
pub(crate) fn moves(game: &Game) -> Vec<Move> {
    let (stack, mut placements) = (Stack::of(game), Vec::new());
    match game.piece() {
        Some(piece) if is_at_its_spawn(game) => placements = stack.placements(piece),
        _ => {
            explore(game, |placement| {
                if !placements.contains(&placement) {
                    placements.push(placement);
                }
                false
            });
        }
    }
    let mut moves: Vec<Move> =
        placements.into_iter().map(|placement| Move { holds: false, placement }).collect();
    let mut held = game.clone();
    if held.apply(Action::Hold)
        && let Some(piece) = held.piece()
    {
        stack.each_placement(piece, |placement| moves.push(Move { holds: true, placement }));
    }
    moves
}

fn is_at_its_spawn(game: &Game) -> bool {
    game.falling()
        .is_some_and(|falling| falling == (srs::spawned(falling.0.kind).moved(0, 1), Spin::None, 0))
}

impl Placement {
    /// The fewest keys that lock a modern game's falling piece here, from where it is now.
    ///
    /// They end with the drop, and are all stamped with the game's tick. A key held to the wall or the
    /// floor is a press and its repeats, and counts as one; a half turn counts as two, as in finesse.
    /// `None` if that is another piece, or it cannot get here.
    pub fn keys(&self, game: &Game) -> Option<Vec<Input>> {
        let stamped = |stroke: Stroke| Input { tick: game.tick(), stroke };
        Some(self.strokes(game)?.into_iter().map(stamped).collect())
    }

    /// The fewest keys for these columns and this shape on an empty board, without the drop.
    #[inline]
    pub(crate) fn usual_strokes(&self) -> &'static [Stroke] {
        &USUAL_STROKES[self.piece as usize][usize::from(self.facing)][usize::from(self.x)]
    }

    pub(crate) fn strokes(&self, game: &Game) -> Option<Vec<Stroke>> {
        explore(game, |placement| placement == *self)
    }
}

/// It is indexed by piece, facing and column.
static USUAL_STROKES: LazyLock<[[[Vec<Stroke>; WIDTH]; 4]; 7]> = LazyLock::new(|| {
    Piece::ALL.map(|piece| {
        let game = Game::new(&Setup::of(Kind::modern(Mode::Practice)).with_pieces(&[piece]));
        let mut table: [[Vec<Stroke>; WIDTH]; 4] = Default::default();
        for it in Stack::default().placements(piece) {
            let mut strokes = it.strokes(&game).expect("every column is open");
            strokes.pop();
            table[usize::from(it.facing)][usize::from(it.x)] = strokes;
        }
        table
    })
});

#[derive(Clone, Copy)]
struct Waypoint {
    piece: Falling,
    spin: Spin,
    upward_kicks: u32,
    /// The stop before, the key that led here, and how many times it acted.
    came_by: Option<(usize, Action, usize)>,
}

/// Offers what a drop would come to from each stop, cheapest first, and returns the keys for the
/// first that is taken.
fn explore(game: &Game, mut takes: impl FnMut(Placement) -> bool) -> Option<Vec<Stroke>> {
    let (piece, spin, upward_kicks) = game.falling()?;
    let (stack, mut stops) =
        (game.occupancy(), vec![Waypoint { piece, spin, upward_kicks, came_by: None }]);
    let mut cheapest = vec![u32::MAX; 3 * 4 * WIDTH * HEIGHT];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, n))) = queue.pop() {
        let stop = stops[n];
        if cost > cheapest[stop.index()] {
            continue;
        }
        let rows = stack.drop_distance(&stop.piece)? as i32;
        if takes(Placement::of(
            &stop.piece.moved(0, rows),
            if rows == 0 { stop.spin } else { Spin::None },
        )) {
            return Some(strokes_to(n, &stops));
        }
        stop.each_key(n, rows, stack, |next, extra| {
            if cost + extra < cheapest[next.index()] {
                cheapest[next.index()] = cost + extra;
                queue.push(Reverse((cost + extra, stops.len())));
                stops.push(next);
            }
        });
    }
    None
}

impl Waypoint {
    fn index(&self) -> usize {
        let (x, y) = geometry::position(&self.piece);
        ((self.spin as usize * 4 + usize::from(self.piece.facing)) * WIDTH + usize::from(x))
            * HEIGHT
            + usize::from(y)
    }

    /// Gives each stop that one key leads to, with its cost. This is stop `n`, `rows` above its rest.
    fn each_key(&self, n: usize, rows: i32, stack: &Occupancy, mut next: impl FnMut(Self, u32)) {
        let moved = |action: Action, (dx, dy): (i32, i32), times: i32| Self {
            piece: self.piece.moved(dx * times, dy * times),
            spin: Spin::None,
            came_by: Some((n, action, times as usize)),
            ..*self
        };
        for (action, dx) in [(Action::Left, -1), (Action::Right, 1)] {
            let fits =
                |columns: &i32| stack.drop_distance(&self.piece.moved(dx * columns, 0)).is_some();
            if let Some(furthest) = (1..).take_while(fits).last() {
                next(moved(action, (dx, 0), 1), KEY);
                next(moved(action, (dx, 0), furthest), KEY);
            }
        }
        let is_late = matches!(self.came_by, Some((_, Action::Left | Action::Right, _)));
        for (action, way, cost) in [
            (Action::Cw, Rotation::Cw, KEY),
            (Action::Ccw, Rotation::Ccw, KEY),
            (Action::Flip, Rotation::Flip, 2 * KEY - 1),
        ] {
            let may_rise = self.upward_kicks < MAX_UPWARD_KICKS;
            let Some(turned) = srs::turn(stack, &self.piece, way, may_rise) else { continue };
            let stop = Self {
                piece: turned.piece,
                spin: if turned.drop_distance == 0 {
                    spin(stack, &turned.piece, turned.test)
                } else {
                    Spin::None
                },
                upward_kicks: self.upward_kicks + u32::from(turned.rose),
                came_by: Some((n, action, 1)),
            };
            next(stop, cost + if is_late { LATE_TURN } else { 0 });
        }
        for fall in 1..=rows {
            let difficulty = if fall == rows { SOFT_DROP } else { STOPPING_SHORT };
            next(moved(Action::Down, (0, 1), fall), KEY + difficulty);
        }
    }
}

fn strokes_to(mut n: usize, stops: &[Waypoint]) -> Vec<Stroke> {
    let mut strokes = vec![Stroke::press(Action::Drop)];
    while let Some((before, action, times)) = stops[n].came_by {
        strokes.extend(std::iter::repeat_n(Stroke::repeat(action), times - 1));
        strokes.push(Stroke::press(action));
        n = before;
    }
    strokes.reverse();
    strokes
}
