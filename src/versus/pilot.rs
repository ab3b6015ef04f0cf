//! A bot's hands: when it looks at the board, and when it presses each key.

use std::collections::VecDeque;

use super::bots::{Sight, VersusBot};
use super::lockstep::Lockstep;
use crate::engine::{Game, Seat, TICKS_PER_SECOND};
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

    /// Presses the keys that are due. If it needs a move, it returns what there is to choose by.
    pub fn play(&mut self, game: &mut Lockstep, seat: Seat) -> Option<Sight> {
        while let Some(key) = self.due_key(game.game(seat)) {
            game.play(seat, key);
        }
        let (own, opponent) = (game.game(seat), game.game(seat.other()));
        let needs_a_move = own.is_playing() && self.keys.is_empty() && self.look_tick <= own.tick();
        needs_a_move.then(|| Sight {
            game: own.clone(),
            opponent: opponent.clone(),
            lock_tick: self.lock_tick(own),
        })
    }

    /// The same with a bot that is waited for.
    pub fn play_with(
        &mut self,
        bot: &mut dyn VersusBot,
        game: &mut Lockstep,
        seat: Seat,
    ) -> Result<(), String> {
        if let Some(sight) = self.play(game, seat) {
            self.steer(bot.choose(&sight)?, &sight.game);
            self.play(game, seat);
        }
        Ok(())
    }

    /// Whether the time for its falling piece is up.
    pub fn is_due_to_lock(&self, game: &Game) -> bool {
        self.lock_tick(game) == game.tick()
    }

    fn due_key(&mut self, game: &Game) -> Option<Stroke> {
        if self.piece != game.pieces() + 1 {
            self.begin_a_piece(game);
        }
        self.keys.front().filter(|key| key.tick() <= game.tick())?;
        self.keys.pop_front().map(|key| key.stroke)
    }

    /// If the piece can no longer make the move, the pilot asks for another.
    pub fn steer(&mut self, step: Move, game: &Game) {
        self.keys =
            timed(step, game, self.lock_tick(game) - game.tick()).unwrap_or_default().into();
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
