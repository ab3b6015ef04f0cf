//! How a league piece spawns, kicks and spins.

use crate::faults::LeagueBug::*;
use crate::faults::LeagueNumber;
use crate::reference::kicks::{Kick, Turn};
use crate::reference::memory::Memory;
use crate::reference::scoring::Spin;
use crate::reference::{Falling, Model, Move, Rules};

impl Model {
    pub(in crate::reference) fn spawn_in_league(&mut self, kind: u8, by_hold: bool) {
        let lowest_row = self.league_number(LeagueNumber::SpawnRow, -2) as i32;
        let x = if kind == b'O' { 4 } else { 3 };
        self.piece = Falling { kind, facing: 0, x, y: lowest_row - 1 };
        if by_hold && self.has_league_bug(HoldBreaksTheChain) {
            self.league.chain = 0;
        }
        if !self.fits(self.piece) && self.may_lift(by_hold) {
            self.lift();
        }
        if !self.fits(self.piece) && !self.has_league_bug(PieceWithNoRoomPlaysOn) {
            self.status = "over";
            return;
        }
        if self.is_stack_low() && !(by_hold && self.has_league_bug(HeldPieceStaysHigh)) {
            self.piece.y += self.league_number(LeagueNumber::SpawnFall, 2) as i32;
            if self.has_league_bug(SpawnRowsScore) {
                self.score += 2;
            }
        }
        let Memory { combo, may_hold, .. } = self.memory;
        self.memory = Memory { depth: self.lowest_row(), combo, may_hold, ..Memory::default() };
    }

    fn may_lift(&self, by_hold: bool) -> bool {
        match () {
            _ if self.has_league_bug(NoPieceIsLifted) => false,
            _ if self.has_league_bug(HeldPieceIsNotLifted) && by_hold => false,
            _ if self.has_league_bug(LiftNeedsNoClear) => true,
            _ if self.has_league_bug(LiftFollowsAnyEarlierClear) && self.lines > 0 => true,
            _ => self.league.follows_a_clear,
        }
    }

    fn lift(&mut self) {
        let most = if self.has_league_bug(LiftIsOneRowAtMost) { 1 } else { 20 };
        let least = match self.has_league_bug(LiftGoesAboveTheWholeStack) {
            true => self.lowest_row() + 1 - self.top_of_stack(-20, 0..10),
            false => 1,
        };
        let mut lifted = (least..=most).map(|rows| self.piece.moved(0, -rows));
        self.piece = lifted.find(|&piece| self.fits(piece)).unwrap_or(self.piece);
    }

    /// The highest row, from `first_row` down, with a cell in these columns; 20 if there is none.
    fn top_of_stack(&self, first_row: i32, columns: std::ops::Range<i32>) -> i32 {
        (first_row..20).find(|&y| columns.clone().any(|x| self.tile((x, y)) != b'.')).unwrap_or(20)
    }

    fn is_stack_low(&self) -> bool {
        if self.has_league_bug(SpawnMovesDownWhereverItFits) {
            return self.fits(self.piece.moved(0, 2));
        }
        let first_row = if self.has_league_bug(HiddenCellsLetASpawnMoveDown) { 0 } else { -20 };
        let is_narrow = self.has_league_bug(OnlyTheMiddleColumnsKeepASpawnHigh);
        let top = self.top_of_stack(first_row, if is_narrow { 3..7 } else { 0..10 });
        i64::from(top) >= self.league_number(LeagueNumber::HighStackRow, 3)
    }

    /// The turn's tests, or those of another table if that is the fault.
    pub(in crate::reference) fn tests_of(&self, turn: Turn) -> &'static [Kick] {
        let is_half = turn.way == Move::Flip;
        let has_other_table = match is_half {
            true => turn.kind == 'I' && self.has_league_bug(IGetsEveryHalfTurnTest),
            false => self.has_league_bug(QuarterTurnsAreOfTheOtherTableFor(turn.kind)),
        };
        if is_half && self.has_league_bug(HalfTurnsAreModernFor(turn.kind)) {
            Turn { rules: Rules::Modern, ..turn }.tests()
        } else if has_other_table {
            Turn { kind: if turn.kind == 'I' { 'T' } else { 'I' }, ..turn }.tests()
        } else {
            turn.tests()
        }
    }

    pub(in crate::reference) fn league_spin(&self) -> Spin {
        let kind = self.piece.kind;
        let mini = match kind == b'T' || self.has_league_bug(OtherPiecesAreNamedAsT) {
            true => Spin::Mini,
            false => Spin::OtherPiece,
        };
        let (Some(test), Some((turn, kick))) = (self.memory.last_turn, self.memory.last_kick)
        else {
            let spins = self.has_league_bug(SpinNeedsNoTurn) && self.is_immobile();
            return if spins { mini } else { Spin::Plain };
        };
        if self.has_league_bug(NeverSpins(kind as char))
            || (turn.way == Move::Flip && self.has_league_bug(HalfTurnMakesNoSpin))
            || (kind == b'T' && !self.is_immobile() && self.has_league_bug(TMustBeImmobile))
        {
            return Spin::Plain;
        }

        // They run clockwise from the top left, so a T points between corners `facing` and the next.
        let corners = [(0, 0), (2, 0), (2, 2), (0, 2)]
            .map(|(x, y)| self.is_blocked((self.piece.x + x, self.piece.y + y)));
        let blocked = corners.into_iter().filter(|&is_blocked| is_blocked).count() as i64;
        let is_deep = self.is_deep_kick(turn, test, kick);
        let has_corners = blocked >= self.league_number(LeagueNumber::Corners, 3)
            || (is_deep && self.has_league_bug(DeepKickNeedsNoCorners));
        let skips_corners = self.has_league_bug(ImmobileTIsAlwaysMini) && self.is_immobile();
        if kind == b'T' && has_corners && !skips_corners {
            let facing = self.piece.facing;
            let front =
                facing + usize::from(self.has_league_bug(FrontCornersAreWrongFacing(facing)));
            let is_full = is_deep || (corners[front % 4] && corners[(front + 1) % 4]);
            return if is_full { Spin::Full } else { Spin::Mini };
        }
        match kind {
            _ if has_corners && self.has_league_bug(OtherPiecesSpinByCorners) => mini,
            _ if !self.is_immobile() => Spin::Plain,
            _ if test == 1 && self.has_league_bug(ImmobileSpinNeedsAKick) => Spin::Plain,
            b'T' if self.has_league_bug(ImmobileTIsNoSpin) => Spin::Plain,
            b'T' if self.has_league_bug(ImmobileTIsFull) => Spin::Full,
            _ => mini,
        }
    }

    /// Whether the kick makes a T with three blocked corners a full spin.
    fn is_deep_kick(&self, turn: Turn, test: usize, (right, up): Kick) -> bool {
        if turn.way == Move::Flip {
            return test == 5 && self.has_league_bug(FifthTestOfAHalfTurnIsFull);
        }
        match (turn.from, right.abs(), up) {
            (0 | 2, 1, -2) => !self.has_league_bug(DeepKickIsMini((turn.from, turn.way))),
            (_, 0, -2) => self.has_league_bug(StraightDeepKickIsFull),
            (_, 1, -1) => self.has_league_bug(ShallowKickIsFull),
            (_, 1, 2) => self.has_league_bug(FifthTestUpwardIsFull),
            _ => false,
        }
    }

    fn is_immobile(&self) -> bool {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(dx, dy)| {
            !self.fits(self.piece.moved(dx, dy)) || self.has_league_bug(ImmobileOverlooks((dx, dy)))
        })
    }
}
