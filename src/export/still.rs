//! One picture as a PNG.

use std::io::{self, Write};

use crate::render::scene::Scene;
use crate::render::{Frame, enlarge};

pub(crate) fn write_png(file: &mut dyn Write, scene: &Scene, scale: usize) -> io::Result<()> {
    let picture = scene.to_picture();
    let rgb: Vec<[u8; 3]> = picture.pixels.iter().map(|&pixel| super::rgb(pixel)).collect();
    let mut large = Vec::new();
    enlarge(&rgb, picture.width, scale, &mut large);

    let (width, height) = ((picture.width * scale) as u32, (Frame::HEIGHT * scale) as u32);
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(large.as_flattened())?;
    Ok(writer.finish()?)
}
