//! A game as files to show to others.

mod animation;
mod from_the_viewer;
mod pacing;
mod still;

pub(crate) use animation::Animation;
#[cfg(feature = "tools")]
pub(crate) use animation::Gif;
pub(crate) use from_the_viewer::Export;
pub(crate) use pacing::Film;
pub(crate) use still::write_png;

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
