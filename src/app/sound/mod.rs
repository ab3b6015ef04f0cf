//! The sound effects and the music. Built without the `sound` feature, or with no device, the game is just silent.

#[cfg(feature = "sound")]
mod device;

#[cfg(feature = "sound")]
pub(super) use device::Speaker;

#[cfg(not(feature = "sound"))]
pub(super) struct Speaker {}

#[cfg(not(feature = "sound"))]
impl Speaker {
    pub fn new(_: u64) -> Self {
        Self {}
    }

    pub fn play(&mut self, _: &[crate::ui::Effect], _: u32, _: bool, _: crate::ui::MusicCue) {}
}
