//! What keys mean. Screens see only the meanings.

use crate::engine::{Action, Seat};
use crate::home::settings::Control;
use crate::home::settings::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Intent {
    Confirm,
    Back,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    /// The line at this place in a list has been clicked.
    GoTo(usize),
    Reset,
    Quit,
    Race,
    PlayOrPause,
    TickBack,
    TickOn,
    ActionBack,
    ActionOn,
    Tenth(u32),
    ToggleBar,
    ToggleBoundary,
    Help,
    Review,
    Practise,
    NextMark,
    LastMark,
    RangeStart,
    RangeEnd,
    SaveGif,
    SaveCode,
    SaveFumen,
    Star,
    Name,
    Remove,
    Undelete,
    ToggleFinished,
    Type(char),
    Erase,
    Paint,
    /// A tile to paint with.
    Colour(u8),
    NextColour,
    Queue,
    Mirror,
    Control(Control),
    /// A key of one of two players at this keyboard.
    OfPlayer(Seat, Action),
    SwapSides,
    FilterMarks,
    BetterLine,
    /// The key itself, for binding.
    Bind(Key),
    /// A key that typed a character, but has no name to be bound by.
    Nameless,
    /// A key that means nothing here.
    Other,
}

impl Intent {
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Control(control) => control.action(),
            _ => None,
        }
    }
}
