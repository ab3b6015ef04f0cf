//! A bot in the second seat of a match. It thinks in a job, and its piece falls meanwhile.

use std::rc::Rc;
use std::time::Duration;

use super::ticker::Ticker;
use crate::engine::Seat;
use crate::search::Move;
use crate::ui::work::request;
use crate::ui::{Job, Runner};
use crate::versus::{BotLevel, Lockstep, Pilot, Sight};

/// A bot's move, or why the bot cannot go on.
type Choice = Result<Move, String>;

#[derive(Clone)]
pub(crate) struct BotOpponent {
    pub name: String,
    pub pieces_a_second: f64,
    pub brain: Brain,
}

#[derive(Clone)]
pub(crate) enum Brain {
    Level(BotLevel),
    /// The function asks another program for its move.
    Program(Rc<dyn Fn(Sight) -> Job<Choice>>),
}

pub(super) struct BotSeat {
    brain: Brain,
    pilot: Pilot,
    ticker: Ticker,
    /// The job comes with the number of pieces that the bot had locked when it began.
    thinking: Option<(Job<Choice>, u32)>,
}

impl BotSeat {
    pub fn new(opponent: &BotOpponent) -> Self {
        let pilot = Pilot::new(opponent.pieces_a_second, 0.0);
        Self { brain: opponent.brain.clone(), pilot, ticker: Ticker::default(), thinking: None }
    }

    /// An error says why the bot cannot go on.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        lockstep: &mut Lockstep,
        runner: &dyn Runner,
    ) -> Result<(), String> {
        self.play(lockstep, runner)?;
        for _ in 0..self.ticker.ticks_in(elapsed) {
            lockstep.run_a_tick(Seat::Two);
            self.play(lockstep, runner)?;
        }
        Ok(())
    }

    fn play(&mut self, lockstep: &mut Lockstep, runner: &dyn Runner) -> Result<(), String> {
        if let Some((job, pieces)) = &mut self.thinking {
            let Some(choice) = job.result() else { return Ok(()) };
            let (chosen, game) = (choice?, lockstep.game(Seat::Two));
            if game.pieces() == *pieces {
                self.pilot.steer(chosen, game);
            }
            self.thinking = None;
        }
        if let Some(sight) = self.pilot.play(lockstep, Seat::Two) {
            let pieces = sight.game.pieces();
            let job = match &self.brain {
                &Brain::Level(level) => request::move_in_a_match(
                    lockstep.so_far(Seat::Two),
                    level,
                    sight.lock_tick,
                    runner,
                ),
                Brain::Program(ask) => ask(sight),
            };
            self.thinking = Some((job, pieces));
        }
        Ok(())
    }
}
