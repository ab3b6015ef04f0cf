//! From a browser's keys and gamepads to ours.

use crate::home::settings::Key;
use crate::ui::pads::PadChange;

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
