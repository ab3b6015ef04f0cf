//! What a front end tells the controller.

use super::keyboard::Keyboard;
use crate::home::settings::{Device, Key};
use crate::render::scene::Target;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Down(DeviceInput),
    Up(DeviceInput),
    /// A terminal's own repeat of a key whose release it will not report.
    Repeat(Key),
    /// A key that was taken for a tap has turned out to be held.
    StillDown(Key),
    /// A character follows the key that typed it, if that key has a name.
    Typed(char),
    Pasted(String),
    /// More has been learnt about the keyboard.
    Keyboard(Keyboard),
    FocusLost,
    /// A gamepad has been unplugged, and its buttons have been let go.
    PadLost,
    /// The target is what is under the pointer, if anything is.
    Mouse(Gesture, Option<Target>),
    /// A finger has dragged a list by so many lines, towards its end.
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    Scroll(isize),
    Close,
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DeviceInput {
    /// A key, or a button of any gamepad but player 2's.
    Key(Key),
    /// A button of player 2's gamepad, in a match between two players here.
    SecondPad(Key),
    /// A button of a touch screen, by its place.
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    TouchButton(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Click,
    RightClick,
    /// The pointer has moved with a button down.
    Drag,
    WheelUp,
    WheelDown,
}

impl Event {
    pub fn new(input: impl Into<DeviceInput>, is_down: bool) -> Self {
        if is_down { Self::Down(input.into()) } else { Self::Up(input.into()) }
    }

    pub fn down(key: Key) -> Self {
        Self::new(key, true)
    }

    pub fn up(key: Key) -> Self {
        Self::new(key, false)
    }
}

impl From<Key> for DeviceInput {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl DeviceInput {
    pub fn key(self) -> Option<Key> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }

    /// Returns `None` for a touch screen.
    pub fn device(self) -> Option<Device> {
        match self {
            Self::Key(key) | Self::SecondPad(key) => Some(key.device()),
            Self::TouchButton(_) => None,
        }
    }
}
