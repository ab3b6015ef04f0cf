//! Sound effects. Built without the `sound` feature, or with no device, the game is just silent.

#[cfg(feature = "sound")]
mod device;
#[cfg(any(feature = "sound", test))]
mod synth;

#[cfg(feature = "sound")]
pub(super) use device::Speaker;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Move,
    Turn,
    Lock,
    Clear,
    GameOver,
    Finished,
}

#[cfg(not(feature = "sound"))]
#[derive(Default)]
pub(super) struct Speaker {}

#[cfg(not(feature = "sound"))]
impl Speaker {
    pub fn play(&mut self, _: &[Effect], _: u32, _: bool) {}
}
