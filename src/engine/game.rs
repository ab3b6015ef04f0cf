//! One game under either rule set.

use super::classic::Classic;
use super::field::Field;
use super::modern::Modern;
use super::{
    Action, Cells, Clear, EMPTY_ROW, HEIGHT, Mode, Piece, Row, Rules, Setup, Status, VISIBLE,
};

/// The whole state of a game at one moment.
///
/// Column x runs from 0 to 9, left to right, and row y from 0 to 19, top to bottom; rows above the
/// field are negative. A clone is an independent game, which is how to try a move.
/// It displays as `blocktape show` prints it.
///
/// ```
/// use blocktape::{Action, Piece, Replay};
///
/// let mut game = "rules modern  pieces IT".parse::<Replay>()?.last();
/// game.apply(Action::Drop);
/// assert_eq!(game.board()[19], "...IIII...");
/// assert_eq!(game.piece(), Some(Piece::T));
/// # Ok::<(), blocktape::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    field: Field,
    rules: RuleSet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum RuleSet {
    Classic(Classic),
    Modern(Modern),
}

impl Game {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut field = Field::new(setup);
        let rules = match setup.rules {
            Rules::Classic => RuleSet::Classic(Classic::start(&mut field)),
            Rules::Modern => RuleSet::Modern(Modern::start(&mut field, setup)),
        };
        Self { field, rules }
    }

    /// Applies an action now, and says whether it changed anything.
    ///
    /// One that is blocked, that the rule set lacks, or that comes after the end does not.
    pub fn apply(&mut self, action: Action) -> bool {
        self.is_playing()
            && match &mut self.rules {
                RuleSet::Classic(rules) => rules.apply(&mut self.field, action),
                RuleSet::Modern(rules) => rules.apply(&mut self.field, action),
            }
    }

    /// Runs this many ticks, 60 to a second, or until the game ends.
    pub fn wait(&mut self, ticks: u32) {
        self.run_to(self.tick().saturating_add(ticks));
    }

    pub(crate) fn run_to(&mut self, tick: u32) {
        while self.run_to_lock(tick) {}
    }

    /// The one way time passes. Runs towards `tick`, but stops with `true` just after a lock.
    pub(crate) fn run_to_lock(&mut self, tick: u32) -> bool {
        let locked = self.field.pieces;
        while self.field.tick < tick && self.is_playing() {
            match &mut self.rules {
                RuleSet::Classic(rules) => rules.run(&mut self.field, tick),
                RuleSet::Modern(rules) => rules.run(&mut self.field, tick),
            }
            if self.field.pieces != locked {
                return true;
            }
        }
        false
    }

    /// The rule set that it is played by.
    pub fn rules(&self) -> Rules {
        match self.rules {
            RuleSet::Classic(_) => Rules::Classic,
            RuleSet::Modern(_) => Rules::Modern,
        }
    }

    /// Whether it goes on, and if not, how it ended.
    pub fn status(&self) -> Status {
        self.field.status
    }

    /// Ticks run so far. The count stops when the game ends.
    pub fn tick(&self) -> u32 {
        self.field.tick
    }

    /// Points so far.
    pub fn score(&self) -> u64 {
        self.field.score
    }

    /// Rows cleared so far.
    pub fn lines(&self) -> u32 {
        self.field.lines
    }

    /// Pieces locked so far.
    pub fn pieces(&self) -> u32 {
        self.field.pieces
    }

    /// From 1 to 20; always 1 in classic.
    pub fn level(&self) -> u32 {
        self.modern().map_or(1, |rules| rules.level)
    }

    /// The falling piece, until the game ends.
    pub fn piece(&self) -> Option<Piece> {
        self.is_playing().then_some(self.field.piece.kind)
    }

    /// The falling piece's cells as sorted (x, y), until the game ends.
    pub fn piece_cells(&self) -> Option<[(i32, i32); 4]> {
        let mut cells = self.field.piece.cells();
        cells.sort_unstable();
        self.is_playing().then_some(cells)
    }

    /// The held piece; always `None` in classic.
    pub fn hold(&self) -> Option<Piece> {
        self.modern().and_then(|rules| rules.held)
    }

    /// The next five pieces. Classic deals them too, but does not show them.
    pub fn next(&self) -> [Piece; 5] {
        self.field.deal.preview()
    }

    /// The stack without the falling piece, top first, in rows of ten of `.IJLOSTZX`.
    ///
    /// The 20 visible rows come last, after any hidden rows from the highest filled one down.
    pub fn board(&self) -> Vec<String> {
        let shown = self.stack().len().max(VISIBLE);
        let rows = self.rows()[HEIGHT - shown..].iter();
        rows.map(|row| String::from_utf8_lossy(row).into_owned()).collect()
    }

    /// The filled visible cells that touch an empty visible cell, as sorted (x, y).
    pub fn boundary(&self) -> Vec<(i32, i32)> {
        self.field.board.boundary()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.field.status == Status::Playing
    }

    /// Every row, the hidden ones first.
    pub(crate) fn rows(&self) -> &[Row; HEIGHT] {
        self.field.board.rows()
    }

    /// The rows from the highest filled one down.
    pub(crate) fn stack(&self) -> &[Row] {
        let empty = self.rows().iter().take_while(|row| **row == EMPTY_ROW).count();
        &self.rows()[empty..]
    }

    /// Where the falling piece would come to rest.
    pub(crate) fn ghost_cells(&self) -> Option<Cells> {
        self.is_playing().then(|| self.field.piece.moved(0, self.field.room as i32).cells())
    }

    /// The piece that locked last, and where it was before any rows went.
    pub(crate) fn last_lock(&self) -> Option<(Piece, Cells)> {
        self.field.last_lock.map(|piece| (piece.kind, piece.cells()))
    }

    pub(crate) fn last_clear(&self) -> Option<Clear> {
        self.modern().and_then(|rules| rules.last_clear)
    }

    pub(crate) fn may_hold(&self) -> bool {
        self.modern().is_some_and(|rules| rules.may_hold)
    }

    pub(crate) fn mode(&self) -> Option<Mode> {
        self.modern().map(|rules| rules.mode)
    }

    fn modern(&self) -> Option<&Modern> {
        match &self.rules {
            RuleSet::Classic(_) => None,
            RuleSet::Modern(rules) => Some(rules),
        }
    }
}
