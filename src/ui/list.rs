//! A highlighted line in a list that scrolls.

use super::intent::Intent;
use crate::render::scene::{Line, Tone};
use crate::word::Word;

/// How many lines are shown, and how far the page keys go.
const HEIGHT: usize = 17;

#[derive(Clone, Copy, Default)]
pub(super) struct List {
    pub chosen: usize,
    top: usize,
}

impl List {
    pub fn at(chosen: usize) -> Self {
        Self { chosen, top: chosen.saturating_sub(HEIGHT - 1) }
    }

    pub fn steer(&mut self, intent: Intent, len: usize) {
        let last = len.saturating_sub(1);
        self.chosen = match intent {
            Intent::Up => self.chosen.checked_sub(1).unwrap_or(last),
            Intent::Down if self.chosen < last => self.chosen + 1,
            Intent::Down | Intent::First => 0,
            Intent::Last => last,
            Intent::GoTo(place) => place.min(last),
            Intent::PageUp => self.chosen.saturating_sub(HEIGHT),
            Intent::PageDown => (self.chosen + HEIGHT).min(last),
            _ => self.chosen.min(last),
        };
        self.top = self.top.clamp(self.chosen.saturating_sub(HEIGHT - 1), self.chosen);
    }

    /// Only the lines that are shown are made, so a long list costs no more than a short one.
    pub fn lines(self, len: usize, line: impl Fn(usize) -> Line) -> Vec<Line> {
        let marked = |n: usize| {
            let line = Line { place: Some(n), ..line(n) };
            if n == self.chosen { line.toned(Tone::Selected) } else { line }
        };
        (self.top..len.min(self.top + HEIGHT)).map(marked).collect()
    }

    /// With the place in the list, if it is too long to show whole.
    pub fn title(self, name: &str, len: usize) -> String {
        if len > HEIGHT { format!("{name} {}/{len}", self.chosen + 1) } else { name.to_owned() }
    }

    /// For a menu whose items are the values of an enum.
    pub fn item<T: Word>(self) -> T {
        T::WORDS[self.chosen].0
    }

    /// The last value must be Quit.
    pub fn menu<T: Word>(self) -> Vec<Line> {
        self.lines(len_with_quit(T::WORDS.len()), |n| Line::new(T::WORDS[n].1, ""))
    }
}

/// How much is shown of a menu whose last line is Quit.
pub(super) const fn len_with_quit(len: usize) -> usize {
    if super::IS_IN_A_BROWSER { len - 1 } else { len }
}
