//! What the loop needs of a window or a terminal.

use std::time::Duration;

use crate::app::problem::Result;
use crate::app::ui::{Event, Keyboard};
use crate::render::scene::Scene;

pub(super) trait Front {
    /// As far as is known at the start.
    fn keyboard(&self) -> Keyboard;

    /// Waits for at most `timeout`, and returns what happened since the last call.
    fn events(&mut self, timeout: Duration, plays_with_ctrl: bool) -> Vec<Event>;

    fn show(&mut self, scene: Scene) -> Result<()>;

    fn set_scale(&mut self, _: u32) -> Result<()> {
        Ok(())
    }
}
