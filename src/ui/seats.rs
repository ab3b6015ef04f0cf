//! Who fills a seat of a match on this machine: a person's keys, or a bot. A remote seat is filled
//! by the link's messages.

use std::sync::PoisonError;
use std::time::Duration;

use super::context::Context;
use super::job::Job;
use super::match_plan::{BotOpponent, Brain};
use super::question;
use super::steering::Steered;
use super::ticker::Ticker;
use crate::engine::{Action, Game, Outcome, Seat};
use crate::replay::Stroke;
use crate::search::Move;
use crate::versus::{Link, Lockstep, Pilot};

/// One seat of a match, as a person's keys steer it.
pub(super) struct AtSeat<'a> {
    pub game: &'a mut Lockstep,
    pub seat: Seat,
    /// It is told of each tick, if the other seat is on another machine.
    pub link: Option<&'a mut Link>,
}

impl Steered for AtSeat<'_> {
    fn game(&self) -> &Game {
        self.game.game(self.seat)
    }

    fn press(&mut self, action: Action) -> Outcome {
        self.game.play(self.seat, Stroke::press(action))
    }

    fn repeat(&mut self, action: Action) -> Outcome {
        self.game.play(self.seat, Stroke::repeat(action))
    }

    fn run_a_tick(&mut self) -> Outcome {
        match &mut self.link {
            Some(link) => link.run_a_tick(self.game),
            None => self.game.run_a_tick(self.seat),
        }
    }
}

/// A bot in the second seat. It thinks in a job, and its piece falls meanwhile.
pub(super) struct BotSeat {
    opponent: BotOpponent,
    pilot: Pilot,
    ticker: Ticker,
    /// The job comes with the count of locks that it began at.
    thinking: Option<(Job<Result<Move, String>>, u32)>,
}

impl BotSeat {
    pub fn new(opponent: &BotOpponent) -> Self {
        let pilot = Pilot::new(opponent.pieces_a_second, 0.0);
        Self { opponent: opponent.clone(), pilot, ticker: Ticker::default(), thinking: None }
    }

    /// An error says why the bot cannot go on.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        game: &mut Lockstep,
        context: &Context,
    ) -> Result<(), String> {
        self.play(game, context)?;
        for _ in 0..self.ticker.ticks_in(elapsed) {
            game.run_a_tick(Seat::Two);
            self.play(game, context)?;
        }
        Ok(())
    }

    fn play(&mut self, game: &mut Lockstep, context: &Context) -> Result<(), String> {
        if let Some((job, locks)) = &mut self.thinking {
            let Some(chosen) = job.result() else { return Ok(()) };
            let (chosen, own) = (chosen?, game.game(Seat::Two));
            if own.pieces() == *locks {
                self.pilot.steer(chosen, own);
            }
            self.thinking = None;
        }
        if let Some(sight) = self.pilot.play(game, Seat::Two) {
            let (runner, locks) = (&*context.runner, sight.game.pieces());
            let job = match self.opponent.brain.clone() {
                Brain::Level(level) => question::move_in_a_match(
                    game.so_far(Seat::Two),
                    level,
                    sight.lock_tick,
                    runner,
                ),
                Brain::Program(bot) => Job::start(runner, move || {
                    Some(bot.lock().unwrap_or_else(PoisonError::into_inner).choose(&sight))
                }),
            };
            self.thinking = Some((job, locks));
        }
        Ok(())
    }
}
