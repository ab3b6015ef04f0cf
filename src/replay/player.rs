//! Re-driving the engine from recorded actions.

use std::sync::Arc;

use super::Replay;
use super::model::{Input, Moment};
use crate::engine::Game;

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
    start: Arc<Game>,
    game: Game,
    inputs: Arc<Vec<Input>>,
    now: Moment,
    end: u32,
}

impl Player {
    pub(super) fn new(replay: &Replay) -> Self {
        let game = Game::new(&replay.setup);
        let inputs = Arc::clone(&replay.inputs);
        Self {
            start: Arc::new(game.clone()),
            game,
            inputs,
            now: Moment::default(),
            end: replay.end,
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Goes to just after the actions stamped `tick`, or to the end if that is sooner.
    pub fn seek(&mut self, tick: u32) {
        self.go_to(Moment::after(&self.inputs, tick.min(self.end)));
    }

    /// Goes one tick on, and says whether there was one to run.
    pub fn step(&mut self) -> bool {
        let before = self.game.tick();
        self.seek(self.now.tick.saturating_add(1));
        self.game.tick() > before
    }

    pub(crate) fn into_game(self) -> Game {
        self.game
    }

    pub(crate) fn now(&self) -> Moment {
        self.now
    }

    pub(crate) fn go_to(&mut self, moment: Moment) {
        if moment < self.now {
            self.game.clone_from(&self.start);
            self.now = Moment::default();
        }
        for input in &self.inputs[self.now.inputs as usize..moment.inputs as usize] {
            self.game.run_to(input.tick);
            self.game.apply(input.action);
        }
        self.game.run_to(moment.tick);
        self.now = moment;
    }

    /// Goes to just after the next lock. With none left, it stops where the game or the file does.
    pub(crate) fn next_lock(&mut self) -> Option<Moment> {
        let locked = self.game.pieces();
        while self.game.is_playing() {
            let input = self.inputs.get(self.now.inputs as usize).copied();
            if !self.game.run_to_lock(input.map_or(self.end, |input| input.tick))
                && self.game.is_playing()
            {
                self.now.tick = self.game.tick();
                self.game.apply(input?.action);
                self.now.inputs += 1;
            }
            self.now.tick = self.game.tick();
            if self.game.pieces() != locked {
                return Some(self.now);
            }
        }
        None
    }
}
