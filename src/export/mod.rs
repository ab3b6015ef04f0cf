//! Turning a game into a picture or an animation to show to others.

mod animation;
mod gif_in_steps;
mod pacing;
mod still;

pub(crate) use animation::Animation;

pub(crate) use gif_in_steps::gif_in_steps;
pub(crate) use pacing::Film;
pub(crate) use still::write_png;

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
