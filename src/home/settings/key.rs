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

macro_rules! key_constants {
    ($($constant:ident = $name:literal,)+) => {
        impl Key {
            $(pub const $constant: Self = Self($name);)+
        }
    };
}

key_constants! {
    LEFT = "Left", RIGHT = "Right", UP = "Up", DOWN = "Down", SPACE = "Space", TAB = "Tab",
    ENTER = "Enter", NUMPAD_ENTER = "NumPadEnter", ESC = "Esc", DELETE = "Delete",
    BACKSPACE = "Backspace", HOME = "Home", END = "End", PAGE_UP = "PageUp", PAGE_DOWN = "PageDown",
    COMMA = "Comma", PERIOD = "Period", SLASH = "Slash", F1 = "F1", F2 = "F2", F3 = "F3", F4 = "F4",
    F5 = "F5", F6 = "F6", F7 = "F7", F8 = "F8", F9 = "F9", F10 = "F10", F11 = "F11", F12 = "F12",
    LEFT_BRACKET = "LeftBracket", RIGHT_BRACKET = "RightBracket", B = "B", C = "C", E = "E",
    F = "F", G = "G", H = "H", I = "I", L = "L", M = "M", N = "N", O = "O", P = "P", Q = "Q",
    R = "R", S = "S", T = "T", U = "U", V = "V", Y = "Y", Z = "Z", LEFT_CTRL = "LeftCtrl",
    K = "K", RIGHT_CTRL = "RightCtrl", PAD_L3 = "PadL3",
    INSERT = "Insert", MINUS = "Minus", EQUAL = "Equal", PAD_LEFT = "PadLeft",
    PAD_RIGHT = "PadRight", PAD_UP = "PadUp", PAD_DOWN = "PadDown", PAD_SOUTH = "PadSouth",
    PAD_EAST = "PadEast", PAD_WEST = "PadWest", PAD_NORTH = "PadNorth", PAD_L1 = "PadL1",
    PAD_R1 = "PadR1", PAD_L2 = "PadL2", PAD_R2 = "PadR2", PAD_START = "PadStart",
    PAD_SELECT = "PadSelect", STICK_LEFT = "PadStickLeft", STICK_RIGHT = "PadStickRight",
    STICK_UP = "PadStickUp", STICK_DOWN = "PadStickDown",
}

impl Key {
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

    pub fn name(self) -> &'static str {
        self.0
    }

    /// Returns a name that is short enough for a hint.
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

    /// Returns the name without its device, for a list in which every key is of the same one.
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

    /// Says whether the key types nothing, so that a plain terminal never sends it.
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

    /// Alt and Super are pressed on the way to another window, so they are never taken for "any key".
    pub fn is_system_modifier(self) -> bool {
        self.0.ends_with("Alt") || self.is_super()
    }
}
