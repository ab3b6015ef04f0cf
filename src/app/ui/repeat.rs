//! Which held keys repeat, and when. It is outside the engine, so it cannot change a replay.

use super::Key;
use crate::app::store::settings::{Dial, Settings};
use crate::engine::Action;

struct Held {
    key: Key,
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
    pub fn press(&mut self, key: Key, action: Action) {
        if matches!(action, Action::Left | Action::Right | Action::Down) {
            self.0.push(Held { key, action, ticks: 0 });
        }
    }

    pub fn release(&mut self, key: Key) {
        self.0.retain(|held| held.key != key);
    }

    pub fn release_down(&mut self) {
        self.0.retain(|held| held.action != Action::Down);
    }

    /// Every held key charges, so one that was overridden, or held through a lock, acts at once.
    pub fn tick(&mut self) {
        self.0.iter_mut().for_each(|held| held.ticks += 1);
    }

    /// Of the two directions, the one pressed last; then Down.
    pub fn due(&self, settings: &Settings) -> [Option<Repeat>; 2] {
        let latest = |down: bool| self.0.iter().rfind(|held| (held.action == Action::Down) == down);
        let (delay, rate) = (settings[Dial::RepeatDelay], settings[Dial::RepeatRate]);
        let drop_rate = settings[Dial::SoftDrop];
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
            _ => charged.is_multiple_of(rate).then_some(Repeat::Once(self.action)),
        }
    }
}
