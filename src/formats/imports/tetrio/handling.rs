//! A player's handling, and what it makes of the keys for left and right. Times are in frames.

use serde::Deserialize;

use crate::engine::{Action, WIDTH};

#[derive(Clone, Deserialize)]
pub(super) struct Handling {
    arr: f64,
    das: f64,
    #[serde(default)]
    dcd: f64,
    /// It multiplies gravity in a soft drop, and 41 stands for no limit.
    pub sdf: f64,
    #[serde(default)]
    pub safelock: bool,
    #[serde(default)]
    cancel: bool,
    #[serde(default)]
    pub may20g: bool,
    /// With `hold`, a turn or a hold whose key is down acts as a piece spawns.
    #[serde(default)]
    pub irs: String,
    #[serde(default)]
    pub ihs: String,
}

pub(super) struct AutoShift<'a> {
    handling: &'a Handling,
    /// Left comes first.
    keys: [ShiftKey; 2],
    active: Action,
}

#[derive(Clone, Copy, Default)]
struct ShiftKey {
    is_held: bool,
    /// It fills up to `das`, and after that, time goes into the store, which pays for steps.
    charge: f64,
    store: f64,
}

impl<'a> AutoShift<'a> {
    pub fn new(handling: &'a Handling) -> Self {
        Self { handling, keys: Default::default(), active: Action::Left }
    }

    fn key(&mut self, direction: Action) -> &mut ShiftKey {
        &mut self.keys[usize::from(direction == Action::Right)]
    }

    pub fn press(&mut self, direction: Action, is_hoisted: bool) {
        let Handling { arr, das, dcd, .. } = *self.handling;
        let charge = if is_hoisted { das - dcd } else { 0.0 };
        *self.key(direction) = ShiftKey { is_held: true, charge, store: arr };
        self.active = direction;
    }

    pub fn release(&mut self, direction: Action) {
        let Handling { arr, cancel, .. } = *self.handling;
        let opposite = if direction == Action::Left { Action::Right } else { Action::Left };
        let key = self.key(direction);
        (key.is_held, key.charge) = (false, 0.0);
        let other = self.key(opposite);
        if cancel {
            (other.charge, other.store) = (0.0, arr);
        }
        if other.is_held {
            self.active = opposite;
        }
    }

    /// The DAS cut delay, which a spawn or a turn brings while the piece is against something.
    pub fn cut(&mut self) {
        let Handling { arr, das, dcd, .. } = *self.handling;
        for key in self.keys.iter_mut().filter(|_| dcd != 0.0) {
            (key.charge, key.store) = (key.charge.min(das - dcd), arr);
        }
    }

    /// Lets time pass, and returns the direction and the number of steps to try.
    pub fn advance(&mut self, frames: f64) -> (Action, usize) {
        let (&Handling { arr, das, .. }, direction) = (self.handling, self.active);
        let key = self.key(direction);
        if !key.is_held {
            return (direction, 0);
        }
        let spare = (frames - (das - key.charge).max(0.0)).max(0.0);
        key.charge = (key.charge + frames).min(das);
        if key.charge < das {
            return (direction, 0);
        }
        key.store += spare;
        let steps = if arr == 0.0 { WIDTH as f64 } else { (key.store / arr).floor() };
        key.store -= arr * steps;
        (direction, (steps as usize).min(WIDTH))
    }
}
