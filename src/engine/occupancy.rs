//! Which cells are filled, without their colours. It is small, so trying a move copies little.

use super::piece::Falling;

pub(crate) const WIDTH: usize = 10;
pub(crate) const VISIBLE: usize = 20;
/// The visible rows and as many hidden ones above them.
pub(crate) const HEIGHT: usize = 40;
pub(super) const TOP_ROW: i32 = -20;

/// The bit of the top row in a column. Those before it are ceiling, for kicks to bump into.
const TOP_BIT: i32 = 8;
const INSIDE: u64 = 0xff_ffff_ffff << TOP_BIT;

/// The columns beyond the board are full. A column that is left of the board wraps round to them, so
/// both walls are found with no test of the index.
const COLUMNS: usize = 16;

/// A word for each column with a bit for each blocked cell, floor and ceiling included, so that
/// one look finds both whether a piece fits and how far it can fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Occupancy([u64; COLUMNS]);

fn bit(y: i32) -> i32 {
    y - TOP_ROW + TOP_BIT
}

/// Whether (x, y) is a cell of the field or of the hidden rows above it.
pub(crate) fn is_on_the_board((x, y): (i32, i32)) -> bool {
    (0..WIDTH as i32).contains(&x) && (TOP_ROW..VISIBLE as i32).contains(&y)
}

impl Occupancy {
    pub const EMPTY: Self = {
        let mut columns = [u64::MAX; COLUMNS];
        *columns.first_chunk_mut().expect("the board is narrower") = [!INSIDE; WIDTH];
        Self(columns)
    };

    fn columns(&self) -> &[u64; WIDTH] {
        self.0.first_chunk().expect("the board is narrower")
    }

    pub fn fill(&mut self, x: i32, y: i32) {
        self.0[x as usize % COLUMNS] |= 1 << bit(y);
    }

    /// Bit n says whether the cell n rows below (x, y) is blocked. A wall is blocked all the way.
    fn column_from(&self, x: i32, y: i32) -> u64 {
        self.0[x as usize % COLUMNS] >> bit(y)
    }

    pub fn is_blocked(&self, x: i32, y: i32) -> bool {
        self.column_from(x, y) & 1 == 1
    }

    /// How many rows the piece could fall, or `None` if it does not fit.
    #[inline(always)]
    pub fn drop_distance(&self, piece: &Falling) -> Option<u32> {
        // A rotation also serves a cell above the piece's position, which classic's shapes have.
        let column = |&(dx, dy): &(i8, i8)| {
            self.0[(piece.x + i32::from(dx)) as usize % COLUMNS].rotate_right(dy as u32)
        };
        let blocked =
            piece.shape.iter().map(column).fold(0, |all, rows| all | rows) >> bit(piece.y);
        blocked.trailing_zeros().checked_sub(1)
    }

    /// Removes the full rows, and returns them: bit n is set if row n - 20 was one.
    #[inline]
    pub fn clear_full_rows(&mut self) -> u64 {
        let full = self.columns().iter().fold(INSIDE, |all, column| all & column);
        let mut left = full;
        while left != 0 {
            let row = 1 << left.trailing_zeros();
            let above = (row - 1) & INSIDE;
            for column in &mut self.0[..WIDTH] {
                // Adding a run of bits to itself moves it one row down, into the emptied row.
                *column = *column - row + (*column & above);
            }
            left -= row;
        }
        full >> TOP_BIT
    }

    /// Moves the stack up a row, losing the top one, and adds a bottom row that has one hole.
    pub fn push_garbage(&mut self, hole: usize) {
        for (x, column) in self.0[..WIDTH].iter_mut().enumerate() {
            let bottom = u64::from(x != hole) << bit(VISIBLE as i32 - 1);
            *column = !INSIDE | (*column & INSIDE) >> 1 | bottom;
        }
    }

    pub fn has_cell_above(&self, x: i32, y: i32) -> bool {
        self.0[x as usize] & INSIDE & ((1 << bit(y)) - 1) != 0
    }

    /// The filled cells of each column, with the bottom row in bit 0.
    pub fn columns_from_the_floor(&self) -> [u64; WIDTH] {
        self.columns()
            .map(|column| ((column & INSIDE) << (63 - bit(VISIBLE as i32 - 1))).reverse_bits())
    }

    /// Returns the rows from the floor up to the highest filled cell.
    pub fn height(&self) -> u32 {
        let used = self.columns().iter().fold(0, |all, column| all | column) >> TOP_BIT;
        HEIGHT as u32 - used.trailing_zeros()
    }

    pub fn is_empty(&self) -> bool {
        self.columns().iter().all(|column| column & INSIDE == 0)
    }

    /// Filled visible cells that touch an empty visible cell, sorted.
    pub fn boundary(&self) -> Vec<(i32, i32)> {
        let visible = 0..VISIBLE as i32;
        let is_open = |(x, y): (i32, i32)| visible.contains(&y) && !self.is_blocked(x, y);
        (0..WIDTH as i32)
            .flat_map(|x| visible.clone().map(move |y| (x, y)))
            .filter(|&(x, y)| {
                self.is_blocked(x, y)
                    && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().any(is_open)
            })
            .collect()
    }
}
