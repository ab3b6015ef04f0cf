//! The framebuffer.

use std::fmt;

use super::colour::{BLACK, Colour};

/// A picture of 200×375 pixels.
///
/// ```
/// use blocktape::{Frame, Replay};
///
/// let mut frame = Frame::new();
/// frame.draw(&"pieces O".parse::<Replay>()?.last());
/// assert_eq!(frame.pixels()[25 * Frame::WIDTH + 85], 0xffff00);
/// # Ok::<(), blocktape::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    pixels: Vec<u32>,
}

impl Frame {
    /// The width in pixels.
    pub const WIDTH: usize = 200;
    /// The height in pixels.
    pub const HEIGHT: usize = 375;

    /// A black frame.
    pub fn new() -> Self {
        Self { pixels: vec![BLACK; Self::WIDTH * Self::HEIGHT] }
    }

    /// `0x00RRGGBB`, row by row from the top left.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn rows_mut(&mut self) -> &mut [[Colour; Self::WIDTH]] {
        self.pixels.as_chunks_mut().0
    }

    /// The rows of a rectangle, less whatever lies outside the frame.
    pub(super) fn area(
        &mut self,
        (left, top): (usize, usize),
        (width, height): (usize, usize),
    ) -> impl Iterator<Item = &mut [Colour]> {
        let columns = left.min(Self::WIDTH)..(left + width).min(Self::WIDTH);
        self.rows_mut().iter_mut().skip(top).take(height).map(move |row| &mut row[columns.clone()])
    }

    pub(super) fn fill(&mut self, corner: (usize, usize), size: (usize, usize), colour: Colour) {
        self.area(corner, size).for_each(|row| row.fill(colour));
    }

    pub(super) fn outline(
        &mut self,
        (left, top): (usize, usize),
        (width, height): (usize, usize),
        thickness: usize,
        colour: Colour,
    ) {
        self.fill((left, top), (width, thickness), colour);
        self.fill((left, top + height - thickness), (width, thickness), colour);
        self.fill((left, top), (thickness, height), colour);
        self.fill((left + width - thickness, top), (thickness, height), colour);
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").finish_non_exhaustive()
    }
}
