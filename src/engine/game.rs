//! One game under any rule set.

use super::action::Action;
use super::board::{EMPTY, EMPTY_ROW, Row, row_text};
use super::classic::Classic;
use super::garbage::Garbage;
use super::kind::Mode;
use super::lock::{Lock, Outcome};
use super::modern::Modern;
use super::occupancy::{HEIGHT, Occupancy, TOP_ROW, VISIBLE};
use super::piece::Piece;
use super::rules::Rules;
use super::setup::Setup;
use super::state::{State, Status};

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
    pub(super) state: State,
    pub(super) rules: RuleSet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "nearly every game is the large one")]
#[repr(u8)]
pub(super) enum RuleSet {
    Classic(Classic),
    Modern(Modern),
}

impl Game {
    /// A game at its very start. From a match's setup, it is one side with no opponent.
    pub fn new(setup: &Setup) -> Self {
        let mut state = State::new(setup);
        let rules = match setup.rules() {
            Rules::Classic => RuleSet::Classic(Classic::start(&mut state)),
            Rules::Modern | Rules::League => RuleSet::Modern(Modern::start(&mut state, setup)),
        };
        Self { state, rules }
    }

    /// Applies an action now, and says whether it changed anything.
    ///
    /// One that is blocked, that the rule set lacks, or that comes after the end does not.
    pub fn apply(&mut self, action: Action) -> bool {
        self.act(action).changed()
    }

    #[inline]
    pub(crate) fn act(&mut self, action: Action) -> Outcome {
        if !self.is_playing() {
            return Outcome::Nothing;
        }
        match &mut self.rules {
            RuleSet::Classic(rules) => rules.apply(&mut self.state, action),
            RuleSet::Modern(rules) => rules.apply(&mut self.state, action),
        }
    }

    /// Runs this many ticks, 60 to a second, or until the game ends.
    pub fn wait(&mut self, ticks: u32) {
        self.run_to(self.tick().saturating_add(ticks));
    }

    #[inline]
    pub(crate) fn run_to(&mut self, tick: u32) {
        while self.state.tick < tick && self.is_playing() {
            self.run(tick);
        }
    }

    /// Runs towards `tick`, but stops just after a lock.
    #[inline]
    pub(crate) fn run_to_lock(&mut self, tick: u32) -> Option<Lock> {
        while self.state.tick < tick && self.is_playing() {
            let lock = self.run(tick);
            if lock.is_some() {
                return lock;
            }
        }
        None
    }

    #[inline(always)]
    fn run(&mut self, tick: u32) -> Option<Lock> {
        match &mut self.rules {
            RuleSet::Classic(rules) => rules.run(&mut self.state, tick),
            RuleSet::Modern(rules) => rules.run(&mut self.state, tick),
        }
    }

    /// The rule set that it is played by.
    pub fn rules(&self) -> Rules {
        self.modern().map_or(Rules::Classic, |rules| rules.id)
    }

    /// Whether it goes on, and if not, how it ended.
    pub fn status(&self) -> Status {
        self.state.status
    }

    /// Ticks run so far. The count stops when the game ends.
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    /// Points so far.
    pub fn score(&self) -> u64 {
        self.state.score
    }

    /// Rows cleared so far.
    pub fn lines(&self) -> u32 {
        self.state.lines
    }

    /// Pieces locked so far.
    pub fn pieces(&self) -> u32 {
        self.state.pieces
    }

    /// Lines sent so far; always 0 in classic.
    pub fn attack(&self) -> u32 {
        self.modern().map_or(0, |rules| rules.attack)
    }

    /// How many hard clears have come in a row: quads and spins, and under the league rules all
    /// clears too. Locks that clear nothing do not break the chain. It is always 0 in classic.
    pub fn chain(&self) -> u32 {
        self.streaks().chain
    }

    /// Garbage rows cleared so far; always 0 outside dig.
    pub fn dug(&self) -> u32 {
        self.garbage().map_or(0, |garbage| garbage.dug)
    }

    /// The level, from 1 to 20. It is always 1 in classic.
    pub fn level(&self) -> u32 {
        self.modern().map_or(1, |rules| rules.level)
    }

    /// The falling piece, until the game ends.
    pub fn piece(&self) -> Option<Piece> {
        if self.is_playing() { Some(self.state.piece.kind) } else { None }
    }

