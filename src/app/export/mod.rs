//! A game as files to show to others.

mod animation;
mod keepsake;
mod pacing;
mod still;

#[cfg(test)]
pub(super) use animation::Gif;
pub(super) use animation::write_gif;
pub(super) use keepsake::Keepsake;
pub(super) use pacing::Film;
pub(super) use still::write_png;

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
