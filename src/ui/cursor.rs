//! The chosen line of a list that scrolls.

use crate::render::scene::{Line, List};

/// How many lines of a list are in view, and how far the page keys go.
pub(crate) const PAGE_LINES: usize = 17;
/// This many tall lines take the same room.
const TALL_PAGE_LINES: usize = 9;

/// A list may shrink while it is shown, so each method is given the list's present length.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    chosen: usize,
    top: usize,
    is_tall: bool,
}

impl Cursor {
    pub fn at(chosen: usize) -> Self {
        Self { chosen, top: chosen.saturating_sub(PAGE_LINES - 1), is_tall: false }
    }

    /// Gives the list fewer and taller lines, which are easier to tap.
    pub fn suit_a_finger(&mut self, is_touched: bool) {
        self.is_tall = is_touched;
    }

    fn page_lines(self) -> usize {
        if self.is_tall { TALL_PAGE_LINES } else { PAGE_LINES }
    }

    pub fn chosen(self, len: usize) -> usize {
        self.chosen.min(len.saturating_sub(1))
    }

    pub fn go_to(&mut self, item: usize, len: usize) {
        self.chosen = item.min(len.saturating_sub(1));
        self.top = self.top.clamp(self.chosen.saturating_sub(self.page_lines() - 1), self.chosen);
    }

    /// Moves by some lines, and goes round at the ends.
    pub fn step(&mut self, step: isize, len: usize) {
        self.go_to(wrapping_step(self.chosen(len), step, len), len);
    }

    /// Moves by some lines, and stops at the ends.
    pub fn jump(&mut self, distance: isize, len: usize) {
        self.go_to(self.chosen(len).saturating_add_signed(distance), len);
    }

    /// Moves the view by some lines. The choice moves only as far as it must to stay in view.
    pub fn scroll(&mut self, lines: isize, len: usize) {
        self.go_to(self.chosen, len);
        self.top = self.top.saturating_add_signed(lines).min(len.saturating_sub(self.page_lines()));
        self.chosen = self.chosen.clamp(self.top, self.top + self.page_lines() - 1);
    }

    /// Only the lines that are in view are made, so a long list costs no more than a short one.
    pub fn list(mut self, len: usize, line: impl Fn(usize) -> Line) -> List {
        self.go_to(self.chosen, len);
        let lines = (self.top..len.min(self.top + self.page_lines())).map(line).collect();
        List {
            lines,
            first: self.top,
            chosen: self.chosen,
            has_arrows: false,
            is_tall: self.is_tall,
        }
    }

    /// Adds the cursor's place to a title, if the list is too long to show whole.
    pub fn title(self, name: &str, len: usize) -> String {
        if len > self.page_lines() {
            format!("{name} {}/{len}", self.chosen(len) + 1)
        } else {
            name.to_owned()
        }
    }
}

/// Steps through `0..len`, and goes round at the ends.
pub(crate) fn wrapping_step(index: usize, step: isize, len: usize) -> usize {
    (index as isize + step).rem_euclid(len.max(1) as isize) as usize
}
