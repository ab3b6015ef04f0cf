//! All that a player could see when choosing a move. The coach is told nothing more.

use super::yardstick::Yardstick;
use crate::engine::{Game, Mode, RISE_DELAY, ULTRA_TICKS};
use crate::replay::Replay;
use crate::search::bot::View;

#[derive(Clone)]
pub(crate) struct Situation {
    /// The player's game as the piece spawned.
    pub game: Game,
    pub opponent: Option<Game>,
    /// The tick at which the piece locks, which tells whether pending lines are due to rise.
    pub lock_tick: u32,
}

impl Situation {
    /// Returns the situation at the end of a game, with all the pending lines taken as due.
    pub fn at_the_end_of(replay: &Replay) -> Self {
        let mut player = replay.player();
        player.go_to(replay.end());
        let (game, opponent) = (player.game().clone().respawned(), player.opponent().cloned());
        Self { game, opponent, lock_tick: u32::MAX }
    }

    #[cfg(any(test, feature = "tools"))]
    pub fn alone(game: &Game) -> Self {
        Self { game: game.clone(), opponent: None, lock_tick: u32::MAX }
    }

    /// Returns the game with its clock moved on, so that a lock raises the lines that are due by then.
    pub(super) fn game_at_the_lock(&self) -> Game {
        let mut game = self.game.clone();
        game.set_tick(self.lock_tick.min(game.tick().saturating_add(RISE_DELAY)));
        game
    }

    /// Returns `None` for a classic game, or one that has ended.
    pub(super) fn view(&self) -> Option<View> {
        let yardstick = Yardstick::of(&self.game);
        let view = View::in_a_match(&self.game, self.opponent.as_ref(), self.lock_tick)?;
        let view = view.without_counting_the_bag().with_temperament(yardstick.temperament());
        Some(if yardstick.is_for_points() { view.for_points(self.pieces_left()) } else { view })
    }

    /// In an ultra, returns how many more pieces there is time for at the pace so far.
    fn pieces_left(&self) -> Option<u32> {
        let (ticks, pieces) = (u64::from(self.game.tick()), u64::from(self.game.pieces()));
        let is_an_ultra = self.game.mode() == Some(Mode::Ultra);
        let ticks_left = u64::from(ULTRA_TICKS).checked_sub(ticks).filter(|_| is_an_ultra)?;
        let left = (ticks_left * pieces).checked_div(ticks).filter(|_| pieces > 0)?;
        Some(left.clamp(1, u32::MAX.into()) as u32)
    }
}
