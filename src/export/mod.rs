//! Turning a game into a picture, an animation or a text to show to others.

mod animation;
mod job;
mod pacing;
mod still;

pub(crate) use animation::Animation;
#[cfg(feature = "tools")]
pub(crate) use animation::Gif;
pub(crate) use job::Export;
pub(crate) use pacing::Film;
pub(crate) use still::write_png;

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
