//! Which held keys repeat, and when. It is outside the engine, so it cannot change a replay.

use std::time::Duration;

use crate::engine::Action;
use crate::home::settings::Settings;

struct HeldMove {
    action: Action,
    age: Duration,
}

/// The held keys, in the order in which they were pressed.
#[derive(Default)]
pub(crate) struct Repeater(Vec<HeldMove>);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Repeat {
    Once(Action),
    /// The piece moves as far as it can.
    AllTheWay(Action),
}

impl Repeat {
    /// Makes the move once, or until `try_move` returns false.
    pub fn run(self, mut try_move: impl FnMut(Action) -> bool) {
        match self {
            Self::Once(action) => _ = try_move(action),
            Self::AllTheWay(action) => while try_move(action) {},
        }
    }
}

impl Repeater {
    /// `age` is how long its key has been down already.
    pub fn press(&mut self, action: Action, age: Duration) {
        self.0.push(HeldMove { action, age });
    }

    /// Sets the age of a key that is held already. Returns false if the key is not held.
    pub fn recharge(&mut self, action: Action, age: Duration) -> bool {
        self.0.iter_mut().find(|held| held.action == action).map(|held| held.age = age).is_some()
    }

    /// Makes a held Left or Right wait for the DAS cut before it repeats, though no longer than DAS.
    pub fn cut(&mut self, settings: &Settings) {
        let most = settings.repeat_delay.saturating_sub(settings.das_cut);
        for held in
            self.0.iter_mut().filter(|held| held.is_sideways() && !settings.das_cut.is_zero())
        {
            held.age = held.age.min(most);
        }
    }

    pub fn release(&mut self, action: Action) {
        self.0.retain(|held| held.action != action);
    }

    /// Returns whichever of Left and Right was pressed last, and then Down.
    fn active(&self) -> [Option<&HeldMove>; 2] {
        let down = self.0.iter().find(|held| held.action == Action::Down);
        [self.0.iter().rfind(|held| held.is_sideways()), down]
    }

    pub fn until_next(&self, settings: &Settings) -> Option<Duration> {
        self.active().into_iter().flatten().filter_map(|held| held.until_next(settings)).min()
    }

    /// Returns the repeats that are due after `step`, which must not pass [`Self::until_next`].
    ///
    /// Every held key charges, so one that was overridden acts at once, unless the settings cancel that.
    pub fn advance(&mut self, step: Duration, settings: &Settings) -> [Option<Repeat>; 2] {
        let due = self.active().map(|held| held?.due_after(step, settings));
        self.0.iter_mut().for_each(|held| held.age += step);
        if settings.das_cancel {
            let overridden = self.0.iter_mut().rev().filter(|held| held.is_sideways()).skip(1);
            overridden.for_each(|held| held.age = Duration::ZERO);
        }
        due
    }
}

impl HeldMove {
    fn is_sideways(&self) -> bool {
        matches!(self.action, Action::Left | Action::Right)
    }

    fn delay_and_period(&self, settings: &Settings) -> (Duration, Duration) {
        match self.action {
            Action::Down => (settings.soft_drop, settings.soft_drop),
            _ => (settings.repeat_delay, settings.repeat_rate),
        }
    }

    /// Returns the time until the next repeat, which is never zero. An instant repeat has no next
    /// time once it is charged.
    fn until_next(&self, settings: &Settings) -> Option<Duration> {
        let (delay, period) = self.delay_and_period(settings);
        let Some(charged) = self.age.checked_sub(delay) else { return Some(delay - self.age) };
        let into_period = charged.as_nanos().checked_rem(period.as_nanos())?;
        Some(period - Duration::from_nanos(into_period as u64))
    }

    fn due_after(&self, step: Duration, settings: &Settings) -> Option<Repeat> {
        let (delay, period) = self.delay_and_period(settings);
        if period.is_zero() && self.age + step >= delay {
            Some(Repeat::AllTheWay(self.action))
        } else if self.until_next(settings) == Some(step) {
            Some(Repeat::Once(self.action))
        } else {
            None
        }
    }
}
