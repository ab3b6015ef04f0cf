//! The placements on a low stack, with a vector lane for each column.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};

use super::flood::{Flood, Survey, T_MIDDLES};
use super::turns::Positions;
use crate::engine::{Movement, Piece, Spin, WIDTH};
use crate::search::geometry::{Outline, looks, outline};
use crate::search::lanes::{heights, lanes_in_use, rows_below};
use crate::search::placement::Placement;

/// The lanes beyond the board are walls. They are signed, so that a shift leaves them full.
const WALL: i32 = -1;

/// Each piece has its own copy of the code, in which its shapes are constants.
#[inline(always)]
pub(super) fn list<S: Simd>(
    simd: S,
    columns: &[u64; WIDTH],
    piece: Piece,
    movement: &Movement,
    found: &mut Vec<Placement>,
) {
    // Each copy is a function of its own, or an unoptimised build would need a huge stack frame.
    macro_rules! list_for {
        ($piece:ident) => {
            simd.vectorize(
                #[inline(always)]
                || {
                    list_for::<S, { Piece::$piece as usize }, { looks(Piece::$piece) }>(
                        simd, columns, movement, found,
                    )
                },
            )
        };
    }
    match piece {
        Piece::I => list_for!(I),
        Piece::J => list_for!(J),
        Piece::L => list_for!(L),
        Piece::O => list_for!(O),
        Piece::S => list_for!(S),
        Piece::T => list_for!(T),
        Piece::Z => list_for!(Z),
    }
}

/// Runs the body for each facing that looks different, with the facing as a constant.
macro_rules! for_each_look {
    ($look:ident => $body:block) => {
        for_each_look!($look, $body, 0 1 2 3)
    };
    ($look:ident, $body:block, $($n:literal)*) => {$(
        if $n < LOOKS {
            let $look: usize = $n % LOOKS;
            $body
        }
    )*};
}

#[inline(always)]
fn list_for<S: Simd, const PIECE: usize, const LOOKS: usize>(
    simd: S,
    columns: &[u64; WIDTH],
    movement: &Movement,
    found: &mut Vec<Placement>,
) {
    let piece = Piece::ALL[PIECE];
    let outlines = const { outlines(Piece::ALL[PIECE]) };
    let none = i32x16::splat(simd, 0);
    let stack = i32x16::from_fn(simd, |x| columns.get(x).map_or(WALL, |&column| column as i32));
    let (cells, tops) = (with_neighbours(stack), with_neighbours(heights(stack)));
    let (mut fits, mut reached, mut covered) = ([none; LOOKS], [none; LOOKS], [none; LOOKS]);
    let (mut cornered, mut any_covered, mut any_cornered) = ([none; LOOKS], none, none);
    for_each_look!(look => {
        let landing = landing_heights(&tops, &outlines[look]);
        let first = Placement::new(piece, look as u8, (0, 0), Spin::None);
        // Adding every lane and taking back the spare ones is quicker than picking some out.
        let len = found.len() + WIDTH + 1 - usize::from(outlines[look].width);
        found.extend_from_slice(&drops_at(simd, landing, first));
        found.truncate(len);

        let shaded = rows_below(landing);
        fits[look] = !blocked(&cells, &outlines[look]);
        reached[look] = fits[look] & !shaded;
        covered[look] = resting(fits[look]) & shaded;
        any_covered |= covered[look];
        // A T can spin into a place that is open to the sky, so those places need a second look too.
        if piece == Piece::T {
            cornered[look] = resting(fits[look]) & three_corners(&cells, T_MIDDLES[look]);
            any_cornered |= cornered[look];
        }
    });
    if lanes_in_use(any_covered | any_cornered) == 0 {
        return;
    }

    // No other piece can spin in a place that it can slide or fall into.
    if slide(simd, &fits, &covered, &mut reached) && lanes_in_use(any_cornered) == 0 {
        return list_all(piece, &covered, found);
    }
    let (mut open, mut to_report) = (0, 0);
    for_each_look!(look => {
        // A facing that looks the same is searched too, since its kicks differ.
        let facings = if LOOKS == 2 { 1 << (16 * look) | 1 << (16 * look + 32) } else { 1 << (16 * look) };
        open |= u64::from(lanes_in_use(fits[look] & !reached[look])) * facings;
        to_report |= u64::from(lanes_in_use(covered[look] | cornered[look])) << (16 * look);
    });
    let survey = &mut Survey { fits: widened(&fits), reached: widened(&reached), open, to_report };
    Flood::new(columns, piece, movement, survey).finish(found);
}

const fn outlines(piece: Piece) -> [Outline; 4] {
    [outline(piece, 0), outline(piece, 1), outline(piece, 2), outline(piece, 3)]
}

