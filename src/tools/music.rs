//! The music as WAV files, to listen to or to measure.

use std::path::Path;

use crate::ui::recordings_of_the_tunes;

const RATE: u32 = 44_100;

/// Writes two files for each tune: one calm and one tense.
pub fn write_the_music(folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    std::fs::create_dir_all(folder)?;
    let sample_format = hound::SampleFormat::Float;
    let format =
        hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 32, sample_format };
    for (name, samples) in recordings_of_the_tunes(RATE as usize) {
        let mut file = hound::WavWriter::create(folder.join(name).with_extension("wav"), format)?;
        samples.into_iter().try_for_each(|sample| file.write_sample(sample))?;
        file.finalize()?;
    }
    Ok(())
}
