//! Keys and a gamepad's buttons, by the names that settings use.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keyboard,
    Pad,
}

/// A key is its name in [`NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(&'static str);

const NAMES: &str = "Left Right Up Down Space Tab Enter Esc Backspace Delete Insert Home End \
    PageUp PageDown LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt LeftSuper RightSuper \
    CapsLock NumLock ScrollLock Pause Menu F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 \
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Apostrophe Backquote Backslash Comma Equal LeftBracket RightBracket Minus Period Semicolon Slash \
    NumPad0 NumPad1 NumPad2 NumPad3 NumPad4 NumPad5 NumPad6 NumPad7 NumPad8 NumPad9 \
    NumPadDot NumPadSlash NumPadAsterisk NumPadMinus NumPadPlus NumPadEnter \
    PadLeft PadRight PadUp PadDown PadSouth PadEast PadWest PadNorth PadL1 PadR1 PadL2 PadR2 PadL3 PadR3 \
    PadStart PadSelect PadStickLeft PadStickRight PadStickUp PadStickDown";

const OTHER_NAMES: [(&str, &str); 22] = [
    ("Escape", "Esc"),
    ("Return", "Enter"),
    ("Shift", "LeftShift"),
    ("Ctrl", "LeftCtrl"),
    ("Alt", "LeftAlt"),
    ("LeftControl", "LeftCtrl"),
    ("RightControl", "RightCtrl"),
    (" ", "Space"),
    ("'", "Apostrophe"),
    ("`", "Backquote"),
    ("\\", "Backslash"),
    (",", "Comma"),
    ("=", "Equal"),
    ("[", "LeftBracket"),
    ("]", "RightBracket"),
    ("-", "Minus"),
    (".", "Period"),
    (";", "Semicolon"),
    ("/", "Slash"),
    ("?", "Slash"),
    ("*", "NumPadAsterisk"),
    ("+", "NumPadPlus"),
];

