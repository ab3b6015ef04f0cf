//! Which sound an event makes, and the samples of each sound.

mod effect;
#[cfg_attr(not(feature = "sound"), allow(dead_code, reason = "only a device plays it"))]
pub(crate) mod synth;

pub(crate) use effect::Effect;
