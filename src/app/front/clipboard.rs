//! Copying from the window and pasting into it, of which minifb knows nothing.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::home::settings::Key;
use crate::ui::{Event, Input};

/// The text comes from the program that copied it, which may have hung.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Clipboard {
    /// The Ctrl and Cmd keys that are down. minifb on a Mac reports the left Cmd as down and at
    /// once the right one as up, so one flag for both would not do.
    chord_keys: Vec<Key>,
    /// The text that has been asked for, and when.
    request: Option<(Receiver<String>, Instant)>,
    /// On X11, what was copied can be pasted only while this lasts.
    owner: Option<arboard::Clipboard>,
}

impl Clipboard {
    /// Returns whether the text was copied.
    pub fn copy(&mut self, text: &str) -> bool {
        self.owner = self.owner.take().or_else(|| arboard::Clipboard::new().ok());
        self.owner.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }

    /// The keys that were down will be let go unseen.
    pub fn for_a_new_window(self) -> Self {
        Self { chord_keys: Vec::new(), ..self }
    }

    /// Turns each Ctrl-V into the clipboard's text, when that comes. Where V is a move, they are two keys.
    pub fn find_pastes(&mut self, events: &mut Vec<Event>, plays_with_v: bool) {
        events.retain(|event| match *event {
            Event::Down(Input::Key(Key::V)) if !self.chord_keys.is_empty() && !plays_with_v => {
                self.request.get_or_insert_with(|| (read_in_background(), Instant::now()));
                false
            }
            // A Mac types the letter of a chord as well.
            Event::Typed(_) => !self.chord_keys.iter().any(|key| key.is_super()),
            _ => {
                self.follow_the_chord_keys(event);
                true
            }
        });
        if let Some((text, asked)) = &self.request {
            let text = text.try_recv();
            if text.is_ok() || asked.elapsed() > PATIENCE {
                events.push(Event::Pasted(text.unwrap_or_default()));
                self.request = None;
            }
        }
    }

    fn follow_the_chord_keys(&mut self, event: &Event) {
        match *event {
            Event::Down(Input::Key(key)) if key.is_ctrl() || key.is_super() => {
                self.chord_keys.push(key)
            }
            Event::Up(Input::Key(key)) => self.chord_keys.retain(|it| *it != key),
            Event::FocusLost => self.chord_keys.clear(),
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
            request: Some((text, Instant::now() - 2 * PATIENCE)),
            ..Clipboard::default()
        };
        let [left, right] = ["LeftSuper", "RightSuper"].map(|name| Key::named(name).unwrap());
        let mut events =
            vec![Event::down(left), Event::up(right), Event::down(Key::V), Event::Typed('v')];
        clipboard.find_pastes(&mut events, false);
        assert_eq!(events, [Event::down(left), Event::up(right), Event::Pasted(String::new())]);
    }
}
