//! Pasting into the window, of which minifb knows nothing.

use crate::home::settings::Key;
use crate::ui::Event;

#[derive(Default)]
pub(super) struct Clipboard {
    /// Ctrl, or on a Mac, Cmd.
    is_chord_down: bool,
}

impl Clipboard {
    /// Turns each Ctrl-V into the clipboard's text. In a game, those are just two keys.
    pub fn find_pastes(&mut self, events: &mut [Event], is_live: bool) {
        for event in events {
            match *event {
                Event::Down(key) | Event::Up(key) if key.is_ctrl() || key.is_super() => {
                    self.is_chord_down = *event == Event::Down(key)
                }
                Event::FocusLost => self.is_chord_down = false,
                Event::Down(Key::V) if self.is_chord_down && !is_live => {
                    let text = arboard::Clipboard::new().and_then(|mut it| it.get_text());
                    *event = Event::Pasted(text.unwrap_or_default());
                }
                _ => {}
            }
        }
    }
}
