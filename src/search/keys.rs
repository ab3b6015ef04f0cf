//! The keys that bring the falling piece to a placement: the fewest, or the easiest to follow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::geometry;
use super::placement::Placement;
use super::reach::LOW_STACK;
use super::stack::Stack;
use crate::engine::{
    Action, Falling, Game, HEIGHT, Kind, Lock, MAX_UPWARD_KICKS, Mode, Piece, Rotation, Setup,
    Spin, WIDTH,
};
use crate::replay::{Input, Stroke, Turn};

/// The cost of a key. Smaller costs choose among ways that take as many keys.
const KEY: u32 = 256;
const SOFT_DROP: u32 = 4;
/// Letting go of Down in mid-air is hard to time.
const STOPPING_SHORT: u32 = 16;
/// Players turn before they shift, where either order would do.
const LATE_TURN: u32 = 1;

/// How much soft dropping a move needs. The easiest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SoftDrop {
    None,
    ToTheFloor,
    StoppingInMidAir,
}

impl SoftDrop {
    const ALL: [Self; 3] = [Self::None, Self::ToTheFloor, Self::StoppingInMidAir];

    /// Returns what a move adds to the difficulty of a line of play. One stop in mid-air is worse
    /// than a soft drop for every piece of an opener.
    pub const fn difficulty(self) -> u32 {
        match self {
            Self::None => 0,
            Self::ToTheFloor => 1,
            Self::StoppingInMidAir => 100,
        }
    }
}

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

    /// Whether the other move is the same piece one column aside, or turned once where it is.
    pub fn is_one_key_from(self, other: Self) -> bool {
        let (own, theirs) = (self.placement, other.placement);
        let columns = own.column().abs_diff(theirs.column());
        let is_near = match (own.facing() + 4 - theirs.facing()) % 4 {
            0 => columns == 1,
            2 => columns == 0,
            _ => columns <= 1,
        };
        self.holds == other.holds && is_near
    }

    /// Returns the fewest keys for the move, or `None` if the game does not allow it.
    pub fn strokes(self, game: &Game) -> Option<Vec<Stroke>> {
        Some(self.path(game, SoftDrop::StoppingInMidAir)?.iter().flat_map(KeyRun::held).collect())
    }

    /// Returns keys that a player can follow word for word: with no soft drop if possible, or else
    /// with soft drops to the floor, and only last with a stop in mid-air. A key repeats only where
    /// it is held until the piece stops, so a stop in mid-air is a number of separate presses.
    pub fn easiest_strokes(self, game: &Game) -> Option<Vec<Stroke>> {
        let path = SoftDrop::ALL.into_iter().find_map(|allowed| self.path(game, allowed))?;
        let strokes = |run: &KeyRun| match run.stops_in_mid_air {
            true => vec![Stroke::press(run.action); run.times],
            false => run.held().collect(),
        };
        Some(path.iter().flat_map(strokes).collect())
    }

    /// Returns the [difficulty](SoftDrop::difficulty) of the easiest keys for one of the game's
    /// [`moves`], or `None` if it is over the limit.
    pub fn difficulty_within(self, limit: u32, game: &Game) -> Option<u32> {
        let (stack, starts_at_spawn) = (Stack::of(game), self.holds || game.is_at_its_spawn());
        // Most moves are plain drops, which need no search for keys.
        if starts_at_spawn && stack.height() <= LOW_STACK && stack.is_a_plain_drop(self.placement) {
            return Some(0);
        }
        let mut allowed = SoftDrop::ALL.into_iter().filter(|it| it.difficulty() <= limit);
        allowed.find(|&it| self.path(game, it).is_some()).map(SoftDrop::difficulty)
    }

    fn path(self, game: &Game, allowed: SoftDrop) -> Option<Vec<KeyRun>> {
        let (mut game, mut path) = (game.clone(), Vec::new());
        if self.holds {
            path.push(KeyRun::once(Action::Hold));
            if !game.apply(Action::Hold) {
                return None;
            }
        }
        path.extend(explore(&game, allowed, |placement| placement == self.placement)?);
        Some(path)
    }

    /// Makes the move without its keys, so the drop's points are only a guess.
    pub fn make(self, game: &mut Game) -> Option<Lock> {
        if self.holds {
            game.apply(Action::Hold);
        }
        game.lock_at(self.placement.falling(), self.placement.spin())
    }
}

