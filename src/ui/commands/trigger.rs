//! What sets a command off.

use crate::engine::{Action, Seat};
use crate::home::settings::{Control, Device, Key};
use crate::ui::Context;
use crate::ui::input::DeviceInput;

/// These keys reload a page, fill the screen and open the browser's tools, so no hint names them there.
pub(crate) const BROWSERS_KEYS: [Key; 3] = [Key::F5, Key::F11, Key::F12];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trigger {
    /// A click on the chosen line of a list confirms too.
    Confirm,
    /// A right click goes back too.
    Back,
    /// The wheel works Up and Down too.
    Up,
    Down,
    /// The arrows of an option work Left and Right too.
    Left,
    Right,
    /// Fixed keys and gamepad buttons.
    Keys(&'static [Key]),
    /// The keys that the settings give to a control such as Pause or Undo.
    Control(Control),
    /// The keys that the settings give to a move. A seat means one of two players at this keyboard.
    Move(Option<Seat>, Control),
}

impl Trigger {
    pub const REVIEW: Self = Self::Keys(&[Key::V, Key::INSERT, Key::PAD_R2]);
    pub const RACE: Self = Self::Keys(&[Key::R, Key::TAB, Key::PAD_WEST]);
    pub const PRACTISE: Self = Self::Keys(&[Key::P, Key::F4, Key::PAD_L2]);
    pub const RENAME: Self = Self::Keys(&[Key::N, Key::F2]);
    pub const DELETE: Self = Self::Keys(&[Key::DELETE, Key::BACKSPACE]);
    pub const UNDELETE: Self = Self::Keys(&[Key::U, Key::F5]);
    pub const KEEP: Self = Self::Keys(&[Key::K, Key::PAD_L3]);
    pub const QUIT: Self = Self::Keys(&[Key::Q]);

    /// Returns its keys on one device.
    pub(super) fn keys(self, device: Device, context: &Context) -> Vec<Key> {
        let bound = |seat, control| context.home.settings.of(seat).bindings(device).of(control);
        let keys: &[Key] = match self {
            Self::Confirm => &[Key::ENTER, Key::NUMPAD_ENTER, Key::PAD_SOUTH],
            Self::Back => &[Key::ESC, Key::PAD_EAST],
            Self::Up => &[Key::UP, Key::PAD_UP, Key::STICK_UP],
            Self::Down => &[Key::DOWN, Key::PAD_DOWN, Key::STICK_DOWN],
            Self::Left => &[Key::LEFT, Key::PAD_LEFT, Key::STICK_LEFT],
            Self::Right => &[Key::RIGHT, Key::PAD_RIGHT, Key::STICK_RIGHT],
            Self::Keys(keys) => keys,
            Self::Control(control) => bound(None, control),
            Self::Move(seat, control) => bound(seat, control),
        };
        keys.iter().copied().filter(|key| key.device() == device).collect()
    }

    pub(super) fn matches(self, input: DeviceInput, context: &Context) -> bool {
        let is_for_player_2 = matches!(self, Self::Move(Some(Seat::Two), _));
        let key = match (input, self) {
            // Player 2's gamepad has events of its own, so any other gamepad is player 1's.
            (DeviceInput::Key(key), _) if is_for_player_2 && key.device() == Device::Pad => {
                return false;
            }
            (DeviceInput::Key(key), Self::Move(seat, _)) => {
                context.keyboard.resolve(key, &context.home.settings.of(seat).keys)
            }
            (DeviceInput::Key(key), _)
            | (DeviceInput::SecondPad(key), Self::Control(Control::Pause)) => key,
            (DeviceInput::SecondPad(key), _) if is_for_player_2 => key,
            (DeviceInput::SecondPad(_) | DeviceInput::TouchButton(_), _) => return false,
        };
        self.keys(key.device(), context).contains(&key)
    }

    /// Returns the seat and the action, if it is a move.
    pub fn as_move(self) -> Option<(Option<Seat>, Action)> {
        let Self::Move(seat, control) = self else { return None };
        Some((seat, control.action()?))
    }

    /// Returns the usual place and label of its touch button. The places make rows of five, and
    /// only practice needs the third row.
    pub(super) fn touch_button(self) -> Option<(usize, &'static str)> {
        let control = match self {
            Self::Back => return Some((0, "Back")),
            Self::Up => return Some((1, "↑")),
            Self::Left => Control::Left,
            Self::Down => Control::Down,
            Self::Right => Control::Right,
            Self::Confirm => return Some((9, "OK")),
            Self::Control(control) | Self::Move(_, control) => control,
            Self::Keys(_) => return None,
        };
        match control {
            Control::Pause => Some((0, "Pause")),
            Control::Hold => Some((1, "Hold")),
            Control::Undo => Some((2, "Undo")),
            Control::Turn | Control::Ccw => Some((3, "Turn ↺")),
            Control::Cw => Some((4, "Turn ↻")),
            Control::Left => Some((5, "←")),
            Control::Down => Some((6, "↓")),
            Control::Right => Some((7, "→")),
            Control::Flip => Some((8, "180°")),
            Control::Drop => Some((9, "Drop")),
            Control::Hint => Some((10, "Hint")),
            Control::Redo => Some((11, "Redo")),
            Control::Restart => None,
        }
    }
}
