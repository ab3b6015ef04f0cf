//! The framebuffer.

use std::fmt;

use super::{Look, Picture, Style};
use crate::engine::Game;
use crate::replay::Player;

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
    picture: Picture,
}

impl Frame {
    /// The width in pixels.
    pub const WIDTH: usize = 200;
    /// The height in pixels.
    pub const HEIGHT: usize = 375;

    /// A black frame.
    pub fn new() -> Self {
        Self { picture: Picture::new(1) }
    }

    /// `0x00RRGGBB`, row by row from the top left.
    pub fn pixels(&self) -> &[u32] {
        &self.picture.pixels
    }

    /// Replaces the whole picture with this game, in the retro look.
    pub fn draw(&mut self, game: &Game) {
        self.picture.draw_game(game, Look::default());
    }

    /// Draws the modern look with every effect on, for the benchmark. It is not part of the interface.
    #[doc(hidden)]
    pub fn draw_with_effects(&mut self, player: &Player) {
        let (game, was_dropped) = (player.game(), player.was_dropped(player.game()));
        self.picture.draw_game(game, Look { style: Style::Modern, was_dropped, ..Look::default() });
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
