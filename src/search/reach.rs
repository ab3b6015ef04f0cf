//! The placement generator.
//!
//! For each facing and column, one word holds every height at which the piece fits, and another those
//! that it can reach. On all but a very tall stack, whatever is open to the sky is reached at once. So
//! only the few positions under an overhang are left to search, by asking what could lead into them.

use super::geometry::{self, FACINGS, looks};
use super::placement::Placement;
use crate::engine::{FIFTH_TEST, HEIGHT, Piece, Spin, WIDTH, srs};

/// Up to this height, a piece can take every facing and column before it falls.
pub(super) const LOW_STACK: u32 = 17;
/// Empty columns on each side, so that a kick can look past the wall.
const MARGIN: usize = 3;
const CEILING: u64 = u64::MAX << HEIGHT;
const T: usize = Piece::T as usize;

/// It is indexed by facing and column, and has a bit for each height.
type Positions = [[u64; 16]; 4];

#[inline]
pub(super) fn height(column: u64) -> u32 {
    (column << 1 | 1).ilog2()
}

/// Each piece has its own copy of the code, in which its shapes and kicks are constants.
#[inline]
pub(super) fn each_placement<const FLIPS: bool>(
    columns: &[u64; WIDTH],
    piece: Piece,
    found: impl FnMut(Placement),
) {
    match piece {
        Piece::I => Flood::<0, FLIPS>::run(columns, found),
        Piece::J => Flood::<1, FLIPS>::run(columns, found),
        Piece::L => Flood::<2, FLIPS>::run(columns, found),
        Piece::O => Flood::<3, FLIPS>::run(columns, found),
        Piece::S => Flood::<4, FLIPS>::run(columns, found),
        Piece::T => Flood::<5, FLIPS>::run(columns, found),
        Piece::Z => Flood::<6, FLIPS>::run(columns, found),
    }
}

struct Flood<const P: usize, const FLIPS: bool> {
    /// It is filled only for the facings that look different.
    fits: Positions,
    reached: Positions,
    /// By facing, a bit for each column that has a position which fits and is not reached yet.
    open: [u32; 4],
}

/// Runs the body for each facing in turn, with the facing as a constant.
macro_rules! for_facings {
    ($facing:ident < $count:expr => $body:expr) => {
        for_facings!($facing, $count, $body, 0 1 2 3)
    };
    ($facing:ident, $count:expr, $body:expr, $($n:literal)*) => {$({
        const $facing: usize = $n;
        if $facing < $count {
            $body;
        }
    })*};
}

impl<const P: usize, const FLIPS: bool> Flood<P, FLIPS> {
    const PIECE: Piece = Piece::ALL[P];
    const LOOKS: usize = looks(Self::PIECE);
    /// An O never turns.
    const FACINGS: usize = if Self::LOOKS == 1 { 1 } else { 4 };

    fn run(columns: &[u64; WIDTH], mut found: impl FnMut(Placement)) {
        let mut search = Self { fits: [[0; 16]; 4], reached: [[0; 16]; 4], open: [0; 4] };
        let is_low = columns.iter().fold(0, |all, column| all | column) >> LOW_STACK == 0;
        let walled = columns.map(|column| column | CEILING);
        // On a tall stack nothing counts as open to the sky.
        let shaded = columns
            .map(|column| if is_low { ((1 << height(column)) - 1) | CEILING } else { u64::MAX });
        for_facings!(F < Self::LOOKS => search.survey::<F>(&walled, &shaded));
        let spawn = if is_low { None } else { search.spawn() };
        let mut has_grown = search.open != [0; 4];
        while std::mem::take(&mut has_grown) {
            for_facings!(F < Self::FACINGS => has_grown |= search.spread::<F>());
        }
        for_facings!(F < Self::LOOKS => search.report::<F>(&walled, spawn, &mut found));
    }

    #[inline(always)]
    fn survey<const F: usize>(&mut self, walled: &[u64; WIDTH], shaded: &[u64; WIDTH]) {
        let facing = const { &FACINGS[P][F] };
        let mut open = 0;
        for x in 0..WIDTH + 1 - facing.width {
            let clear_of = |columns: &[u64; WIDTH]| {
                let [a, b, c, d] = facing.cells;
                let blocked = |(dx, dy): (usize, u32)| columns[x + dx] >> dy;
                !(blocked(a) | blocked(b) | blocked(c) | blocked(d) | CEILING)
            };
            let (fits, under_the_sky) = (clear_of(walled), clear_of(shaded));
            (self.fits[F][MARGIN + x], self.reached[F][MARGIN + x]) = (fits, under_the_sky);
            open |= u32::from(fits != under_the_sky) << (MARGIN + x);
        }
        self.open[F] = open;
        if Self::LOOKS == 2 {
            (self.reached[(F + 2) % 4], self.open[(F + 2) % 4]) = (self.reached[F], open);
        }
    }

