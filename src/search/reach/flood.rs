//! The search for the positions that only a turn leads to, and for spins.
//!
//! It asks of each position that is not reached yet what could lead into it, since those are few.

use super::height;
use super::turns::{Arrivals, Positions, TurnsInto, turns_of};
use crate::engine::{Falling, HEIGHT, Movement, Piece, Spin, WIDTH};
use crate::search::geometry::{self, OUTLINES, looks};
use crate::search::placement::Placement;

const CEILING: u64 = u64::MAX << HEIGHT;
const EVERY_LANE: u64 = ((1 << WIDTH) - 1) * 0x0001_0001_0001_0001;
/// Where a T's middle cell is in each facing, from its position.
pub(super) const T_MIDDLES: [(usize, u32); 4] = [(1, 0), (0, 1), (1, 1), (1, 1)];

/// What is known of a stack before any turn is tried. Each array has an entry for each facing, and
/// each set of lanes has 16 bits for each facing, a bit for each column.
pub(super) struct Survey {
    pub fits: [Positions; 4],
    pub reached: [Positions; 4],
    /// These lanes have a position that fits and is not reached yet.
    pub open: u64,
    /// These lanes may have a placement that is not listed yet.
    pub to_report: u64,
}

pub(super) struct Flood<'a> {
    columns: &'a [u64; WIDTH],
    piece: Piece,
    movement: &'a Movement,
    turns: &'static [TurnsInto; 4],
    survey: &'a mut Survey,
    /// The column and the height at which the piece starts on a tall stack. On a low one it starts
    /// in the open sky, and its drops from there are listed already.
    spawn: Option<(usize, u64)>,
}

/// Searches a stack on which nothing counts as open to the sky.
pub(super) fn list_from_the_spawn(
    columns: &[u64; WIDTH],
    piece: Piece,
    movement: &Movement,
    follows_a_clear: bool,
    found: &mut Vec<Placement>,
) {
    let fits: [Positions; 4] = OUTLINES[piece as usize].map(|outline| {
        std::array::from_fn(|x| {
            let blocked = |&(dx, dy): &(u8, u8)| {
                columns.get(x + usize::from(dx)).map_or(u64::MAX, |column| (column | CEILING) >> dy)
            };
            !outline.cells.iter().map(blocked).fold(CEILING, |all, rows| all | rows)
        })
    });
    let stack_height = || height(columns.iter().fold(0, |all, column| all | column));
    let drop_distance = |piece: &Falling| {
        let (x, y) = geometry::position(piece);
        (fits[0][usize::from(x)] << (63 - y)).leading_ones().checked_sub(1)
    };
    let spawn = movement.spawn.place(piece, follows_a_clear, stack_height, drop_distance);
    let Some((x, y)) = spawn.map(|(piece, _)| geometry::position(&piece)) else { return };
    let (x, start, mut reached) = (usize::from(x), 1 << y, [[0; 16]; 4]);
    reached[0][x] = fall(start, fits[0][x]);
    let to_report = EVERY_LANE >> (16 * (4 - looks(piece)));
    let survey = &mut Survey { fits, reached, open: EVERY_LANE, to_report };
    Flood { spawn: Some((x, start)), ..Flood::new(columns, piece, movement, survey) }.finish(found);
}

/// Returns the facing and the column of the first of these lanes.
#[inline(always)]
fn first_lane(lanes: u64) -> (usize, usize) {
    (lanes.trailing_zeros() as usize / 16 % 4, lanes.trailing_zeros() as usize % 16)
}

impl<'a> Flood<'a> {
    #[inline(always)]
    pub fn new(
        columns: &'a [u64; WIDTH],
        piece: Piece,
        movement: &'a Movement,
        survey: &'a mut Survey,
    ) -> Self {
        Self {
            columns,
            piece,
            movement,
            turns: turns_of(movement.kicks, piece),
            survey,
            spawn: None,
        }
    }

    #[inline(always)]
    pub fn finish(&mut self, found: &mut Vec<Placement>) {
        self.spread();
        let mut lanes = self.survey.to_report;
        while lanes != 0 {
            let (look, x) = first_lane(lanes);
            self.report(look, x, found);
            lanes &= lanes - 1;
        }
    }

