//! What the loop needs of a window or a terminal.

use std::time::Duration;

use crate::home::problem::Result;
use crate::render::scene::{Room, Scene};
use crate::ui::{Event, Keyboard};

#[derive(Clone, Copy)]
pub(super) struct Wait {
    pub timeout: Duration,
    /// Whether a game is being played, so that a key must be seen at once.
    pub is_live: bool,
    /// Whether V or Ctrl is a move, so that a chord with it may be two moves and no shortcut.
    pub plays_with_v: bool,
    pub plays_with_ctrl: bool,
    /// Whether Ctrl-Z undoes, where a terminal would take it to suspend.
    pub undoes_with_ctrl_z: bool,
}

/// The size of a window.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub scale: u32,
    /// How many frames stand side by side.
    pub frames: usize,
}

pub(super) trait Front {
    /// Returns what is known of the keyboard at the start.
    fn keyboard(&self) -> Keyboard;

    /// Waits until the timeout or the bell, and returns what happened since the last call.
    fn events(&mut self, wait: Wait) -> Vec<Event>;

    /// Returns true unless the focus is known to have been lost.
    fn has_focus(&self) -> bool;

    fn room(&self) -> Room;

    fn show(&mut self, scene: Scene) -> Result<()>;

    /// Returns whether the change took a new window, which will not hear the old one's keys let go.
    fn set_shape(&mut self, _: Shape) -> Result<bool> {
        Ok(false)
    }

    /// Puts the text on the clipboard. Returns false if that is known to have failed.
    fn copy(&mut self, text: &str) -> bool;
}
