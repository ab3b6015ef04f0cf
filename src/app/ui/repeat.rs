//! Which held keys repeat, and when. It is outside the engine, so it cannot change a replay.

use crate::app::store::settings::{Setting, Settings};
use crate::engine::Action;
use crate::replay::Stroke;

struct Held {
    action: Action,
    ticks: u32,
}

/// In the order pressed.
#[derive(Default)]
pub(super) struct Repeater(Vec<Held>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repeat {
    Once(Action),
    /// As far as the piece will go.
    AllTheWay(Action),
}

impl Repeater {
    /// `ticks` is how long its key has been down already.
    pub fn press(&mut self, action: Action, ticks: u32) {
        if Stroke::can_repeat(action) {
            self.0.push(Held { action, ticks });
        }
    }

    pub fn release(&mut self, action: Action) {
        self.0.retain(|held| held.action != action);
    }

    /// Every held key charges, so one that was overridden, or held through a lock, acts at once.
    pub fn tick(&mut self) {
        self.0.iter_mut().for_each(|held| held.ticks += 1);
    }

    /// Of the two directions, the one pressed last; then Down.
    pub fn due(&self, settings: &Settings) -> [Option<Repeat>; 2] {
        let latest = |down: bool| self.0.iter().rfind(|held| (held.action == Action::Down) == down);
        let (delay, rate) = (settings[Setting::RepeatDelay], settings[Setting::RepeatRate]);
        let drop_rate = settings[Setting::SoftDrop];
        [
            latest(false).and_then(|held| held.due(delay, rate)),
            latest(true).and_then(|held| held.due(drop_rate, drop_rate)),
        ]
    }
}

impl Held {
    fn due(&self, delay: u32, rate: u32) -> Option<Repeat> {
        let charged = self.ticks.checked_sub(delay)?;
        match rate {
            0 => Some(Repeat::AllTheWay(self.action)),
            _ if charged.is_multiple_of(rate) => Some(Repeat::Once(self.action)),
            _ => None,
        }
    }
}