    /// Reaches all that it can of the open positions.
    #[inline(always)]
    fn spread(&mut self) {
        // The lanes take turns in a ring, so those after the latest one come first.
        let (mut waiting, mut later_lanes) = (self.survey.open, u64::MAX);
        while waiting != 0 {
            let next = if waiting & later_lanes != 0 { waiting & later_lanes } else { waiting };
            let ((facing, x), lane) = (first_lane(next), next & next.wrapping_neg());
            (waiting, later_lanes) = (waiting ^ lane, lane.wrapping_neg());
            let (fits, reached) = (self.survey.fits[facing][x], &self.survey.reached[facing]);
            let wanted = fits & !reached[x];
            let mut new = wanted & (beside(reached, x) | reached[x] >> 1);
            if new != wanted {
                new |= self.turned_into(facing, x, wanted & !new).all();
            }
            let reached = &mut self.survey.reached[facing][x];
            *reached |= fall(new, fits);
            if *reached == fits {
                self.survey.open &= !lane;
                // A place that is reached need not be reached in the facing that looks the same.
                let open = self.survey.open;
                if looks(self.piece) == 2 && self.spawn.is_none() && open & open >> 32 == 0 {
                    return;
                }
            }
            // A new position may lead into any other lane that is still open.
            if new != 0 {
                waiting = self.survey.open & !lane;
            }
        }
    }

    #[inline(always)]
    fn turned_into(&self, facing: usize, x: usize, wanted: u64) -> Arrivals {
        let Survey { fits, reached, .. } = &*self.survey;
        self.turns[facing](&fits[facing], reached, x, wanted, self.movement)
    }

    #[inline(always)]
    fn report(&self, look: usize, x: usize, found: &mut Vec<Placement>) {
        let mut add = |mut heights: u64, spin: Spin| {
            while heights != 0 {
                let position = (x as u8, heights.trailing_zeros() as u8);
                found.push(Placement::new(self.piece, look as u8, position, spin));
                heights &= heights - 1;
            }
        };
        let twin = if looks(self.piece) == 2 { (look + 2) % 4 } else { look };
        let (fits, reached) = (&self.survey.fits[look], &self.survey.reached[look]);
        let resting = (reached[x] | self.survey.reached[twin][x]) & !(fits[x] << 1);
        let (cornered, faced) = if self.piece == Piece::T { self.corners(look, x) } else { (0, 0) };
        let immobile = match self.movement.spins.spins_when_immobile(self.piece) {
            true => !(fits[x] >> 1 | beside(fits, x)),
            false => 0,
        };
        // On a low stack the highest resting position is the drop, which is listed already.
        let mut plain =
            if self.spawn.is_some() { resting } else { resting & !(1 << (resting | 1).ilog2()) };
        let would_spin = resting & (cornered | immobile);
        if would_spin != 0 {
            let [full, mini] = self.spins(look, twin, x, would_spin, (cornered, faced));
            add(full, Spin::Full);
            add(mini, Spin::Mini);
            // Such a place is a plain placement too only if something but a turn can come last.
            let spawn = self.spawn.filter(|&(column, _)| (look, column) == (0, x));
            plain &=
                !would_spin | reached[x] >> 1 | beside(reached, x) | spawn.map_or(0, |it| it.1);
        }
        add(plain, Spin::None);
    }

    /// Returns those of these positions that a turn makes a full spin, and those that one makes a mini.
    fn spins(
        &self,
        look: usize,
        twin: usize,
        x: usize,
        wanted: u64,
        (cornered, faced): (u64, u64),
    ) -> [u64; 2] {
        let Arrivals { forced, unforced } = self.turned_into(look, x, wanted);
        let as_the_twin = if twin == look { 0 } else { self.turned_into(twin, x, wanted).all() };
        let full = cornered & (forced | unforced & faced);
        [full, cornered & unforced & !faced | !cornered & (forced | unforced | as_the_twin)]
    }

    /// Returns the heights at which a T has three corners blocked, and those at which both that it
    /// points between are.
    #[inline(always)]
    fn corners(&self, facing: usize, x: usize) -> (u64, u64) {
        let (middle_x, middle_y) = T_MIDDLES[facing];
        let with_floor =
            |x: usize| self.columns.get(x).map_or(u64::MAX, |column| (column | CEILING) << 1 | 1);
        let (left, right) =
            (with_floor((x + middle_x).wrapping_sub(1)), with_floor(x + middle_x + 1));
        let (high, low) = (middle_y + 2, middle_y);
        let clockwise @ [a, b, c, d] = [left >> high, right >> high, right >> low, left >> low];
        (a & b & (c | d) | c & d & (a | b), clockwise[facing] & clockwise[(facing + 1) % 4])
    }
}

/// Returns the positions in the columns on either side.
#[inline(always)]
fn beside(positions: &Positions, x: usize) -> u64 {
    positions[(x + 15) % 16] | positions[(x + 1) % 16]
}

/// Returns these positions, and all that they can fall to.
#[inline(always)]
fn fall(mut positions: u64, fits: u64) -> u64 {
    while positions >> 1 & fits & !positions != 0 {
        positions |= positions >> 1 & fits;
    }
    positions
}
