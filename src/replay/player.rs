//! Moving about in a recorded game.

use std::sync::Arc;

use super::event::{GameEvent, Moment, was_dropped};
use super::model::Replay;
use super::playback::{Playback, Step};
use crate::engine::{Game, Lock, Seat};

/// A position in a [`Replay`], which can move either way.
///
/// ```
/// # use blocktape::Replay;
/// let mut player = "pieces O  wait 10 down  wait 10 down".parse::<Replay>()?.player();
/// player.seek(9);
/// assert_eq!(player.game().score(), 0);
/// player.step();
/// assert_eq!((player.game().tick(), player.game().score()), (10, 1));
/// # Ok::<(), blocktape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    start: Arc<Playback>,
    playback: Playback,
    events: Arc<Vec<GameEvent>>,
    end: Moment,
}

impl Replay {
    /// A player at the very start, before any action.
    pub fn player(&self) -> Player {
        self.player_at(self.seat)
    }

    pub(crate) fn player_at(&self, seat: Seat) -> Player {
        let playback = Playback::new(self.setup(), seat);
        let (start, events) = (Arc::new(playback.clone()), Arc::clone(&self.events));
        Player { start, playback, events, end: self.end() }
    }

    /// The game after `tick` ticks and the actions stamped `tick`, or at its end if that is sooner.
    pub fn at(&self, tick: u32) -> Game {
        self.game_at(self.moment(tick))
    }

    /// The game at its end.
    pub fn last(&self) -> Game {
        self.game_at(self.end())
    }

    /// Each lock, in order.
    pub fn locks(&self) -> impl Iterator<Item = Lock> + use<> {
        let mut player = self.player();
        std::iter::from_fn(move || player.next_lock())
    }

    pub(crate) fn game_at(&self, moment: Moment) -> Game {
        let mut playback = Playback::new(self.setup(), self.seat);
        playback.run_to(&self.events, moment);
        playback.game().clone()
    }

    /// The moment just after each lock.
    pub(crate) fn lock_moments(&self) -> impl Iterator<Item = Moment> + use<> {
        let mut player = self.player();
        std::iter::from_fn(move || player.next_lock().map(|_| player.now()))
    }
}

impl Player {
    /// The game as it stands.
    pub fn game(&self) -> &Game {
        self.playback.game()
    }

    /// In a match, the other side's game as it stands.
    pub fn opponent(&self) -> Option<&Game> {
        self.playback.arena().opponent_of(self.playback.seat())
    }

    /// The game's tick, and one more for the advance that ends a match.
    pub(crate) fn clock(&self) -> u32 {
        self.playback.arena().clock()
    }

    /// Says whether the last piece of one of this player's games was hard dropped.
    pub(crate) fn was_dropped(&self, game: &Game) -> bool {
        was_dropped(game, &self.events)
    }

    pub(crate) fn game_of(&self, seat: Seat) -> &Game {
        self.playback.arena().game(seat)
    }

    /// Goes to just after the actions stamped `tick`, or to the end if that is sooner.
    pub fn seek(&mut self, tick: u32) {
        self.go_to(Moment::after(&self.events, tick.min(self.end.tick)));
    }

    /// Goes one tick on, and says whether there was one to run.
    pub fn step(&mut self) -> bool {
        let before = self.game().tick();
        self.seek(self.now().tick.saturating_add(1));
        self.game().tick() > before
    }

    /// Goes to just after the next lock. With none left, it stops where the game or the file does.
    pub fn next_lock(&mut self) -> Option<Lock> {
        loop {
            if let Some(lock) = self.next_step()?.outcome.lock() {
                return Some(lock);
            }
        }
    }

    pub(crate) fn next_step(&mut self) -> Option<Step> {
        self.playback.next_step(&self.events, self.end)
    }

    pub(crate) fn now(&self) -> Moment {
        self.playback.now()
    }

    pub(crate) fn go_to(&mut self, moment: Moment) {
        if moment < self.now() {
            self.playback.clone_from(&self.start);
        }
        self.playback.run_to(&self.events, moment);
    }
}
