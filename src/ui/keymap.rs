//! Which key has which meaning on each screen. The hints come from the same tables.

use super::IS_IN_A_BROWSER;
use super::intent::Intent;
use crate::engine::{FILLER, Piece, Rules};
use crate::home::settings::Key;
use crate::home::settings::{Bindings, Control};
use crate::render::scene::Line;
use crate::word::Word;

/// Which meanings the keys have on a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keymap {
    Menu,
    Shelf,
    /// A name is being typed.
    Text,
    Viewer,
    Editor,
    Game(Rules),
    /// A match between two players here. Their own keys come before the menu's.
    TwoPlayers,
    /// The same just after it has ended, when their keys may still be meant for it.
    AfterTwoPlayers,
    /// A game that waits for any key.
    Ready(Rules),
    /// A menu in front of a game, whose pause and restart keys still work.
    OverGame(Rules),
    /// The same just after the game has ended, when its keys may still be meant for the game.
    AfterGame(Rules),
    /// A menu in front of a practice game, whose undo key works too.
    OverPractice(Rules),
    Binding,
}

type Table = &'static [(Key, Intent)];

/// These work every menu, whatever they are bound to in a game.
const MENU_CORE: Table = &[
    (Key::ENTER, Intent::Confirm),
    (Key::NUMPAD_ENTER, Intent::Confirm),
    (Key::UP, Intent::Up),
    (Key::DOWN, Intent::Down),
    (Key::PAD_SOUTH, Intent::Confirm),
    (Key::PAD_UP, Intent::Up),
    (Key::PAD_DOWN, Intent::Down),
    (Key::STICK_UP, Intent::Up),
    (Key::STICK_DOWN, Intent::Down),
];

const MENU: Table = &[
    (Key::ESC, Intent::Back),
    (Key::LEFT, Intent::Left),
    (Key::RIGHT, Intent::Right),
    (Key::PAGE_UP, Intent::PageUp),
    (Key::PAGE_DOWN, Intent::PageDown),
    (Key::HOME, Intent::First),
    (Key::END, Intent::Last),
    (Key::DELETE, Intent::Reset),
    (Key::BACKSPACE, Intent::Reset),
    (Key::Q, Intent::Quit),
    (Key::R, Intent::Race),
    (Key::TAB, Intent::Race),
    (Key::V, Intent::Review),
    (Key::INSERT, Intent::Review),
    (Key::P, Intent::Practise),
    (Key::F4, Intent::Practise),
    (Key::PAD_L2, Intent::Practise),
    (Key::PAD_R2, Intent::Review),
    (Key::PAD_EAST, Intent::Back),
    (Key::PAD_LEFT, Intent::Left),
    (Key::PAD_RIGHT, Intent::Right),
    (Key::STICK_LEFT, Intent::Left),
    (Key::STICK_RIGHT, Intent::Right),
    (Key::PAD_L1, Intent::PageUp),
    (Key::PAD_R1, Intent::PageDown),
    (Key::PAD_NORTH, Intent::Reset),
    (Key::PAD_WEST, Intent::Race),
];

const TEXT: Table = &[
    (Key::ENTER, Intent::Confirm),
    (Key::NUMPAD_ENTER, Intent::Confirm),
    (Key::ESC, Intent::Back),
    (Key::BACKSPACE, Intent::Erase),
    (Key::PAD_SOUTH, Intent::Confirm),
    (Key::PAD_EAST, Intent::Back),
    (Key::DELETE, Intent::Reset),
    (Key::LEFT, Intent::Left),
    (Key::RIGHT, Intent::Right),
    (Key::PAD_LEFT, Intent::Left),
    (Key::PAD_RIGHT, Intent::Right),
];

/// This and the next are looked at before the menu's keys.
const SHELF: Table = &[
    (Key::N, Intent::Name),
    (Key::F2, Intent::Name),
    (Key::S, Intent::Star),
    (Key::F3, Intent::Star),
    (Key::F, Intent::ToggleFinished),
    (Key::F4, Intent::ToggleFinished),
    (Key::DELETE, Intent::Remove),
    (Key::BACKSPACE, Intent::Remove),
    (Key::U, Intent::Undelete),
    (Key::F5, Intent::Undelete),
    (Key::PAD_NORTH, Intent::Star),
    (Key::PAD_SELECT, Intent::ToggleFinished),
];

