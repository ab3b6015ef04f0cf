//! The count before play, during which held keys charge.

use std::time::Duration;

use super::context::Context;
use super::effect::Effect;
use crate::engine::Action;

const BEATS: u32 = 3;

/// `K` names a key.
pub(super) struct Countdown<K = Action> {
    beat: Duration,
    left: Duration,
    /// In the order pressed, each with how long it has been down.
    pub held: Vec<(K, Duration)>,
}

impl<K> Countdown<K> {
    pub fn new(length: Duration) -> Self {
        let beat = length / BEATS;
        Self { beat, left: beat * BEATS, held: Vec::new() }
    }

    /// From 3 down to 1, and 0 when it is done.
    pub fn number(&self) -> u32 {
        (0..BEATS).filter(|&beats| self.left > self.beat * beats).count() as u32
    }

    pub fn until_next(&self) -> Duration {
        self.left - self.beat * self.number().saturating_sub(1)
    }

    /// When the count ends, it returns the keys that are held.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        context: &mut Context,
    ) -> Option<Vec<(K, Duration)>> {
        let before = self.number();
        self.left = self.left.saturating_sub(elapsed);
        self.held.iter_mut().for_each(|(_, age)| *age += elapsed);
        let has_ended = self.number() == 0;
        context.play(if has_ended {
            Some(Effect::Turn)
        } else {
            (self.number() != before).then_some(Effect::Move)
        });
        has_ended.then(|| std::mem::take(&mut self.held))
    }
}
