//! Copying from the window and pasting into it, which minifb does not support.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::home::settings::Key;
use crate::ui::{DeviceInput, Event};

/// Pasted text comes from the program that copied it, which may have hung.
const PASTE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Clipboard {
    /// The Ctrl and Cmd keys that are down. minifb on a Mac reports the left Cmd as down and at
    /// once the right one as up, so one flag for both would not do.
    held_modifiers: Vec<Key>,
    /// The paste that is being read, and when it was requested.
    request: Option<(Receiver<String>, Instant)>,
    /// On X11, copied text can be pasted only while its owner lives.
    owner: Option<arboard::Clipboard>,
}

impl Clipboard {
    /// Returns whether the text was copied.
    pub fn copy(&mut self, text: &str) -> bool {
        self.owner = self.owner.take().or_else(|| arboard::Clipboard::new().ok());
        self.owner.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }

    /// Forgets the held keys, since a new window is not told of their release.
    pub fn without_held_keys(self) -> Self {
        Self { held_modifiers: Vec::new(), ..self }
    }

    /// Replaces Ctrl-V with the clipboard's text once it arrives, unless V is bound to a move.
    pub fn find_pastes(&mut self, events: &mut Vec<Event>, plays_with_v: bool) {
        events.retain(|event| match *event {
            Event::Down(DeviceInput::Key(Key::V))
                if !self.held_modifiers.is_empty() && !plays_with_v =>
            {
                self.request.get_or_insert_with(|| (read_in_background(), Instant::now()));
                false
            }
            // A Mac types the letter of a chord as well.
            Event::Typed(_) => !self.held_modifiers.iter().any(|key| key.is_super()),
            _ => {
                self.track_modifiers(event);
                true
            }
        });
        if let Some((text, asked)) = &self.request {
            let text = text.try_recv();
            if text.is_ok() || asked.elapsed() > PASTE_TIMEOUT {
                events.push(Event::Pasted(text.unwrap_or_default()));
                self.request = None;
            }
        }
    }

    fn track_modifiers(&mut self, event: &Event) {
        match *event {
            Event::Down(DeviceInput::Key(key)) if key.is_ctrl() || key.is_super() => {
                self.held_modifiers.push(key)
            }
            Event::Up(DeviceInput::Key(key)) => self.held_modifiers.retain(|it| *it != key),
            Event::FocusLost => self.held_modifiers.clear(),
            _ => {}
        }
    }
}

fn read_in_background() -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let text = arboard::Clipboard::new().and_then(|mut it| it.get_text());
        sender.send(text.unwrap_or_default())
    });
    receiver
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_left_cmd_of_a_mac_pastes_and_a_clipboard_that_hangs_gives_no_text() {
        let (_hung, text) = mpsc::channel();
        let mut clipboard = Clipboard {
            request: Some((text, Instant::now() - 2 * PASTE_TIMEOUT)),
            ..Clipboard::default()
        };
        let [left, right] = ["LeftSuper", "RightSuper"].map(|name| Key::named(name).unwrap());
        let mut events =
            vec![Event::down(left), Event::up(right), Event::down(Key::V), Event::Typed('v')];
        clipboard.find_pastes(&mut events, false);
        assert_eq!(events, [Event::down(left), Event::up(right), Event::Pasted(String::new())]);
    }
}