impl Key {
    pub const LEFT: Self = Self("Left");
    pub const RIGHT: Self = Self("Right");
    pub const UP: Self = Self("Up");
    pub const DOWN: Self = Self("Down");
    pub const SPACE: Self = Self("Space");
    pub const TAB: Self = Self("Tab");
    pub const ENTER: Self = Self("Enter");
    pub const NUMPAD_ENTER: Self = Self("NumPadEnter");
    pub const ESC: Self = Self("Esc");
    pub const DELETE: Self = Self("Delete");
    pub const BACKSPACE: Self = Self("Backspace");
    pub const HOME: Self = Self("Home");
    pub const END: Self = Self("End");
    pub const PAGE_UP: Self = Self("PageUp");
    pub const PAGE_DOWN: Self = Self("PageDown");
    pub const COMMA: Self = Self("Comma");
    pub const PERIOD: Self = Self("Period");
    pub const SLASH: Self = Self("Slash");
    pub const F1: Self = Self("F1");
    pub const F2: Self = Self("F2");
    pub const F3: Self = Self("F3");
    pub const F4: Self = Self("F4");
    pub const F5: Self = Self("F5");
    pub const F6: Self = Self("F6");
    pub const F7: Self = Self("F7");
    pub const F8: Self = Self("F8");
    pub const F9: Self = Self("F9");
    pub const F10: Self = Self("F10");
    pub const F11: Self = Self("F11");
    pub const F12: Self = Self("F12");
    pub const LEFT_BRACKET: Self = Self("LeftBracket");
    pub const RIGHT_BRACKET: Self = Self("RightBracket");
    pub const B: Self = Self("B");
    pub const C: Self = Self("C");
    pub const E: Self = Self("E");
    pub const F: Self = Self("F");
    pub const G: Self = Self("G");
    pub const H: Self = Self("H");
    pub const I: Self = Self("I");
    pub const L: Self = Self("L");
    pub const M: Self = Self("M");
    pub const N: Self = Self("N");
    pub const O: Self = Self("O");
    pub const P: Self = Self("P");
    pub const Q: Self = Self("Q");
    pub const R: Self = Self("R");
    pub const S: Self = Self("S");
    pub const T: Self = Self("T");
    pub const U: Self = Self("U");
    pub const V: Self = Self("V");
    pub const Y: Self = Self("Y");
    pub const Z: Self = Self("Z");
    pub const LEFT_CTRL: Self = Self("LeftCtrl");
    pub const INSERT: Self = Self("Insert");
    pub const MINUS: Self = Self("Minus");
    pub const EQUAL: Self = Self("Equal");
    pub const PAD_LEFT: Self = Self("PadLeft");
    pub const PAD_RIGHT: Self = Self("PadRight");
    pub const PAD_UP: Self = Self("PadUp");
    pub const PAD_DOWN: Self = Self("PadDown");
    pub const PAD_SOUTH: Self = Self("PadSouth");
    pub const PAD_EAST: Self = Self("PadEast");
    pub const PAD_WEST: Self = Self("PadWest");
    pub const PAD_NORTH: Self = Self("PadNorth");
    pub const PAD_L1: Self = Self("PadL1");
    pub const PAD_R1: Self = Self("PadR1");
    pub const PAD_L2: Self = Self("PadL2");
    pub const PAD_R2: Self = Self("PadR2");
    pub const PAD_START: Self = Self("PadStart");
    pub const PAD_SELECT: Self = Self("PadSelect");
    pub const STICK_LEFT: Self = Self("PadStickLeft");
    pub const STICK_RIGHT: Self = Self("PadStickRight");
    pub const STICK_UP: Self = Self("PadStickUp");
    pub const STICK_DOWN: Self = Self("PadStickDown");

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.split_ascii_whitespace()
    }

    /// Letter case, and spaces, dashes or underscores between words, make no difference.
    pub fn named(typed: &str) -> Option<Self> {
        let joined =
            if typed.len() > 1 { typed.replace([' ', '-', '_'], "") } else { typed.into() };
        let other = OTHER_NAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(&joined));
        let name = other.map_or(joined.as_str(), |(_, name)| name);
        Self::names().find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    /// The key that a hint for this device calls so.
    pub fn labelled(label: &str, device: Device) -> Option<Self> {
        let alike = Self::names().map(Self).filter(|key| key.label() == label);
        alike.min_by_key(|key| key.device() != device)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// A name that is short enough for a hint.
    pub fn label(self) -> &'static str {
        match self {
            Self::PAGE_UP => "PgUp",
            Self::PAGE_DOWN => "PgDn",
            Self::COMMA => "','",
            Self::PERIOD => "'.'",
            Self::SLASH => "?",
            Self::MINUS => "-",
            Self::EQUAL => "=",
            Self::INSERT => "Ins",
            Self::LEFT_BRACKET => "[",
            Self::RIGHT_BRACKET => "]",
            _ => self.short_name(),
        }
    }

    /// The name without its device, for a list in which every key is of the same one.
    pub fn short_name(self) -> &'static str {
        self.0.strip_prefix("Pad").unwrap_or(self.0)
    }

    pub fn device(self) -> Device {
        if self.0.starts_with("Pad") { Device::Pad } else { Device::Keyboard }
    }

    pub fn is_a_letter(self) -> bool {
        self.0.len() == 1 && self.digit().is_none()
    }

    pub fn digit(self) -> Option<u32> {
        self.0.trim_start_matches("NumPad").parse().ok()
    }

    /// A key of the keypad and the other key that types the same are twins.
    pub fn twin(self) -> Option<Self> {
        match self.0.strip_prefix("NumPad") {
            Some("Dot") => Some(Self::PERIOD),
            Some(rest) => Self::named(rest),
            None if self == Self::PERIOD => Self::named("NumPadDot"),
            None => Self::named(&format!("NumPad{}", self.0)),
        }
    }

    /// Whether it types nothing, so that a plain terminal never sends it.
    pub fn is_modifier(self) -> bool {
        ["Shift", "Ctrl", "Alt", "Super", "Lock", "Pause"].iter().any(|end| self.0.ends_with(end))
    }

    pub fn is_ctrl(self) -> bool {
        self.0.ends_with("Ctrl")
    }

    pub fn is_shift(self) -> bool {
        self.0.ends_with("Shift")
    }

    pub fn is_super(self) -> bool {
        self.0.ends_with("Super")
    }

    /// These are pressed on the way to another window, so they are never taken for "any key".
    pub fn is_system_modifier(self) -> bool {
        self.0.ends_with("Alt") || self.is_super()
    }
}