/// Every move, with the falling piece going on from where it is.
pub(crate) fn moves(game: &Game) -> Vec<Move> {
    let (stack, mut placements) = (Stack::of(game), Vec::new());
    let (movement, follows_a_clear) =
        (&game.rulebook().movement, game.streaks().clears_in_a_row > 0);
    match game.piece() {
        Some(piece) if game.is_at_its_spawn() => {
            stack.list_placements(piece, movement, follows_a_clear, &mut placements)
        }
        _ => {
            explore(game, SoftDrop::StoppingInMidAir, |placement| {
                if !placements.contains(&placement) {
                    placements.push(placement);
                }
                false
            });
        }
    }
    let (without_a_hold, mut held) = (placements.len(), game.clone());
    if held.apply(Action::Hold)
        && let Some(piece) = held.piece()
    {
        stack.list_placements(piece, movement, follows_a_clear, &mut placements);
    }
    let numbered = placements.into_iter().enumerate();
    numbered.map(|(n, placement)| Move { holds: n >= without_a_hold, placement }).collect()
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
        &USUAL_STROKES[self.piece() as usize][usize::from(self.facing())]
            [usize::from(self.column())]
    }

    pub(crate) fn strokes(&self, game: &Game) -> Option<Vec<Stroke>> {
        Move { holds: false, placement: *self }.strokes(game)
    }
}

/// The table is indexed by piece, facing and column.
static USUAL_STROKES: LazyLock<[[[Vec<Stroke>; WIDTH]; 4]; 7]> = LazyLock::new(|| {
    Piece::ALL.map(|piece| {
        let game = Game::new(&Setup::of(Kind::modern(Mode::Practice)).with_pieces(&[piece]));
        let mut table: [[Vec<Stroke>; WIDTH]; 4] = Default::default();
        for it in Stack::default().placements(piece) {
            let mut strokes = it.strokes(&game).expect("every column is open");
            strokes.pop();
            table[usize::from(it.facing())][usize::from(it.column())] = strokes;
        }
        table
    })
});

/// One key, and how many times in a row it acts.
#[derive(Clone, Copy)]
struct KeyRun {
    action: Action,
    times: usize,
    stops_in_mid_air: bool,
}

impl KeyRun {
    fn once(action: Action) -> Self {
        Self { action, times: 1, stops_in_mid_air: false }
    }

    /// Returns a press and its repeats.
    fn held(&self) -> impl Iterator<Item = Stroke> + use<> {
        let repeats = std::iter::repeat_n(Stroke::repeat(self.action), self.times - 1);
        std::iter::once(Stroke::press(self.action)).chain(repeats)
    }
}

#[derive(Clone, Copy)]
struct Waypoint {
    piece: Falling,
    spin: Spin,
    upward_kicks: u32,
    /// The index of the waypoint before, and the key that led from there to here.
    came_by: Option<(usize, KeyRun)>,
}

/// Offers `takes` the placement that a drop from each waypoint would give, cheapest first, and
/// returns the keys for the first placement that is taken.
fn explore(
    game: &Game,
    allowed: SoftDrop,
    mut takes: impl FnMut(Placement) -> bool,
) -> Option<Vec<KeyRun>> {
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
            return Some(path_to(n, &stops));
        }
        stop.each_key(n, rows, game, allowed, |next, extra| {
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

    /// Gives `next` each waypoint that one key leads to, with its cost. `n` is this waypoint's
    /// index, and `rows` is how far its piece can fall.
    fn each_key(
        &self,
        n: usize,
        rows: i32,
        game: &Game,
        allowed: SoftDrop,
        mut next: impl FnMut(Self, u32),
    ) {
        let (stack, movement) = (game.occupancy(), game.rulebook().movement);
        let moved = |action: Action, (dx, dy): (i32, i32), times: i32| Self {
            piece: self.piece.moved(dx * times, dy * times),
            spin: Spin::None,
            came_by: Some((
                n,
                KeyRun { action, times: times as usize, stops_in_mid_air: dy > 0 && times < rows },
            )),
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
        let is_late =
            self.came_by.is_some_and(|(_, key)| matches!(key.action, Action::Left | Action::Right));
        for (action, way, cost) in [
            (Action::Cw, Rotation::Cw, KEY),
            (Action::Ccw, Rotation::Ccw, KEY),
            (Action::Flip, Rotation::Flip, 2 * KEY - 1),
        ] {
            let may_rise = self.upward_kicks < MAX_UPWARD_KICKS;
            let Some(turned) = movement.turn(stack, &self.piece, way, may_rise) else { continue };
            let stop = Self {
                piece: turned.piece,
                spin: if turned.drop_distance == 0 {
                    movement.spins.judge(stack, &turned.piece, turned.forces_a_full_spin)
                } else {
                    Spin::None
                },
                upward_kicks: self.upward_kicks + u32::from(turned.rose),
                came_by: Some((n, KeyRun::once(action))),
            };
            next(stop, cost + if is_late { LATE_TURN } else { 0 });
        }
        for fall in 1..=rows {
            let (needed, cost) = match fall == rows {
                true => (SoftDrop::ToTheFloor, SOFT_DROP),
                false => (SoftDrop::StoppingInMidAir, STOPPING_SHORT),
            };
            if needed <= allowed {
                next(moved(Action::Down, (0, 1), fall), KEY + cost);
            }
        }
    }
}

fn path_to(mut n: usize, stops: &[Waypoint]) -> Vec<KeyRun> {
    let mut path = vec![KeyRun::once(Action::Drop)];
    while let Some((before, key)) = stops[n].came_by {
        path.push(key);
        n = before;
    }
    path.reverse();
    path
}
