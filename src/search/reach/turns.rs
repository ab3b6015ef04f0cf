//! Which positions a turn leads to. Each kick table, piece and facing has its own copy of the code,
//! in which the kicks are constants.

use crate::engine::{KickTable, Movement, Piece, Rotation};
use crate::search::geometry::{WayIn, way_in};

/// Each column has a bit for each height. Nothing fits in the six spare columns, so an index that
/// wraps round finds a wall on either side.
pub(super) type Positions = [u64; 16];

/// The wanted heights that a turn leads to, by whether its kick forces a full spin.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrivals {
    pub forced: u64,
    pub unforced: u64,
}

/// The arguments are where this facing fits, what each facing has reached, a column, the wanted
/// heights in that column, and the rules.
pub(super) type TurnsInto = fn(&Positions, &[Positions; 4], usize, u64, &Movement) -> Arrivals;

impl Arrivals {
    #[inline(always)]
    pub fn all(self) -> u64 {
        self.forced | self.unforced
    }
}

/// Returns a function for each facing that the piece can turn into.
#[inline]
pub(super) fn turns_of(table: KickTable, piece: Piece) -> &'static [TurnsInto; 4] {
    static ALL: [[[TurnsInto; 4]; 7]; KickTable::ALL.len()] =
        [for_each_piece::<0>(), for_each_piece::<1>(), for_each_piece::<2>()];
    &ALL[table as usize][piece as usize]
}

const fn for_each_piece<const TABLE: usize>() -> [[TurnsInto; 4]; 7] {
    // The J, L, S, T and Z fill the same rectangles of their boxes, so their kicks move them alike.
    let others = for_each_facing::<TABLE, { Piece::T as usize }>();
    let mut all = [others; 7];
    all[Piece::I as usize] = for_each_facing::<TABLE, { Piece::I as usize }>();
    all[Piece::O as usize] = [|_, _, _, _, _| Arrivals::default(); 4];
    all
}

const fn for_each_facing<const TABLE: usize, const PIECE: usize>() -> [TurnsInto; 4] {
    [
        turns_into::<TABLE, PIECE, 0>,
        turns_into::<TABLE, PIECE, 1>,
        turns_into::<TABLE, PIECE, 2>,
        turns_into::<TABLE, PIECE, 3>,
    ]
}

fn turns_into<const TABLE: usize, const PIECE: usize, const FACING: u8>(
    fits: &Positions,
    reached: &[Positions; 4],
    x: usize,
    wanted: u64,
    movement: &Movement,
) -> Arrivals {
    let [clockwise, anticlockwise, half_turn] = const {
        let (table, piece) = (KickTable::ALL[TABLE], Piece::ALL[PIECE]);
        [
            way_in(table, piece, FACING, Rotation::Cw),
            way_in(table, piece, FACING, Rotation::Ccw),
            way_in(table, piece, FACING, Rotation::Flip),
        ]
    };
    let mut arrivals = Arrivals::default();
    add_arrivals(clockwise, fits, reached, x, movement, &mut arrivals);
    add_arrivals(anticlockwise, fits, reached, x, movement, &mut arrivals);
    if movement.has_half_turns {
        add_arrivals(half_turn, fits, reached, x, movement, &mut arrivals);
    }
    Arrivals { forced: arrivals.forced & wanted, unforced: arrivals.unforced & wanted }
}

#[inline(always)]
fn add_arrivals(
    way: WayIn,
    fits: &Positions,
    reached: &[Positions; 4],
    x: usize,
    movement: &Movement,
    arrivals: &mut Arrivals,
) {
    let column = |right: i8| x.wrapping_add_signed(right.into()) % 16;
    let raised = |positions: u64, rows: i8| positions.rotate_left(rows as u32);
    for test in 0..way.tests {
        let (dx, dy) = way.kicks[test];
        let mut by_this_test = raised(reached[usize::from(way.from)][column(-dx)], dy);
        for &(earlier_dx, earlier_dy) in &way.kicks[..test] {
            by_this_test &= !raised(fits[column(earlier_dx - dx)], dy - earlier_dy);
        }
        if movement.spins.forces_a_full_spin(way.from, way.rotation, test) {
            arrivals.forced |= by_this_test;
        } else {
            arrivals.unforced |= by_this_test;
        }
    }
}
