//! Sound effects. Built without the `sound` feature, or with no device, the game is just silent.

#[cfg(feature = "sound")]
mod device;

#[cfg(feature = "sound")]
pub(super) use device::Speaker;

#[cfg(not(feature = "sound"))]
#[derive(Default)]
pub(super) struct Speaker {}

#[cfg(not(feature = "sound"))]
impl Speaker {
    pub fn play(&mut self, _: &[crate::ui::Effect], _: u32, _: bool) {}
}
