//! Turns one person's keys and the real clock into a game's actions and ticks.

use std::time::Duration;

use super::boards::Boards;
use super::repeat::Repeater;
use super::ticker::Ticker;
use crate::engine::{Action, Outcome, Seat};
use crate::home::settings::{Settings, time};
use crate::replay::Stroke;
use crate::study::FaultWatch;
use crate::ui::{Context, Effect};
use crate::versus::Link;

/// Faster repeats are made several at a time, since nobody could see each one.
const SHORTEST_WAIT: Duration = Duration::from_millis(4);

pub(super) struct Steering {
    pub seat: Seat,
    /// Whose keys and handling it has. A seat means one of two players at this keyboard.
    pub settings_seat: Option<Seat>,
    ticker: Ticker,
    pub repeater: Repeater,
    faults: FaultWatch,
    /// The tick at which a piece last locked by itself.
    timed_out_at: Option<u32>,
    /// The lines that have reached this seat so far, for a sound when more arrive.
    lines_received: u64,
}

impl Steering {
    pub fn new(seat: Seat, settings_seat: Option<Seat>) -> Self {
        Self {
            seat,
            settings_seat,
            ticker: Ticker::default(),
            repeater: Repeater::default(),
            faults: FaultWatch::default(),
            timed_out_at: None,
            lines_received: 0,
        }
    }

    fn settings<'a>(&self, context: &'a Context) -> &'a Settings {
        context.home.settings.of(self.settings_seat)
    }

    /// `age` is how long the key has been down already.
    pub fn press(
        &mut self,
        action: Action,
        age: Duration,
        boards: &mut Boards,
        context: &mut Context,
    ) {
        let since_timeout =
            self.timed_out_at.map(|tick| boards.game(self.seat).tick().saturating_sub(tick));
        // A drop that comes just after a piece locked by itself was meant for that piece.
        if action == Action::Drop
            && since_timeout.is_some_and(|it| time::ticks(it) < self.settings(context).drop_guard)
        {
            return;
        }
        self.act_or_tick(Some(action), boards, None, context);
        self.repeater.press(action, age);
        // Instant repeats run now, so that a piece is at the wall before gravity acts.
        self.repeat(Duration::ZERO, boards, context);
    }

    /// Ticks and repeats come in the order of their times. Where they tie, the tick comes first.
    pub fn advance(
        &mut self,
        mut elapsed: Duration,
        boards: &mut Boards,
        mut link: Option<&mut Link>,
        context: &mut Context,
    ) {
        while !elapsed.is_zero() {
            let next_repeat = self.repeater.until_next(self.settings(context)).unwrap_or(elapsed);
            let step = elapsed.min(next_repeat).min(self.ticker.until_next());
            elapsed -= step;
            for _ in 0..self.ticker.ticks_in(step) {
                self.tick(boards, link.as_deref_mut(), context);
            }
            self.repeat(step, boards, context);
        }
    }

    pub fn sound_incoming_lines(&mut self, boards: &Boards, context: &mut Context) {
        let game = boards.game(self.seat);
        let received = game.pending() + u64::from(game.risen() + game.cancelled());
        if std::mem::replace(&mut self.lines_received, received) < received {
            context.sounds.push(Effect::Incoming);
        }
    }

    /// Returns how long it is until something may move.
    pub fn until_next(&self, context: &Context) -> Duration {
        let next_repeat = self.repeater.until_next(self.settings(context)).unwrap_or(Duration::MAX);
        self.ticker.until_next().min(next_repeat.max(SHORTEST_WAIT))
    }

    fn repeat(&mut self, step: Duration, boards: &mut Boards, context: &mut Context) {
        for repeat in self.repeater.advance(step, self.settings(context)).into_iter().flatten() {
            repeat.run(|action| {
                let outcome = boards.play(self.seat, Stroke::repeat(action));
                context.sounds.extend(Effect::of(Some(action), outcome));
                outcome.changed()
            });
        }
    }

    /// Plays the action, or with none runs a tick. Either may make a sound, and may start the DAS cut.
    fn act_or_tick(
        &mut self,
        action: Option<Action>,
        boards: &mut Boards,
        link: Option<&mut Link>,
        context: &mut Context,
    ) -> Outcome {
        let sounds_faults = context.settings().finesse_sound && context.keyboard.knows_repeats();
        let before = sounds_faults.then(|| boards.game(self.seat).clone());
        let outcome = match action {
            Some(action) => boards.play(self.seat, Stroke::press(action)),
            None => boards.run_a_tick(self.seat, link),
        };
        let is_a_turn_or_a_hold =
            outcome.changed() && action.is_some_and(|it| !Stroke::can_repeat(it));
        if is_a_turn_or_a_hold || outcome.lock().is_some() {
            self.repeater.cut(self.settings(context));
        }
        context.sounds.extend(Effect::of(action, outcome));
        if before.is_some_and(|before| self.faults.follow(&before, action, outcome)) {
            context.sounds.push(Effect::Fault);
        }
        outcome
    }

    fn tick(&mut self, boards: &mut Boards, link: Option<&mut Link>, context: &mut Context) {
        let Some(lock) = self.act_or_tick(None, boards, link, context).lock() else { return };
        self.timed_out_at = Some(lock.tick());
        // With no lock delay, a Down that is instant or nearly so would end the game in a blink.
        let has_lock_delay = boards.game(self.seat).rules().properties().has_lock_delay;
        if !has_lock_delay && self.settings(context).soft_drop < time::ticks(1) {
            self.repeater.release(Action::Down);
        }
    }
}
