//! A bot's hands: when it looks at the board, and when it presses each key.

use std::collections::VecDeque;

use crate::engine::{Game, TICKS_PER_SECOND};
use crate::replay::{Input, Stroke};
use crate::search::Move;
use crate::search::timing::timed;

/// It looks this far into a piece's time, to see any attack that comes meanwhile.
const SHARE_BEFORE_LOOKING: f64 = 0.6;
/// A piece at level 1 has not left its spawn by then.
const LATEST_LOOK: u32 = 45;
/// This many ticks are left for the keys of a piece that would lock by itself.
const TICKS_FOR_KEYS: u32 = 10;

pub(crate) struct Pilot {
    ticks_a_piece: f64,
    /// When the falling piece should lock. It is not rounded, so that the pace stays true.
    lock_time: f64,
    /// The number of the piece that the rest is about, from 1.
    piece: u32,
    look_tick: u32,
    keys: VecDeque<Input>,
}

/// What the pilot wants at this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wish {
    Wait,
    /// It needs a move, for a lock at about this tick.
    Choose {
        lock_tick: u32,
    },
    Press(Stroke),
}

impl Pilot {
    /// `lag` is how many pieces it keeps behind its pace.
    pub fn new(pieces_a_second: f64, lag: f64) -> Self {
        let ticks_a_piece = f64::from(TICKS_PER_SECOND) / pieces_a_second;
        Self {
            ticks_a_piece,
            lock_time: lag * ticks_a_piece,
            piece: 0,
            look_tick: 0,
            keys: VecDeque::new(),
        }
    }

    pub fn wish(&mut self, game: &Game) -> Wish {
        if !game.is_playing() {
            return Wish::Wait;
        } else if self.piece != game.pieces() + 1 {
            self.begin_a_piece(game);
        }
        match self.keys.front().copied() {
            Some(key) if key.tick() <= game.tick() => {
                self.keys.pop_front();
                Wish::Press(key.stroke)
            }
            None if self.look_tick <= game.tick() => {
                Wish::Choose { lock_tick: self.lock_tick(game) }
            }
            _ => Wish::Wait,
        }
    }

    /// Says whether the piece can still make the move. If not, it goes on wishing for one.
    pub fn steer(&mut self, step: Move, game: &Game) -> bool {
        self.keys =
            timed(step, game, self.lock_tick(game) - game.tick()).unwrap_or_default().into();
        !self.keys.is_empty()
    }

    fn lock_tick(&self, game: &Game) -> u32 {
        (self.lock_time.round() as u32).max(game.tick())
    }

    fn begin_a_piece(&mut self, game: &Game) {
        // A bot that was slow to choose does not make up for it with a burst.
        self.lock_time = self.lock_time.max(f64::from(game.tick()) - 0.5) + self.ticks_a_piece;
        let wanted = self.lock_time - (1.0 - SHARE_BEFORE_LOOKING) * self.ticks_a_piece;
        let latest = game.tick().saturating_add(LATEST_LOOK);
        let by_itself = game.clone().run_to_lock(latest.saturating_add(TICKS_FOR_KEYS));
        let latest = by_itself.map_or(latest, |lock| lock.tick().saturating_sub(TICKS_FOR_KEYS));
        (self.piece, self.look_tick) = (game.pieces() + 1, (wanted.round() as u32).min(latest));
        self.keys.clear();
    }
}
