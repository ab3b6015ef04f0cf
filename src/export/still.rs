//! One frame as a PNG.

use std::io::{self, Write};

use crate::engine::Game;
use crate::render::{Frame, Look, enlarge};

pub(crate) fn write_png(
    file: &mut dyn Write,
    game: &Game,
    look: Look,
    scale: usize,
) -> io::Result<()> {
    let mut frame = Frame::new();
    frame.draw_as(game, look);
    let rgb: Vec<[u8; 3]> = frame.pixels().iter().map(|&pixel| super::rgb(pixel)).collect();
    let mut large = Vec::new();
    enlarge(&rgb, Frame::WIDTH, scale, &mut large);

    let (width, height) = ((Frame::WIDTH * scale) as u32, (Frame::HEIGHT * scale) as u32);
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(large.as_flattened())?;
    Ok(writer.finish()?)
}
