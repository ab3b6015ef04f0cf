//! A highlighted line in a list.

use crate::app::ui::Key;
use crate::render::scene::{Line, Tone};
use crate::word::Word;

/// How many lines of a long list are shown, and how far the page keys go.
pub(super) const PAGE: usize = 19;

#[derive(Clone, Copy, Default)]
pub(super) struct Choice(pub usize);

impl Choice {
    /// The keys that work a menu, whatever they are bound to in a game.
    pub fn owns(key: Key) -> bool {
        key.is_enter() || key == Key::UP || key == Key::DOWN
    }

    pub fn steer(&mut self, key: Key, len: usize) {
        let last = len.saturating_sub(1);
        self.0 = match key {
            Key::UP => self.0.checked_sub(1).unwrap_or(last),
            Key::DOWN if self.0 < last => self.0 + 1,
            Key::DOWN | Key::HOME => 0,
            Key::END => last,
            Key::PAGE_UP => self.0.saturating_sub(PAGE),
            Key::PAGE_DOWN => (self.0 + PAGE).min(last),
            _ => self.0,
        };
    }

    /// For a menu whose items are the values of an enum.
    pub fn item<T: Word>(self) -> T {
        T::WORDS[self.0].0
    }

    pub fn menu<T: Word>(self) -> Vec<Line> {
        self.mark(T::words().map(|label| Line::new(label, "")).collect())
    }

    pub fn mark(self, mut lines: Vec<Line>) -> Vec<Line> {
        if let Some(line) = lines.get_mut(self.0) {
            line.tone = Tone::Selected;
        }
        lines
    }
}
