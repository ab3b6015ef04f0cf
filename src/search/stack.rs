//! The stack as ten words, for trying many placements quickly.

use fearless_simd::Level;

use super::placement::Placement;
use super::reach;
use crate::engine::{
    Game, Lock, Movement, Piece, Rulebook, Rules, Spin, VISIBLE, WIDTH, is_on_the_board,
};

/// The filled cells of a board, without their colours. It is small and `Copy`, for searching.
///
/// ```
/// use blocktape::{Piece, Replay, Stack};
///
/// let mut game = "rules modern  pieces I  board XXXXXX.... end".parse::<Replay>()?.last();
/// let stack = Stack::of(&game);
/// let clears = |&placement: &_| stack.clone().place(placement) == 1;
/// let single = stack.placements(Piece::I).into_iter().find(clears).unwrap();
/// for input in single.keys(&game).unwrap() {
///     game.apply(input.action());
/// }
/// assert_eq!(game.lines(), 1);
/// # Ok::<(), blocktape::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stack {
    /// The bottom row is bit 0.
    pub(crate) columns: [u64; WIDTH],
}

impl Stack {
    /// A game's stack, without the falling piece. The default is an empty one.
    pub fn of(game: &Game) -> Self {
        Self { columns: game.occupancy().columns_from_the_floor() }
    }

    /// Every placement that the piece can reach from its spawn under the modern rules, once each.
    ///
    /// It takes no account of gravity, or of the limit of 15 upward kicks.
    #[inline]
    pub fn placements(&self, piece: Piece) -> Vec<Placement> {
        self.placements_with(&Rulebook::MODERN.movement, piece)
    }

    /// The same under any rules that have kicks. Classic is taken as modern.
    ///
    /// Under the league rules, a piece whose spawn is blocked has no placements, though it would be
    /// lifted if a clear had come just before.
    ///
    /// ```
    /// use blocktape::{Piece, Replay, Rules, Spin, Stack};
    ///
    /// let stack = Stack::of(&"board XXXX..XXXX XXX..XXXXX end".parse::<Replay>()?.last());
    /// let spins = |rules| stack.placements_under(rules, Piece::S).iter().any(|it| it.spin() == Spin::Mini);
    /// assert!(spins(Rules::League) && !spins(Rules::Modern));
    /// # Ok::<(), blocktape::Error>(())
    /// ```
    #[inline]
    pub fn placements_under(&self, rules: Rules, piece: Piece) -> Vec<Placement> {
        self.placements_with(&rules.rulebook().movement, piece)
    }

    #[inline]
    pub(crate) fn placements_with(&self, movement: &Movement, piece: Piece) -> Vec<Placement> {
        let mut all = Vec::with_capacity(64);
        self.list_placements(piece, movement, false, &mut all);
        all
    }

    /// Adds the piece's placements to a list, which a search can use again and again.
    #[inline]
    pub(super) fn list_placements(
        &self,
        piece: Piece,
        movement: &Movement,
        follows_a_clear: bool,
        found: &mut Vec<Placement>,
    ) {
        reach::list_placements(
            Level::new(),
            &self.columns,
            piece,
            movement,
            follows_a_clear,
            found,
        );
    }

    pub(crate) fn has_room_for(&self, placement: Placement) -> bool {
        placement.cells_from_the_floor().iter().all(|&(x, y)| self.columns[x] >> y & 1 == 0)
    }

    /// Whether the piece rests on the stack or on the floor there.
    pub(crate) fn holds_up(&self, placement: Placement) -> bool {
        placement
            .cells_from_the_floor()
            .iter()
            .any(|&(x, y)| y == 0 || self.columns[x] >> (y - 1) & 1 == 1)
    }

    /// Adds the piece and clears the rows that it fills. Returns how many there were.
    #[inline]
    pub fn place(&mut self, placement: Placement) -> u32 {
        self.place_and_clear(placement).count_ones()
    }