const VIEWER: Table = &[
    (Key::F2, Intent::Race),
    (Key::I, Intent::RangeStart),
    (Key::F7, Intent::RangeStart),
    (Key::O, Intent::RangeEnd),
    (Key::F8, Intent::RangeEnd),
    (Key::G, Intent::SaveGif),
    (Key::F9, Intent::SaveGif),
    (Key::C, Intent::SaveCode),
    (Key::F10, Intent::SaveCode),
    (Key::F, Intent::SaveFumen),
    (Key::F12, Intent::SaveFumen),
    (Key::S, Intent::SwapSides),
    (Key::BACKSPACE, Intent::SwapSides),
    (Key::PAD_NORTH, Intent::SwapSides),
    (Key::SPACE, Intent::PlayOrPause),
    (Key::PAGE_UP, Intent::TickBack),
    (Key::PAGE_DOWN, Intent::TickOn),
    (Key::COMMA, Intent::TickBack),
    (Key::PERIOD, Intent::TickOn),
    (Key::LEFT_BRACKET, Intent::ActionBack),
    (Key::RIGHT_BRACKET, Intent::ActionOn),
    (Key::F5, Intent::ActionBack),
    (Key::F6, Intent::ActionOn),
    (Key::T, Intent::ToggleBar),
    (Key::TAB, Intent::ToggleBar),
    (Key::B, Intent::ToggleBoundary),
    (Key::F3, Intent::ToggleBoundary),
    (Key::H, Intent::Help),
    (Key::F1, Intent::Help),
    (Key::SLASH, Intent::Help),
    (Key::PAD_START, Intent::PlayOrPause),
    (Key::PAD_SELECT, Intent::Help),
    (Key::E, Intent::BetterLine),
    (Key::F11, Intent::BetterLine),
    (Key::M, Intent::FilterMarks),
    (Key::DELETE, Intent::FilterMarks),
    (Key::N, Intent::NextMark),
    (Key::EQUAL, Intent::NextMark),
    (Key::L, Intent::LastMark),
    (Key::MINUS, Intent::LastMark),
    (Key::PAD_L1, Intent::LastMark),
    (Key::PAD_R1, Intent::NextMark),
];

const EDITOR: Table = &[
    (Key::SPACE, Intent::Paint),
    (Key::PAD_SOUTH, Intent::Paint),
    (Key::TAB, Intent::NextColour),
    (Key::PAD_WEST, Intent::NextColour),
    (Key::G, Intent::Colour(FILLER)),
    (Key::Q, Intent::Queue),
    (Key::M, Intent::Mirror),
    (Key::PAD_R1, Intent::Mirror),
    (Key::H, Intent::Control(Control::Hold)),
    (Key::PAD_L1, Intent::Control(Control::Hold)),
    (Key::U, Intent::Control(Control::Undo)),
    (Key::BACKSPACE, Intent::Control(Control::Undo)),
    (Key::PAD_L2, Intent::Control(Control::Undo)),
    (Key::Y, Intent::Control(Control::Redo)),
    (Key::F4, Intent::Control(Control::Redo)),
    (Key::PAD_R2, Intent::Control(Control::Redo)),
    (Key::PAD_START, Intent::Confirm),
];

/// These change the handling on the test board, where the menu's keys are the game's.
const TUNING: Table = &[
    (Key::PAGE_UP, Intent::Up),
    (Key::PAGE_DOWN, Intent::Down),
    (Key::LEFT_BRACKET, Intent::Up),
    (Key::RIGHT_BRACKET, Intent::Down),
    (Key::MINUS, Intent::Left),
    (Key::EQUAL, Intent::Right),
];

/// Keys that work, but would only lengthen a hint.
const UNHINTED: [Key; 7] = [
    Key::NUMPAD_ENTER,
    Key::BACKSPACE,
    Key::SLASH,
    Key::STICK_LEFT,
    Key::STICK_RIGHT,
    Key::STICK_UP,
    Key::STICK_DOWN,
];

/// These reload a page, fill the screen and open the browser's tools. Other keys do their work there.
pub(crate) const BROWSERS_KEYS: [Key; 3] = [Key::F5, Key::F11, Key::F12];

fn look_up(table: Table, key: Key) -> Option<Intent> {
    table.iter().find(|(known, _)| *known == key).map(|(_, intent)| *intent)
}

impl Keymap {
    pub fn is_over_a_game(self) -> bool {
        !matches!(
            self,
            Self::Menu | Self::Shelf | Self::Text | Self::Viewer | Self::Editor | Self::Binding
        )
    }

