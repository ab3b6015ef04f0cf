//! The buttons under the picture on a touch screen. Each stands for a key.

use super::keymap::Keymap;
use crate::home::settings::{Bindings, Control, Key};

/// A label and its key. With no key, its place stays empty.
pub(super) type Button = (&'static str, Option<Key>);

const GAP: Button = ("", None);

/// They make two rows of five.
pub(super) fn buttons(keymap: Keymap, has_undo: bool, bindings: &Bindings) -> Vec<Button> {
    let fixed = |(label, key): (&'static str, Key)| (label, Some(key));
    match keymap {
        // A finger may still be aiming at a button of the game.
        Keymap::AfterGame(_) | Keymap::AfterTwoPlayers => vec![GAP; 10],
        Keymap::Binding => [vec![fixed(("Back", Key::ESC))], vec![GAP; 9]].concat(),
        Keymap::Game(rules) => {
            let bound = |label, control: Control| {
                (label, bindings.of(control).first().copied().filter(|_| control.is_used_in(rules)))
            };
            let turn = if Control::Turn.is_used_in(rules) { Control::Turn } else { Control::Ccw };
            let [third, ninth] = match has_undo {
                true => [bound("Undo", Control::Undo), bound("Hint", Control::Hint)],
                false => [GAP, bound("180°", Control::Flip)],
            };
            vec![
                fixed(("Pause", Key::ESC)),
                bound("Hold", Control::Hold),
                third,
                bound("↺", turn),
                bound("↻", Control::Cw),
                bound("←", Control::Left),
                bound("↓", Control::Down),
                bound("→", Control::Right),
                ninth,
                bound("Drop", Control::Drop),
            ]
        }
        Keymap::Viewer => [
            ("Back", Key::ESC),
            ("‹ Mark", Key::L),
            ("Mark ›", Key::N),
            ("Better", Key::E),
            ("Review", Key::V),
            ("‹ Piece", Key::LEFT),
            ("Play", Key::SPACE),
            ("Piece ›", Key::RIGHT),
            ("Try", Key::ENTER),
            ("More", Key::F1),
        ]
        .map(fixed)
        .into(),
        _ => {
            let [back, up, left, down, right, ok] = [
                ("Back", Key::ESC),
                ("↑", Key::UP),
                ("←", Key::LEFT),
                ("↓", Key::DOWN),
                ("→", Key::RIGHT),
                ("OK", Key::ENTER),
            ]
            .map(fixed);
            vec![back, up, GAP, GAP, GAP, left, down, right, GAP, ok]
        }
    }
}
