//! What the front end's keyboard can do.

use crate::home::problem::Problem;
use crate::home::settings::{Bindings, Control, Key};
use crate::word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Releases {
    Reported,
    /// The terminal says that it will report them, but has not yet.
    Promised,
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Keyboard {
    pub releases: Releases,
    /// Terminals mix up the keypad with the keys that type the same characters.
    pub is_a_terminal: bool,
}

impl Keyboard {
    pub const FULL: Self = Self { releases: Releases::Reported, is_a_terminal: false };

    /// Whether a held key can be told from a tap, which judging finesse needs.
    pub fn knows_repeats(self) -> bool {
        self.releases == Releases::Reported
    }

    /// Returns the key that the player most likely meant in a game.
    pub fn resolve(self, key: Key, bindings: &Bindings) -> Key {
        if !self.is_a_terminal || bindings.has(key) {
            return key;
        }
        key.twin().filter(|&twin| bindings.has(twin)).unwrap_or(key)
    }

    /// Whether a press of this key by itself reaches the program.
    pub fn sends(self, key: Key) -> bool {
        // Windows reports releases in a console, but not these keys by themselves.
        let lacks_modifiers =
            self.releases == Releases::Missing || (self.is_a_terminal && cfg!(windows));
        !(lacks_modifiers && key.is_modifier())
    }

    /// Returns a warning for each action that has only keys which never arrive.
    pub fn unreachable(self, bindings: &Bindings) -> Vec<Problem> {
        let is_lost = |control: &Control| {
            let keys = bindings.of(*control);
            !keys.is_empty() && !keys.iter().any(|&key| self.sends(key))
        };
        let warning = |control: Control| {
            let (label, keys) = (control.label(), bindings.describe(control));
            Problem::new(format!(
                "{label} is on {keys}, which this terminal does not send; give it another key"
            ))
        };
        Control::values().filter(is_lost).map(warning).collect()
    }
}