    /// Returns the column and the position in which the piece appears.
    fn spawn(&mut self) -> Option<(usize, u64)> {
        let (x, y) = geometry::position(&srs::spawned(Self::PIECE));
        let (x, above) = (MARGIN + usize::from(x), 1 << y);
        let fits = self.fits[0][x];
        if fits & above == 0 {
            return None;
        }
        let start = if fits & above >> 1 != 0 { above >> 1 } else { above };
        self.reached[0][x] = fall(start, fits);
        Some((x, start))
    }

    /// Reaches what it can of the open positions, and says whether there was any.
    #[inline(always)]
    fn spread<const F: usize>(&mut self) -> bool {
        let (mut columns, mut has_grown) = (self.open[F], false);
        while columns != 0 {
            let x = (columns.trailing_zeros() as usize).clamp(MARGIN, MARGIN + WIDTH - 1);
            columns &= columns - 1;
            let (fits, reached) = (self.fits[F % Self::LOOKS][x], &self.reached[F]);
            let wanted = fits & !reached[x];
            let mut new = wanted & (reached[x - 1] | reached[x + 1]);
            if new != wanted && Self::FACINGS > 1 {
                let (by_early_tests, by_the_fifth) = self.turned_into::<F>(x, wanted & !new);
                new |= by_early_tests | by_the_fifth;
            }
            if new != 0 {
                has_grown = true;
                self.reached[F][x] |= fall(new, fits);
                if self.reached[F][x] == fits {
                    self.open[F] &= !(1 << x);
                }
            }
        }
        has_grown
    }

    /// Which of these positions a turn leads to: by one of the first four tests, and by the fifth.
    #[inline(always)]
    fn turned_into<const F: usize>(&self, x: usize, wanted: u64) -> (u64, u64) {
        let fits = &self.fits[F % Self::LOOKS];
        let column = |shift: i32| x.wrapping_add_signed(shift as isize) % 16;
        let raised = |positions: u64, rows: i32| positions.rotate_left(rows as u32);
        let mut arrived = (0, 0);
        for way in &const { &FACINGS[P][F].ways_in }[..if FLIPS { 3 } else { 2 }] {
            for test in 0..way.len {
                let (dx, dy) = way.kicks[test];
                let mut by_it = wanted & raised(self.reached[way.from][column(-dx)], dy);
                for &(earlier_dx, earlier_dy) in &way.kicks[..test] {
                    by_it &= !raised(fits[column(earlier_dx - dx)], dy - earlier_dy);
                }
                *(if test == usize::from(FIFTH_TEST) { &mut arrived.1 } else { &mut arrived.0 }) |=
                    by_it;
            }
        }
        arrived
    }

    #[inline(always)]
    fn report<const F: usize>(
        &self,
        walled: &[u64; WIDTH],
        spawn: Option<(usize, u64)>,
        found: &mut impl FnMut(Placement),
    ) {
        for x in MARGIN..MARGIN + WIDTH + 1 - const { FACINGS[P][F].width } {
            let mut give = |mut heights: u64, spin: Spin| {
                while heights != 0 {
                    let y = heights.trailing_zeros() as u8;
                    found(Placement {
                        piece: Self::PIECE,
                        facing: F as u8,
                        x: (x - MARGIN) as u8,
                        y,
                        spin,
                    });
                    heights &= heights - 1;
                }
            };
            let alike = if Self::LOOKS == 2 { self.reached[(F + 2) % 4][x] } else { 0 };
            let mut resting = (self.reached[F][x] | alike) & !(self.fits[F][x] << 1);
            let (cornered, faced) = if P == T { corners::<F>(walled, x - MARGIN) } else { (0, 0) };
            if resting & cornered != 0 {
                let (by_early_tests, by_the_fifth) = self.turned_into::<F>(x, resting & cornered);
                give(by_the_fifth | by_early_tests & faced, Spin::Full);
                give(by_early_tests & !faced, Spin::Mini);
                let reached = &self.reached[F];
                let spawned =
                    spawn.filter(|(column, _)| (F, *column) == (0, x)).map_or(0, |it| it.1);
                resting &= !cornered | reached[x] >> 1 | reached[x - 1] | reached[x + 1] | spawned;
            }
            give(resting, Spin::None);
        }
    }
}

/// These positions, and all that they can fall to.
#[inline]
fn fall(mut positions: u64, fits: u64) -> u64 {
    while positions >> 1 & fits & !positions != 0 {
        positions |= positions >> 1 & fits;
    }
    positions
}

/// The heights at which a T has three corners blocked, and those at which both that it faces are.
#[inline(always)]
fn corners<const F: usize>(walled: &[u64; WIDTH], x: usize) -> (u64, u64) {
    let (middle_x, middle_y) = [(1, 0), (0, 1), (1, 1), (1, 1)][F];
    let with_floor = |x: usize| walled.get(x).map_or(u64::MAX, |column| column << 1 | 1);
    let (left, right) = (with_floor((x + middle_x).wrapping_sub(1)), with_floor(x + middle_x + 1));
    let (high, low) = (middle_y + 2, middle_y);
    let clockwise @ [a, b, c, d] = [left >> high, right >> high, right >> low, left >> low];
    (a & b & (c | d) | c & d & (a | b), clockwise[F] & clockwise[(F + 1) % 4])
}