    /// Returns the rows that were full, a bit for each.
    #[inline(always)]
    pub(super) fn place_and_clear(&mut self, placement: Placement) -> u64 {
        // Changing every column alike suits vector instructions, which picking out four cells does not.
        let (stamp, row) = (placement.stamp(), placement.row());
        let (mut own_rows, mut full) = (0, u64::MAX);
        for (column, cells) in self.columns.iter_mut().zip(stamp) {
            *column |= cells << row;
            (own_rows, full) = (own_rows | cells, full & *column);
        }
        // Only the piece's own rows count, since another program's game may have a floor of full rows.
        self.remove_rows(full & own_rows << row)
    }

    /// Removes these rows, and returns them.
    #[inline(always)]
    fn remove_rows(&mut self, full: u64) -> u64 {
        let mut left = full;
        while left != 0 {
            let below = (1 << left.ilog2()) - 1;
            self.columns.iter_mut().for_each(|it| *it = *it & below | *it >> 1 & !below);
            left &= below;
        }
        full
    }

    /// The rows that have any cell.
    #[inline]
    pub(super) fn used_rows(&self) -> u64 {
        self.columns.iter().fold(0, |all, column| all | column)
    }

    #[inline]
    pub(crate) fn height(&self) -> u32 {
        reach::height(self.used_rows())
    }

    /// Whether the cell at (x, y) is filled, where y is 19 at the floor as in [`Game::cell`]. No
    /// cell off the board is.
    ///
    /// ```
    /// use blocktape::{Replay, Stack};
    ///
    /// let stack = Stack::of(&"board X......... .X........ end".parse::<Replay>()?.last());
    /// assert!(stack.is_filled(0, 18) && !stack.is_filled(0, 19) && !stack.is_filled(-1, 20));
    /// assert_eq!(stack.heights()[..3], [2, 1, 0]);
    /// # Ok::<(), blocktape::Error>(())
    /// ```
    pub fn is_filled(&self, x: i32, y: i32) -> bool {
        is_on_the_board((x, y)) && self.columns[x as usize] >> (VISIBLE as i32 - 1 - y) & 1 == 1
    }

    /// For each column from the left, the rows from the floor up to its highest filled cell.
    pub fn heights(&self) -> [u32; WIDTH] {
        self.columns.map(reach::height)
    }

    /// The stack once the piece is there and its rows have gone.
    pub(crate) fn after(mut self, placement: Placement) -> Self {
        self.place(placement);
        self
    }

    /// The same for a lock under any rule set, whose piece may have no SRS shape.
    pub(crate) fn after_lock(mut self, lock: &Lock) -> Self {
        let mut rows = 0;
        for (x, y) in lock.cells() {
            let row = 1 << (VISIBLE as i32 - 1 - y);
            (self.columns[x as usize], rows) = (self.columns[x as usize] | row, rows | row);
        }
        self.remove_rows(self.columns.iter().fold(rows, |all, column| all & column));
        self
    }

    pub(crate) fn cells(&self) -> u32 {
        self.columns.iter().map(|column| column.count_ones()).sum()
    }

    /// The empty cells of each column that have a filled one somewhere above.
    #[inline]
    pub(crate) fn covered(&self) -> [u64; WIDTH] {
        self.columns.map(|column| !column & ((1 << reach::height(column)) - 1))
    }

    pub(crate) fn covered_cells(&self) -> u32 {
        self.covered().iter().map(|column| column.count_ones()).sum()
    }

    /// Whether the piece could fall there from above the stack, with no spin.
    #[inline]
    pub(crate) fn is_a_plain_drop(&self, placement: Placement) -> bool {
        placement.spin() == Spin::None
            && placement.cells_from_the_floor().iter().all(|&(x, y)| self.columns[x] >> y == 0)
    }

    /// `extra` stands for whatever else tells two states apart.
    #[inline(always)]
    pub(super) fn fingerprint(&self, extra: u64) -> u64 {
        let mix = |a: u64, b: u64| {
            let product =
                u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
            (product >> 64) as u64 ^ product as u64
        };
        let mut sum = 0_u64;
        for n in 0..WIDTH / 2 {
            let pair = mix(self.columns[2 * n], self.columns[2 * n + 1]);
            sum = sum.wrapping_add(pair.rotate_left(13 * n as u32));
        }
        mix(sum, extra)
    }
}
