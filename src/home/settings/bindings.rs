//! Which keys do what in a game.

use super::key::{Device, Key};
use crate::engine::{Action, Rules, Seat};
use crate::word::{Word, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Left,
    Right,
    Down,
    /// Classic's only turn, which has keys of its own.
    Turn,
    Cw,
    Ccw,
    Flip,
    Drop,
    Hold,
    Pause,
    Restart,
    /// These three are for practice.
    Undo,
    Redo,
    Hint,
}

words!(Control {
    Left => "left", Right => "right", Down => "down", Turn => "classic_turn",
    Cw => "cw", Ccw => "ccw", Flip => "flip", Drop => "drop", Hold => "hold",
    Pause => "pause", Restart => "restart", Undo => "undo", Redo => "redo", Hint => "hint",
});

impl Control {
    /// Returns the label, the keys and the buttons. Each control has a key that is not a letter, because some layouts
    /// deliver no letters. A stick does not drop, since it strays up too easily.
    fn label_and_defaults(self) -> [&'static str; 3] {
        match self {
            Self::Left => ["Move left", "Left", "PadLeft PadStickLeft"],
            Self::Right => ["Move right", "Right", "PadRight PadStickRight"],
            Self::Down => ["Move down", "Down", "PadDown PadStickDown"],
            Self::Turn => ["Classic turn", "Up Z", "PadSouth PadEast"],
            Self::Cw => ["Turn right", "Up X", "PadEast"],
            Self::Ccw => ["Turn left", "Z LeftCtrl", "PadSouth"],
            Self::Flip => ["Half turn", "A Tab", "PadNorth"],
            Self::Drop => ["Hard drop", "Space", "PadUp"],
            Self::Hold => ["Hold", "C LeftShift", "PadL1 PadR1"],
            Self::Pause => ["Pause", "Esc", "PadStart"],
            Self::Restart => ["Restart", "R F2", "PadSelect"],
            Self::Undo => ["Undo", "U Backspace", "PadL2"],
            Self::Redo => ["Redo", "Y F4", "PadR2"],
            Self::Hint => ["Hint", "H F1", "PadWest"],
        }
    }

    pub fn label(self) -> &'static str {
        self.label_and_defaults()[0]
    }

    /// Returns the keys of the player on the left of a keyboard, and of the one on the right.
    fn defaults_of_the_seats(self) -> [&'static str; 2] {
        match self {
            Self::Left => ["A", "Left"],
            Self::Right => ["D", "Right"],
            Self::Down => ["S", "Down"],
            Self::Drop => ["W", "Up"],
            Self::Hold => ["C", "M"],
            Self::Ccw => ["V", "Comma"],
            Self::Cw => ["B", "Period"],
            Self::Flip => ["G", "Slash"],
            _ => ["", ""],
        }
    }

    pub fn default_keys(self, device: Device, seat: Option<Seat>) -> Vec<Key> {
        let [_, keys, buttons] = self.label_and_defaults();
        let names = match (device, seat) {
            (_, Some(_)) if self.action().is_none() => "",
            (Device::Pad, _) => buttons,
            (Device::Keyboard, None) => keys,
            (Device::Keyboard, Some(seat)) => self.defaults_of_the_seats()[seat],
        };
        names.split(' ').filter_map(Key::named).collect()
    }

    pub fn action(self) -> Option<Action> {
        Some(match self {
            Self::Left => Action::Left,
            Self::Right => Action::Right,
            Self::Down => Action::Down,
            Self::Turn | Self::Ccw => Action::Ccw,
            Self::Cw => Action::Cw,
            Self::Flip => Action::Flip,
            Self::Drop => Action::Drop,
            Self::Hold => Action::Hold,
            Self::Pause | Self::Restart | Self::Undo | Self::Redo | Self::Hint => return None,
        })
    }

    pub fn is_for_practice(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Hint)
    }

    pub fn is_used_in(self, rules: Rules) -> bool {
        let turns_both_ways = rules.allows(Action::Cw);
        match self {
            Self::Turn => !turns_both_ways,
            Self::Ccw => turns_both_ways,
            _ => self.action().is_none_or(|action| rules.allows(action)),
        }
    }

    /// Returns the other controls that cannot have the same key.
    pub fn rivals(self) -> impl Iterator<Item = Self> {
        let together =
            move |other: Self, rules: Rules| self.is_used_in(rules) && other.is_used_in(rules);
        Self::values().filter(move |&other| {
            other != self && Rules::ALL.into_iter().any(|rules| together(other, rules))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bindings {
    pub device: Device,
    keys: Vec<Vec<Key>>,
}

impl Bindings {
    pub fn default_of(device: Device, seat: Option<Seat>) -> Self {
        Self {
            device,
            keys: Control::values().map(|control| control.default_keys(device, seat)).collect(),
        }
    }

    pub fn of(&self, control: Control) -> &[Key] {
        &self.keys[control as usize]
    }

    pub fn has(&self, key: Key) -> bool {
        self.keys.iter().any(|keys| keys.contains(&key))
    }

    /// Lists a control's keys, as in `Up, X`.
    pub fn describe(&self, control: Control) -> String {
        let names: Vec<&str> = self.of(control).iter().map(|key| key.short_name()).collect();
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    }

    /// Makes these changes, and returns the other controls that lost a key by them. A control that
    /// lost its last key gets the keys that were given up, or else those of its defaults that are free.
    pub(super) fn rebind(
        &mut self,
        changes: &[(Control, Vec<Key>)],
        seat: Option<Seat>,
    ) -> Vec<Control> {
        let given_up: Vec<Key> = changes.iter().flat_map(|(it, _)| self.of(*it)).copied().collect();
        let mut losers: Vec<Control> =
            changes.iter().flat_map(|(control, keys)| self.bind(*control, keys.clone())).collect();
        losers.retain(|loser| changes.iter().all(|(control, _)| control != loser));
        for &loser in &losers {
            for mut keys in [given_up.clone(), loser.default_keys(self.device, seat)] {
                if self.of(loser).is_empty() {
                    keys.retain(|key| loser.rivals().all(|rival| !self.of(rival).contains(key)));
                    self.keys[loser as usize] = keys;
                }
            }
        }
        losers
    }

    /// Gives `control` these keys, takes them from its rivals, and returns those that lost one.
    pub fn bind(&mut self, control: Control, keys: Vec<Key>) -> Vec<Control> {
        let has_one = |rival: &Control| self.of(*rival).iter().any(|key| keys.contains(key));
        let losers: Vec<Control> = control.rivals().filter(has_one).collect();
        for &loser in &losers {
            self.keys[loser as usize].retain(|key| !keys.contains(key));
        }
        self.keys[control as usize] = keys;
        losers
    }
}
