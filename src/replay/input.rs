//! Actions in time.

use std::fmt;

use crate::engine::Action;

/// An action as a key made it: by a press, or by repeating while held. It displays as its script
/// word, such as `left` or `+left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stroke {
    pub action: Action,
    pub is_repeat: bool,
}

impl Stroke {
    pub const fn press(action: Action) -> Self {
        Self { action, is_repeat: false }
    }

    pub const fn repeat(action: Action) -> Self {
        Self { action, is_repeat: true }
    }

    pub fn can_repeat(action: Action) -> bool {
        matches!(action, Action::Left | Action::Right | Action::Down)
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_repeat { "+" } else { "" }, self.action)
    }
}

/// An action and when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub(crate) tick: u32,
    pub(crate) stroke: Stroke,
}

impl Input {
    /// It applies after this many ticks have run.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// What was done, or tried.
    pub fn action(&self) -> Action {
        self.stroke.action
    }

    /// Whether it is marked as a held key's repeat. Files from release 1 mark none.
    pub fn is_repeat(&self) -> bool {
        self.stroke.is_repeat
    }
}
