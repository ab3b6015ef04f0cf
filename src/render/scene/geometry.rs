//! The units and rectangles that a scene is laid out in.

use crate::render::Frame;

/// What a scene will be drawn on. All its areas count in this unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Pixels,
    Characters,
}

impl Medium {
    pub(super) const fn pick(self, in_pixels: usize, in_characters: usize) -> usize {
        match self {
            Self::Pixels => in_pixels,
            Self::Characters => in_characters,
        }
    }

    /// A frame is the width of one game with its hold and previews.
    pub const fn frame_width(self) -> usize {
        self.pick(Frame::WIDTH, 48)
    }

    /// A terminal gets one row less than the usual 24, which leaves tmux its status line.
    pub const fn frame_height(self) -> usize {
        self.pick(Frame::HEIGHT, 23)
    }

    pub(super) const fn column_width(self) -> usize {
        self.pick(6, 1)
    }

    pub(super) const fn line_height(self) -> usize {
        self.pick(13, 1)
    }
}

/// The space that a front end has for a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    pub medium: Medium,
    /// How many frames fit side by side. A terminal always has a narrower column beside the first.
    pub frames: usize,
}

impl Room {
    pub const fn pixels(frames: usize) -> Self {
        Self { medium: Medium::Pixels, frames }
    }

    /// Returns the room in a window of this size. A picture may shrink by a quarter to gain a frame.
    pub fn of_a_window((width, height): (usize, usize)) -> Self {
        let frames = 4 * width * Frame::HEIGHT / (3 * Frame::WIDTH * height.max(1));
        Self::pixels(frames.clamp(1, 3))
    }

    pub const fn characters(frames: usize) -> Self {
        Self { medium: Medium::Characters, frames }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub const fn new((left, top): (usize, usize), (width, height): (usize, usize)) -> Self {
        Self { left, top, width, height }
    }

    pub const fn corner(self) -> (usize, usize) {
        (self.left, self.top)
    }

    pub const fn size(self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub const fn right(self) -> usize {
        self.left + self.width
    }

    pub const fn bottom(self) -> usize {
        self.top + self.height
    }

    pub fn contains(self, (x, y): (usize, usize)) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    /// Returns a strip of this height along the top, and the rest.
    pub fn split_top(self, height: usize) -> (Self, Self) {
        let rest =
            Self { top: self.top + height, height: self.height.saturating_sub(height), ..self };
        (Self { height, ..self }, rest)
    }

    /// Returns the rest, and a strip of this width along the right edge.
    pub fn split_right(self, width: usize) -> (Self, Self) {
        let rest = self.width.saturating_sub(width);
        (Self { width: rest, ..self }, Self { left: self.left + rest, width, ..self })
    }

    pub const fn moved_right(self, distance: usize) -> Self {
        Self { left: self.left + distance, ..self }
    }
}