/// Returns the columns, and the same seen from one, two and three columns to the left.
#[inline(always)]
fn with_neighbours<S: Simd>(columns: i32x16<S>) -> [i32x16<S>; 4] {
    [
        columns,
        columns.shift_elements_left::<1>(WALL),
        columns.shift_elements_left::<2>(WALL),
        columns.shift_elements_left::<3>(WALL),
    ]
}

/// Returns the height at which the outline lands from above.
#[inline(always)]
fn landing_heights<S: Simd>(tops: &[i32x16<S>; 4], outline: &Outline) -> i32x16<S> {
    let [a, b, c, d] = outline.cells;
    (tops[usize::from(a.0)] - i32::from(a.1))
        .max(tops[usize::from(b.0)] - i32::from(b.1))
        .max((tops[usize::from(c.0)] - i32::from(c.1)).max(tops[usize::from(d.0)] - i32::from(d.1)))
}

/// Returns the positions at which the outline meets a cell.
#[inline(always)]
fn blocked<S: Simd>(neighbours: &[i32x16<S>; 4], outline: &Outline) -> i32x16<S> {
    let [a, b, c, d] = outline.cells;
    (neighbours[usize::from(a.0)] >> u32::from(a.1))
        | (neighbours[usize::from(b.0)] >> u32::from(b.1))
        | (neighbours[usize::from(c.0)] >> u32::from(c.1))
        | (neighbours[usize::from(d.0)] >> u32::from(d.1))
}

#[inline(always)]
fn resting<S: Simd>(fits: i32x16<S>) -> i32x16<S> {
    fits & !(fits << 1)
}

/// Returns the positions at which three corners of a T are blocked.
#[inline(always)]
fn three_corners<S: Simd>(neighbours: &[i32x16<S>; 4], (x, y): (usize, u32)) -> i32x16<S> {
    let left = if x == 0 { neighbours[0].shift_elements_right::<1>(WALL) } else { neighbours[0] };
    let (left, right) = ((left << 1) | 1, (neighbours[x + 1] << 1) | 1);
    let [a, b, c, d] = [left >> (y + 2), right >> (y + 2), right >> y, left >> y];
    (a & b & (c | d)) | (c & d & (a | b))
}

/// Returns a drop for each lane. `first` is the one at the bottom left of an empty board.
#[inline(always)]
fn drops_at<S: Simd>(simd: S, landing: i32x16<S>, first: Placement) -> [Placement; 16] {
    let rows = landing.cast_unsigned() << Placement::ROW_SHIFT;
    let on_the_floor = u32x16::from_fn(simd, |x| first.bits() + x as u32);
    (rows + on_the_floor).to_array().map(Placement::from_bits)
}

/// Spreads the reached positions sideways and down. It stops, and returns `true`, as soon as all the
/// wanted ones are reached.
#[inline(always)]
fn slide<S: Simd, const LOOKS: usize>(
    simd: S,
    fits: &[i32x16<S>; LOOKS],
    wanted: &[i32x16<S>; LOOKS],
    reached: &mut [i32x16<S>; LOOKS],
) -> bool {
    loop {
        let [mut growth, mut missing] = [i32x16::splat(simd, 0); 2];
        for_each_look!(look => {
            let before = reached[look];
            let beside = before.shift_elements_left::<1>(0) | before.shift_elements_right::<1>(0);
            reached[look] |= (beside | (before >> 1)) & fits[look];
            growth |= reached[look] & !before;
            missing |= wanted[look] & !reached[look];
        });
        if lanes_in_use(missing) == 0 {
            return true;
        } else if lanes_in_use(growth) == 0 {
            return false;
        }
    }
}

/// Adds a placement with no spin for each of these positions.
#[inline(always)]
fn list_all<S: Simd, const LOOKS: usize>(
    piece: Piece,
    positions: &[i32x16<S>; LOOKS],
    found: &mut Vec<Placement>,
) {
    let (mut lanes, mut words) = (0, [[0; 16]; 4]);
    for_each_look!(look => {
        lanes |= u64::from(lanes_in_use(positions[look])) << (16 * look);
        words[look] = positions[look].to_array();
    });
    while lanes != 0 {
        let (look, x) = (lanes.trailing_zeros() as u8 / 16, lanes.trailing_zeros() as u8 % 16);
        let mut rows = words[usize::from(look)][usize::from(x)];
        while rows != 0 {
            found.push(Placement::new(piece, look, (x, rows.trailing_zeros() as u8), Spin::None));
            rows &= rows - 1;
        }
        lanes &= lanes - 1;
    }
}

/// Returns the positions of all four facings as plain words.
#[inline(always)]
fn widened<S: Simd, const LOOKS: usize>(looks: &[i32x16<S>; LOOKS]) -> [Positions; 4] {
    let mut words = [[0; 16]; 4];
    for (facing, words) in words.iter_mut().enumerate() {
        let (left, right) = looks[facing % LOOKS].cast_unsigned().widen();
        left.store_slice(&mut words[..8]);
        right.store_slice(&mut words[8..]);
    }
    words
}