    pub fn intent(self, key: Key, bindings: &Bindings) -> Intent {
        let in_menu = look_up(MENU_CORE, key).or(look_up(MENU, key)).unwrap_or(Intent::Other);
        match self {
            Self::Menu => in_menu,
            Self::Shelf => look_up(SHELF, key).unwrap_or(in_menu),
            Self::Text => look_up(TEXT, key).unwrap_or(Intent::Other),
            Self::Viewer => {
                look_up(VIEWER, key).or(key.digit().map(Intent::Tenth)).unwrap_or(in_menu)
            }
            Self::Editor => {
                let colour =
                    Piece::from_word(key.name()).map(|piece| Intent::Colour(piece.letter()));
                look_up(EDITOR, key).or(colour).unwrap_or(in_menu)
            }
            Self::TwoPlayers => Self::Game(Rules::Modern).intent(key, bindings),
            Self::AfterTwoPlayers => Self::OverGame(Rules::Modern).intent(key, bindings),
            Self::Binding if key == Key::ESC => Intent::Back,
            Self::Binding => Intent::Bind(key),
            Self::Game(rules) => match bindings.control(key, rules) {
                Some(control) => Intent::Control(control),
                // Whatever the bindings, there is always a way to the menu.
                None if key == Key::ESC => Intent::Control(Control::Pause),
                None => look_up(TUNING, key).unwrap_or(Intent::Other),
            },
            Self::Ready(rules) => match bindings.control(key, rules) {
                Some(control) if control.action().is_some() => Intent::Control(control),
                _ if key == Key::ESC || key == Key::PAD_START => Intent::Back,
                _ if key.is_system_modifier() => Intent::Other,
                _ => Intent::Confirm,
            },
            Self::AfterGame(rules) => {
                let plays = bindings.control(key, rules).is_some_and(|it| it.action().is_some());
                let only_steers = matches!(in_menu, Intent::Up | Intent::Down);
                if plays && !only_steers {
                    Intent::Other
                } else {
                    Self::OverGame(rules).intent(key, bindings)
                }
            }
            Self::OverPractice(rules) => match bindings.control(key, rules) {
                Some(Control::Undo) if look_up(MENU_CORE, key).is_none() => {
                    Intent::Control(Control::Undo)
                }
                _ => Self::OverGame(rules).intent(key, bindings),
            },
            Self::OverGame(rules) => match bindings.control(key, rules) {
                _ if look_up(MENU_CORE, key).is_some() => in_menu,
                Some(Control::Pause) if key == Key::ESC => Intent::Back,
                Some(control @ (Control::Pause | Control::Restart)) => Intent::Control(control),
                Some(_) if in_menu == Intent::Quit => Intent::Other,
                _ => in_menu,
            },
        }
    }

    /// What a character means, for the keys that a layout gives no name or another one.
    pub fn typed(self, character: char) -> Option<Intent> {
        const AZERTY_DIGITS: &str = "à&é\"'(-è_ç";
        match self {
            Self::Binding => Some(Intent::Nameless),
            Self::Text => Some(Intent::Type(character)),
            Self::Viewer => {
                let on_azerty =
                    AZERTY_DIGITS.chars().position(|it| it == character).map(|n| n as u32);
                character.to_digit(10).or(on_azerty).map(Intent::Tenth)
            }
            Self::Menu | Self::Game(_) | Self::TwoPlayers if character.is_ascii_digit() => {
                Some(Intent::Type(character))
            }
            _ => None,
        }
    }

    /// A line for each label, with the keys that now have those intents.
    pub fn hints(self, hints: &[(&str, &[Intent])], bindings: &Bindings) -> Vec<Line> {
        hints
            .iter()
            .map(|(label, intents)| Line::new(label, self.keys(intents, bindings)))
            .collect()
    }

    /// Such as `Up, Down`.
    pub fn keys(self, intents: &[Intent], bindings: &Bindings) -> String {
        let tables = [MENU_CORE, VIEWER, SHELF, MENU, EDITOR].into_iter().flatten();
        let fixed: Vec<Key> = tables.map(|(key, _)| *key).collect();
        let is_hinted = |key: Key, intent: Intent| {
            key.device() == bindings.device
                && (matches!(intent, Intent::Control(_)) || !UNHINTED.contains(&key))
                && !(IS_IN_A_BROWSER && BROWSERS_KEYS.contains(&key))
                && self.intent(key, bindings) == intent
        };
        let mut labels = Vec::new();
        for &intent in intents {
            let keys = match intent {
                Intent::Control(control) if self != Self::Editor => bindings.of(control),
                _ => &fixed,
            };
            let mut keys: Vec<_> = keys.iter().filter(|&&key| is_hinted(key, intent)).collect();
            // The shortest first, which is the likeliest to be used.
            keys.sort_by_key(|key| (key.label().len(), key.label()));
            keys.dedup();
            labels.extend(keys.into_iter().map(|key| key.label()));
        }
        labels.join(", ")
    }
}
