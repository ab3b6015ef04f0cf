//! Frames as PNG snapshots, which a person can open and look at.

use blocktape::Frame;

/// The pixels are those of one frame, or of several side by side.
pub fn png(pixels: &[u32]) -> Vec<u8> {
    let rgb: Vec<u8> =
        pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, (pixels.len() / Frame::HEIGHT) as u32, Frame::HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&rgb).unwrap();
    file
}
