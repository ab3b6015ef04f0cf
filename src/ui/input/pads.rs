//! From what gamepads report to keys going down and up.

use super::{DeviceInput, Event};
use crate::home::settings::Key;

/// A stick presses past the first tilt and lets go inside the second, so that it cannot chatter.
const PRESS_TILT: f32 = 0.6;
const RELEASE_TILT: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PadReport {
    pub pad: usize,
    pub change: PadChange,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PadChange {
    Button {
        key: Key,
        is_down: bool,
    },
    /// The tilt is from -1 at the first key to 1 at the second.
    Axis {
        keys: [Key; 2],
        tilt: f32,
    },
    Unplugged,
}

/// All pads play as one: a key is down while any of them holds it. In a match between two players
/// here, the pad that was used second is player 2's.
#[derive(Default)]
pub(crate) struct Mapping {
    held: Vec<(usize, Key)>,
    /// The pads in the order of their first presses.
    used: Vec<usize>,
    pub has_two_players: bool,
    /// The keys that went down as player 2's, and so must go up as that.
    held_by_player_2: Vec<(usize, Key)>,
}

impl Mapping {
    pub fn events(&mut self, PadReport { pad, change }: PadReport) -> Vec<Event> {
        match change {
            PadChange::Button { key, is_down } => self.set(pad, key, is_down).into_iter().collect(),
            PadChange::Axis { keys, tilt } => self.tilt(pad, tilt, keys),
            PadChange::Unplugged => {
                let keys = [&self.held[..], &self.held_by_player_2]
                    .concat()
                    .into_iter()
                    .map(|(_, key)| key);
                let events = keys
                    .filter_map(|key| self.set(pad, key, false))
                    .chain([Event::PadLost])
                    .collect();
                self.used.retain(|used| *used != pad);
                events
            }
        }
    }

    fn tilt(&mut self, pad: usize, tilt: f32, [negative, positive]: [Key; 2]) -> Vec<Event> {
        let (towards, away) = if tilt < 0.0 { (negative, positive) } else { (positive, negative) };
        let is_held =
            self.held.iter().chain(&self.held_by_player_2).any(|it| *it == (pad, towards));
        let needed = if is_held { RELEASE_TILT } else { PRESS_TILT };
        let changes = [self.set(pad, away, false), self.set(pad, towards, tilt.abs() > needed)];
        changes.into_iter().flatten().collect()
    }

    fn set(&mut self, pad: usize, key: Key, is_down: bool) -> Option<Event> {
        if is_down && !self.used.contains(&pad) {
            self.used.push(pad);
        }
        let was_down = self.held_by_player_2.contains(&(pad, key));
        let is_player_2 = self.has_two_players && self.used.get(1) == Some(&pad);
        if was_down || (is_player_2 && !self.held.contains(&(pad, key))) {
            self.held_by_player_2.retain(|held| *held != (pad, key));
            self.held_by_player_2.extend(is_down.then_some((pad, key)));
            return (was_down != is_down)
                .then_some(Event::new(DeviceInput::SecondPad(key), is_down));
        }
        let was_held = self.is_held(key);
        self.held.retain(|held| *held != (pad, key));
        if is_down {
            self.held.push((pad, key));
        }
        match (was_held, self.is_held(key)) {
            (false, true) => Some(Event::down(key)),
            (true, false) => Some(Event::up(key)),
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
    use Event::PadLost;

    fn events(reports: impl IntoIterator<Item = (usize, PadChange)>) -> Vec<Event> {
        let mut mapping = Mapping::default();
        reports
            .into_iter()
            .flat_map(|(pad, change)| mapping.events(PadReport { pad, change }))
            .collect()
    }

    #[test]
    fn a_trembling_stick_is_one_press_and_a_flick_across_lets_go_first() {
        let keys @ [left, right] = [Key::STICK_LEFT, Key::STICK_RIGHT];
        let tilts = [0.3, 0.59, 0.61, 0.55, 0.62, 0.45, -0.9, -0.3]
            .map(|tilt| (0, PadChange::Axis { keys, tilt }));
        assert_eq!(
            events(tilts),
            [Event::down(right), Event::up(right), Event::down(left), Event::up(left)]
        );
    }

    #[test]
    fn the_pad_that_was_used_second_is_player_2_from_its_next_press() {
        let (mut mapping, key) = (Mapping::default(), Key::PAD_SOUTH);
        let mut send = |pad: usize, is_down: bool, has_two_players: bool| {
            mapping.has_two_players = has_two_players;
            mapping.events(PadReport { pad, change: PadChange::Button { key, is_down } })
        };
        assert_eq!(
            [send(7, true, false), send(7, false, false)],
            [[Event::down(key)], [Event::up(key)]]
        );
        assert_eq!(
            [send(3, true, false), send(3, false, true)],
            [[Event::down(key)], [Event::up(key)]]
        );
        assert_eq!(send(3, true, true), [Event::Down(DeviceInput::SecondPad(key))]);
        assert_eq!(send(7, true, true), [Event::down(key)]);
        assert_eq!(send(3, false, false), [Event::Up(DeviceInput::SecondPad(key))]);
    }

    #[test]
    fn unplugging_lets_go_of_what_only_that_pad_held() {
        let down = |key: Key| PadChange::Button { key, is_down: true };
        let (left, south) = (Key::PAD_LEFT, Key::PAD_SOUTH);
        let reports =
            [(0, down(left)), (1, down(left)), (0, down(south)), (0, PadChange::Unplugged)];
        assert_eq!(
            events(reports),
            [Event::down(left), Event::down(south), Event::up(south), PadLost]
        );
    }
}
