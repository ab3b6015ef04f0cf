//! What a search needs of a game, besides what a player reads off the screen.

use super::board::{EMPTY, FILLER, Row};
use super::game::{Game, RuleSet};
use super::lock::Lock;
use super::occupancy::{HEIGHT, VISIBLE, WIDTH};
use super::piece::{Falling, Piece};
use super::rewards::Streaks;
use super::rulebook::Rulebook;
use super::setup::MAX_LEVEL;
use super::spin::Spin;

impl Game {
    /// The falling piece, the spin that it would lock with where it is, and its upward kicks so far.
    /// `None` in classic, and once the game has ended.
    pub(crate) fn falling(&self) -> Option<(Falling, Spin, u32)> {
        if !self.is_playing() {
            return None;
        }
        let rules = self.modern()?;
        Some((self.state.piece, rules.spin(&self.state), rules.upward_kicks()))
    }

    /// Classic has no rulebook of its own, and is given modern's.
    pub(crate) fn rulebook(&self) -> &Rulebook {
        self.modern().map_or(&Rulebook::MODERN, |rules| &rules.rulebook)
    }

    /// Whether the falling piece is just as it would be if it spawned now.
    pub(crate) fn is_at_its_spawn(&self) -> bool {
        let spawn = || self.modern()?.spawn_place(&self.state, self.state.piece.kind);
        self.falling().is_some_and(|falling| {
            Some(falling) == spawn().map(|(piece, _)| (piece, Spin::None, 0))
        })
    }

    /// Returns the game with its piece back at the spawn of its own rules, if it fits there. An
    /// imported game's facts start every piece from the same place, whatever its rules.
    pub(crate) fn respawned(mut self) -> Self {
        let kind = self.state.piece.kind;
        if let RuleSet::Modern(rules) = &mut self.rules
            && rules.spawn_place(&self.state, kind).is_some()
        {
            rules.spawn(&mut self.state, kind);
        }
        self
    }

    /// Returns the ticks that count towards the growth of attack.
    pub(crate) fn elapsed(&self) -> u32 {
        self.modern().map_or(0, |rules| rules.elapsed(&self.state))
    }

    /// Returns the lines that breaking the chain would send now.
    pub(crate) fn surge(&self) -> u32 {
        self.rulebook().rewards.surge(self.chain(), self.elapsed())
    }

    pub(crate) fn streaks(&self) -> Streaks {
        self.modern().map_or(Streaks::default(), |rules| rules.streaks)
    }

    /// How many more lines it takes to be at this level or above; `None` if none would do.
    pub(crate) fn lines_to_level(&self, level: u64) -> Option<u32> {
        let Some(levels @ 1..) = level.checked_sub(self.level().into()) else { return Some(0) };
        let can_get_there = self.mode()?.gains_levels() && level <= MAX_LEVEL.into();
        if can_get_there { Some(levels as u32 * 10 - self.lines() % 10) } else { None }
    }

    pub(crate) fn garbage_on_board(&self) -> u32 {
        self.garbage().map_or(0, |garbage| garbage.on_board())
    }

    /// Returns how many of the bottom rows look like garbage: each has one hole, and no piece in it.
    /// They count only in a dig, in versus, and under the league rules, where they earn a bonus.
    pub(crate) fn garbage_rows(&self) -> usize {
        if !self.is_versus() && !self.rules().properties().has_chain {
            return self.garbage_on_board() as usize;
        }
        let count = |row: &Row, tile: u8| row.iter().filter(|&&cell| cell == tile).count();
        let is_garbage = |row: &&Row| count(row, EMPTY) == 1 && count(row, FILLER) == WIDTH - 1;
        self.stack().iter().rev().take(VISIBLE).take_while(is_garbage).count()
    }

    /// The (x, y) of the hole in the highest of those rows.
    pub(crate) fn top_garbage_hole(&self) -> Option<(i32, i32)> {
        let rows = self.garbage_rows();
        let hole = self.tiles().get(HEIGHT - rows)?.iter().position(|&cell| cell == EMPTY)?;
        Some((hole as i32, VISIBLE as i32 - rows as i32))
    }

    /// The rows that may yet come in from below: the rest of a dig's, or the pending lines.
    pub(crate) fn garbage_to_come(&self) -> u64 {
        let of_a_dig = self.garbage().map_or(0, |it| it.total - it.dug - it.on_board());
        u64::from(of_a_dig) + self.pending()
    }

    /// The kinds that the piece after the previews may be.
    pub(crate) fn bag(&self) -> Vec<Piece> {
        self.state.deal.possible_after(self.next().len())
    }

    /// Every piece after the falling one, which no player knows.
    pub(crate) fn pieces_to_come(&self) -> impl Iterator<Item = Piece> + use<> {
        let mut deal = self.state.deal.clone();
        std::iter::repeat_with(move || deal.draw())
    }

    /// Returns how many rows with garbage in them a lock of this game's falling piece cleared.
    pub(crate) fn garbage_cleared_by(&self, lock: &Lock) -> u32 {
        (0..HEIGHT).filter(|&n| lock.has_cleared(n) && self.tiles()[n].contains(&FILLER)).count()
            as u32
    }

    /// Returns the same position, with other pieces after those that are known, and other holes.
    #[cfg(feature = "tools")]
    pub(crate) fn with_another_future(mut self, seed: u64) -> Self {
        // An imported game's pieces come in bags too, though they are all named.
        let dealt =
            self.pieces() as usize + 1 + usize::from(self.hold().is_some()) + self.next().len();
        let known =
            self.next().len() + (Piece::ALL.len() - dealt % Piece::ALL.len()) % Piece::ALL.len();
        let pieces: Vec<Piece> = self.pieces_to_come().take(known).collect();
        let setup = super::Setup::new(self.rules()).with_seed(seed).with_pieces(&pieces);
        self.state.deal = super::deal::Deal::new(&setup);
        if let Some(versus) = self.versus_mut() {
            versus.holes = super::garbage::Holes::new(seed);
        }
        self
    }

    /// Locks the falling piece in a place that it can reach, with the points of a drop to there.
    pub(crate) fn lock_at(&mut self, place: Falling, spin: Spin) -> Option<Lock> {
        let RuleSet::Modern(rules) = &mut self.rules else { return None };
        self.state.award(2 * (place.y - self.state.piece.y).max(0) as u32);
        self.state.piece = place;
        rules.lock_with(spin, &mut self.state);
        self.state.last_lock
    }
}