    /// The falling piece's cells as sorted (x, y), until the game ends.
    pub fn piece_cells(&self) -> Option<[(i32, i32); 4]> {
        self.piece().map(|_| self.state.piece.sorted_cells())
    }

    /// Where the falling piece would come to rest, as sorted (x, y), until the game ends.
    pub fn ghost_cells(&self) -> Option<[(i32, i32); 4]> {
        let rows = self.state.drop_distance as i32;
        self.piece().map(|_| self.state.piece.moved(0, rows).sorted_cells())
    }

    /// Whether a `hold` would act now.
    pub fn may_hold(&self) -> bool {
        self.is_playing() && !self.has_used_hold()
    }

    /// The latest lock, if there has been one.
    pub fn last_lock(&self) -> Option<Lock> {
        self.state.last_lock
    }

    /// The held piece; always `None` in classic.
    pub fn hold(&self) -> Option<Piece> {
        self.modern().and_then(|rules| rules.hold.0)
    }

    /// The next five pieces. Classic deals them too, but does not show them.
    pub fn next(&self) -> [Piece; 5] {
        self.state.deal.preview()
    }

    /// The stack without the falling piece, top first, in rows of ten of `.IJLOSTZX`.
    ///
    /// The 20 visible rows come last, after any hidden rows from the highest filled one down.
    pub fn board(&self) -> Vec<String> {
        self.rows().map(str::to_owned).collect()
    }

    /// The same rows as [`board`](Self::board), without allocating.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        let shown = self.stack().len().max(VISIBLE);
        self.tiles()[HEIGHT - shown..].iter().map(row_text)
    }

    /// The stack's letter at (x, y), one of `IJLOSTZX`; `None` if it is empty or off the board.
    #[inline]
    pub fn cell(&self, x: i32, y: i32) -> Option<char> {
        let row = self.tiles().get(usize::try_from(y.checked_sub(TOP_ROW)?).ok()?)?;
        let tile = *row.get(usize::try_from(x).ok()?)?;
        if tile == EMPTY { None } else { Some(char::from(tile)) }
    }

    /// The filled visible cells that touch an empty visible cell, as sorted (x, y).
    pub fn boundary(&self) -> Vec<(i32, i32)> {
        self.state.board.occupancy().boundary()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.state.status == Status::Playing
    }

    /// Every row, the hidden ones first.
    pub(crate) fn tiles(&self) -> &[Row; HEIGHT] {
        self.state.board.rows()
    }

    /// The rows from the highest filled one down.
    pub(crate) fn stack(&self) -> &[Row] {
        let empty = self.tiles().iter().take_while(|row| **row == EMPTY_ROW).count();
        &self.tiles()[empty..]
    }

    pub(crate) fn occupancy(&self) -> &Occupancy {
        self.state.board.occupancy()
    }

    /// The latest lock that cleared rows or was a spin, in the rule sets that make a show of it.
    pub(crate) fn last_clear(&self) -> Option<Lock> {
        self.modern().and_then(|rules| rules.last_clear)
    }

    /// Unlike [`may_hold`](Self::may_hold), this stays as it was when the game ends.
    pub(crate) fn has_used_hold(&self) -> bool {
        self.modern().is_none_or(|rules| !rules.may_hold)
    }

    pub(crate) fn mode(&self) -> Option<Mode> {
        self.modern().map(|rules| rules.mode)
    }

    /// The lines that finish it, in a sprint or a marathon.
    pub(crate) fn line_goal(&self) -> Option<u32> {
        self.modern()?.line_goal
    }

    /// How many rows there are to dig in all, in that mode.
    pub(crate) fn garbage_goal(&self) -> Option<u32> {
        self.garbage().map(|garbage| garbage.total)
    }

    /// What counts towards a goal: garbage rows in a dig, and otherwise lines.
    pub(crate) fn progress(&self) -> u32 {
        self.garbage().map_or(self.lines(), |garbage| garbage.dug)
    }

    pub(super) fn garbage(&self) -> Option<&Garbage> {
        self.modern()?.garbage.as_ref()
    }

    pub(super) fn modern(&self) -> Option<&Modern> {
        match &self.rules {
            RuleSet::Classic(_) => None,
            RuleSet::Modern(rules) => Some(rules),
        }
    }
}
