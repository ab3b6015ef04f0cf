//! A game as files to show to others.

mod animation;
mod keepsake;
mod pacing;
mod still;

#[cfg(test)]
pub(crate) use animation::Gif;
pub(crate) use animation::write_gif;
pub(crate) use keepsake::Keepsake;
pub(crate) use pacing::Film;
pub(crate) use still::write_png;

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
