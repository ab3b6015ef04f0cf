//! From a browser's keys and gamepads to ours.

use crate::home::settings::{Control, Key};
use crate::ui::pads::PadChange;
use crate::ui::{BROWSERS_KEYS, Controller};

/// The buttons of the standard gamepad, by number.
const BUTTONS: [&str; 16] = [
    "PadSouth",
    "PadEast",
    "PadWest",
    "PadNorth",
    "PadL1",
    "PadR1",
    "PadL2",
    "PadR2",
    "PadSelect",
    "PadStart",
    "PadL3",
    "PadR3",
    "PadUp",
    "PadDown",
    "PadLeft",
    "PadRight",
];

/// `code` is a keyboard event's, which names the key's place and not its letter.
pub(super) fn key_at(code: &str) -> Option<Key> {
    let after_a_prefix =
        ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix));
    let side_first = ["Left", "Right"]
        .iter()
        .find_map(|side| Some(format!("{side}{}", code.strip_suffix(side)?)));
    Key::named(&match code {
        "Quote" => "Apostrophe".to_owned(),
        "ContextMenu" => "Menu".to_owned(),
        "NumpadDecimal" => "NumPadDot".to_owned(),
        "NumpadDivide" => "NumPadSlash".to_owned(),
        "NumpadMultiply" => "NumPadAsterisk".to_owned(),
        "NumpadSubtract" => "NumPadMinus".to_owned(),
        "NumpadAdd" => "NumPadPlus".to_owned(),
        _ => after_a_prefix
            .map(str::to_owned)
            .or(side_first)
            .unwrap_or(code.to_owned())
            .replace("Meta", "Super"),
    })
}

/// The keys that are down, of those that make another key a shortcut.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub cmd: bool,
}

pub(super) enum KeyMeaning {
    ForTheGame,
    ForTheBrowser,
    /// It is Ctrl-Z or Ctrl-Y, wherever the layout has that letter.
    UndoShortcut(Key),
}

/// A shortcut is the browser's unless all of its keys are moves, as when Ctrl turns a piece while
/// Left slides it. Reload, the address bar and Find are the browser's even then.
pub(super) fn meaning_of(
    key: Option<Key>,
    typed: Option<char>,
    held: Modifiers,
    controller: &Controller,
) -> KeyMeaning {
    let (table, context) = (controller.table(), &controller.context);
    // A shortcut goes by its letter, or on a layout with no Latin letters, by its place.
    let latin = typed.filter(char::is_ascii);
    let letter = latin.map_or(key, |it| Key::named(&it.to_ascii_uppercase().to_string()));
    let plays = |key: Option<Key>| key.is_some_and(|key| table.plays_with(key, context));
    let allows =
        |is_down: bool, codes: [&str; 2]| !is_down || codes.map(key_at).into_iter().any(plays);
    let is_all_moves = plays(key)
        && allows(held.ctrl, ["ControlLeft", "ControlRight"])
        && allows(held.alt, ["AltLeft", "AltRight"])
        && !held.cmd;
    match letter.filter(|_| (held.ctrl || held.cmd) && !held.alt) {
        _ if key.is_some_and(|key| BROWSERS_KEYS.contains(&key)) => KeyMeaning::ForTheBrowser,
        Some(Key::R | Key::L | Key::F) => KeyMeaning::ForTheBrowser,
        Some(letter @ (Key::Z | Key::Y)) if table.has_control(Control::Undo) => {
            KeyMeaning::UndoShortcut(letter)
        }
        _ if held == Modifiers::default() || key.is_some_and(Key::is_modifier) || is_all_moves => {
            KeyMeaning::ForTheGame
        }
        _ => KeyMeaning::ForTheBrowser,
    }
}

/// Bit n of `buttons` is set while button n is down, and the stick's y grows downwards.
pub(super) fn pad_changes(buttons: u32, [x, y]: [f32; 2]) -> impl Iterator<Item = PadChange> {
    let button = move |(n, name): (usize, &&str)| {
        Some(PadChange::Button { key: Key::named(name)?, is_down: buttons >> n & 1 == 1 })
    };
    let stick = [([Key::STICK_LEFT, Key::STICK_RIGHT], x), ([Key::STICK_UP, Key::STICK_DOWN], y)];
    BUTTONS
        .iter()
        .enumerate()
        .filter_map(button)
        .chain(stick.map(|(keys, tilt)| PadChange::Axis { keys, tilt }))
}
