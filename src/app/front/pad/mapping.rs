//! From what gamepads report to keys going down and up.

use crate::home::settings::Key;
use crate::ui::Event;

/// A stick presses past the first tilt and lets go inside the second, so that it cannot chatter.
const PRESS_TILT: f32 = 0.6;
const RELEASE_TILT: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Report {
    pub pad: usize,
    pub change: Change,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Button {
        key: Key,
        is_down: bool,
    },
    /// From -1 to 1, rightwards or upwards.
    StickX(f32),
    StickY(f32),
    Unplugged,
}

/// All pads play as one: a key is down while any of them holds it.
#[derive(Default)]
pub(super) struct Mapping {
    held: Vec<(usize, Key)>,
}

impl Mapping {
    pub fn events(&mut self, Report { pad, change }: Report) -> Vec<Event> {
        match change {
            Change::Button { key, is_down } => self.set(pad, key, is_down).into_iter().collect(),
            Change::StickX(tilt) => self.tilt(pad, tilt, Key::STICK_LEFT, Key::STICK_RIGHT),
            Change::StickY(tilt) => self.tilt(pad, tilt, Key::STICK_DOWN, Key::STICK_UP),
            Change::Unplugged => {
                let keys = self.held.clone().into_iter().map(|(_, key)| key);
                keys.filter_map(|key| self.set(pad, key, false)).chain([Event::PadLost]).collect()
            }
        }
    }

    fn tilt(&mut self, pad: usize, tilt: f32, negative: Key, positive: Key) -> Vec<Event> {
        let (towards, away) = if tilt < 0.0 { (negative, positive) } else { (positive, negative) };
        let needed = if self.held.contains(&(pad, towards)) { RELEASE_TILT } else { PRESS_TILT };
        let changes = [self.set(pad, away, false), self.set(pad, towards, tilt.abs() > needed)];
        changes.into_iter().flatten().collect()
    }

    fn set(&mut self, pad: usize, key: Key, is_down: bool) -> Option<Event> {
        let was_held = self.is_held(key);
        self.held.retain(|held| *held != (pad, key));
        if is_down {
            self.held.push((pad, key));
        }
        match (was_held, self.is_held(key)) {
            (false, true) => Some(Event::Down(key)),
            (true, false) => Some(Event::Up(key)),
            _ => None,
        }
    }

    fn is_held(&self, key: Key) -> bool {
        self.held.iter().any(|(_, held)| *held == key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Event::{Down, PadLost, Up};

    fn events(reports: impl IntoIterator<Item = (usize, Change)>) -> Vec<Event> {
        let mut mapping = Mapping::default();
        reports
            .into_iter()
            .flat_map(|(pad, change)| mapping.events(Report { pad, change }))
            .collect()
    }

    #[test]
    fn a_trembling_stick_is_one_press_and_a_flick_across_lets_go_first() {
        let tilts =
            [0.3, 0.59, 0.61, 0.55, 0.62, 0.45, -0.9, -0.3].map(|it| (0, Change::StickX(it)));
        let (left, right) = (Key::STICK_LEFT, Key::STICK_RIGHT);
        assert_eq!(events(tilts), [Down(right), Up(right), Down(left), Up(left)]);
        assert_eq!(events([(0, Change::StickY(-1.0))]), [Down(Key::STICK_DOWN)]);
    }

    #[test]
    fn unplugging_lets_go_of_what_only_that_pad_held() {
        let down = |key: Key| Change::Button { key, is_down: true };
        let (left, south) = (Key::PAD_LEFT, Key::PAD_SOUTH);
        let reports = [(0, down(left)), (1, down(left)), (0, down(south)), (0, Change::Unplugged)];
        assert_eq!(events(reports), [Down(left), Down(south), Up(south), PadLost]);
    }
}
