//! What a front end tells the controller.

use super::keyboard::Keyboard;
use crate::home::settings::Key;
use crate::render::scene::Target;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Down(Key),
    Up(Key),
    /// A terminal's own repeat of a key whose release it will not report.
    Repeat(Key),
    /// A key that was taken for a tap has turned out to be held.
    StillDown(Key),
    /// It follows the key that typed it, if that has a name.
    Typed(char),
    Pasted(String),
    /// More has been learnt of the keyboard.
    Keyboard(Keyboard),
    /// A button of player 2's gamepad, in a match between two players here.
    SecondPad {
        key: Key,
        is_down: bool,
    },
    FocusLost,
    /// A gamepad has been unplugged, and its buttons let go.
    PadLost,
    /// With what is under the pointer, if anything.
    Mouse(Gesture, Option<Target>),
    Close,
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
