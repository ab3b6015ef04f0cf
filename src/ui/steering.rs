//! From keys and the real clock to a game's actions and ticks.

use std::time::Duration;

use super::context::Context;
use super::effect::Effect;
use super::keyboard::Releases;
use super::repeat::{Repeat, Repeater};
use super::ticker::Ticker;
use crate::engine::{Action, Game, Outcome, Seat};
use crate::home::settings::time;
use crate::replay::Stroke;
use crate::study::FaultWatch;

/// Faster repeats are made several at a time, since nobody could see each.
const SHORTEST_WAIT: Duration = Duration::from_millis(4);

/// A game, recorded or not.
pub(super) trait Steered {
    fn game(&self) -> &Game;
    fn press(&mut self, action: Action) -> Outcome;
    fn repeat(&mut self, action: Action) -> Outcome;
    fn run_a_tick(&mut self) -> Outcome;
}

impl Steered for Game {
    fn game(&self) -> &Game {
        self
    }

    fn press(&mut self, action: Action) -> Outcome {
        self.act(action)
    }

    fn repeat(&mut self, action: Action) -> Outcome {
        self.act(action)
    }

    fn run_a_tick(&mut self) -> Outcome {
        Outcome::locked_if(self.run_to_lock(self.tick().saturating_add(1)))
    }
}

#[derive(Default)]
pub(super) struct Steering {
    /// With a seat, it has the handling of one of two players here.
    seat: Option<Seat>,
    ticker: Ticker,
    repeater: Repeater,
    faults: FaultWatch,
    /// The tick at which a piece last locked by itself.
    timed_out_at: Option<u32>,
}

impl Steering {
    pub fn of(seat: Option<Seat>) -> Self {
        Self { seat, ..Self::default() }
    }

    /// `age` is how long its key has been down already.
    pub fn press(
        &mut self,
        action: Action,
        age: Duration,
        game: &mut impl Steered,
        context: &mut Context,
    ) {
        let since = self.timed_out_at.map(|tick| game.game().tick().saturating_sub(tick));

        // Such a drop was meant for the piece before.
        if action == Action::Drop
            && since.is_some_and(|it| time::ticks(it) < context.settings_of(self.seat).drop_guard)
        {
            return;
        }
        self.follow(Some(action), game, context);
        self.repeater.press(action, age);
        // Instant repeats run now, so that a piece is at the wall before gravity acts.
        self.repeat(Duration::ZERO, game, context);
    }

    /// Says whether the key has been down since before a pause. It then goes on repeating, and is
    /// not pressed a second time.
    pub fn resume(&mut self, action: Action, age: Duration) -> bool {
        self.repeater.recharge(action, age)
    }

    pub fn release(&mut self, action: Action) {
        self.repeater.release(action);
    }

    pub fn release_all(&mut self) {
        self.repeater = Repeater::default();
    }

    /// Ticks and repeats come in the order of their times, a tick first where they tie.
    pub fn advance(
        &mut self,
        mut elapsed: Duration,
        game: &mut impl Steered,
        context: &mut Context,
    ) {
        while !elapsed.is_zero() {
            let next_repeat =
                self.repeater.until_next(context.settings_of(self.seat)).unwrap_or(elapsed);
            let step = elapsed.min(next_repeat).min(self.ticker.until_next());
            elapsed -= step;
            for _ in 0..self.ticker.ticks_in(step) {
                self.tick(game, context);
            }
            self.repeat(step, game, context);
        }
    }

    /// How long until something may move.
    pub fn until_next(&self, context: &Context) -> Duration {
        let next_repeat =
            self.repeater.until_next(context.settings_of(self.seat)).unwrap_or(Duration::MAX);
        self.ticker.until_next().min(next_repeat.max(SHORTEST_WAIT))
    }

    fn repeat(&mut self, step: Duration, game: &mut impl Steered, context: &mut Context) {
        for repeat in
            self.repeater.advance(step, context.settings_of(self.seat)).into_iter().flatten()
        {
            let (Repeat::Once(action) | Repeat::AllTheWay(action)) = repeat;
            while game.repeat(action).changed() {
                context.play(Effect::of(Some(action), Outcome::Moved));
                if repeat == Repeat::Once(action) {
                    break;
                }
            }
        }
    }

    /// Presses the key, or with none runs a tick, and sees to the sounds and the DAS cut.
    fn follow(
        &mut self,
        action: Option<Action>,
        game: &mut impl Steered,
        context: &mut Context,
    ) -> Outcome {
        let settings = context.settings_of(self.seat);
        let marks_faults =
            context.settings.finesse_sound && context.keyboard.releases == Releases::Reported;
        let before = marks_faults.then(|| game.game().clone());
        let outcome = match action {
            Some(action) => game.press(action),
            None => game.run_a_tick(),
        };
        let is_a_turn_or_a_hold =
            outcome.changed() && action.is_some_and(|it| !Stroke::can_repeat(it));
        if is_a_turn_or_a_hold || outcome.lock().is_some() {
            self.repeater.cut(settings);
        }
        context.play(Effect::of(action, outcome));
        let is_a_fault = before.is_some_and(|before| self.faults.follow(&before, action, outcome));
        context.play(is_a_fault.then_some(Effect::Fault));
        outcome
    }

    fn tick(&mut self, game: &mut impl Steered, context: &mut Context) {
        let Some(lock) = self.follow(None, game, context).lock() else { return };
        self.timed_out_at = Some(lock.tick());
        // With no lock delay, a Down that is instant or nearly would end the game in a blink.
        if !game.game().rules().properties().has_lock_delay
            && context.settings_of(self.seat).soft_drop < time::ticks(1)
        {
            self.repeater.release(Action::Down);
        }
    }
}
