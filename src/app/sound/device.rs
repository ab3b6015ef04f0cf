//! Sending samples to the default output.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, SupportedBufferSize};

use super::Effect;
use super::synth::Mixer;

/// About a frame at the usual rates; the default can lag a key by a tenth of a second.
const BUFFER_FRAMES: u32 = 768;
/// How much faster than real time a device may take samples, so that a real one is never held back.
const FASTEST: f64 = 1.1;
const BURST: Duration = Duration::from_millis(200);
const RETRY: Duration = Duration::from_millis(10);
/// Longer than any effect.
const LINGER: Duration = Duration::from_secs(1);

/// Has the device open only while it may be needed, since even silence takes processor time.
#[derive(Default)]
pub(crate) struct Speaker {
    /// The way to the device's thread, and when it was last needed.
    open: Option<(Sender<(Effect, u32)>, Instant)>,
}

impl Speaker {
    pub fn play(&mut self, effects: &[Effect], volume: u32, more_to_come: bool) {
        if volume == 0 || (effects.is_empty() && !more_to_come) {
            self.open.take_if(|(_, needed)| needed.elapsed() > LINGER);
            return;
        }
        let (sender, needed) = self.open.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            // Opening and closing can each take longer than a frame.
            std::thread::spawn(move || sound_until_dropped(&receiver));
            (sender, Instant::now())
        });
        *needed = Instant::now();
        for &effect in effects {
            // With no device the receiver is gone, and silence is the right answer.
            let _ = sender.send((effect, volume));
        }
    }
}

/// `None` if there is no usable device.
fn sound_until_dropped(requests: &Receiver<(Effect, u32)>) -> Option<()> {
    // ALSA explains at length on standard error that there is no device; this catches that.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();

    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let mut config = supported.config();
    if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
        config.buffer_size = BufferSize::Fixed(BUFFER_FRAMES.min(max).max(min));
    }
    let (rate, channels) = (config.sample_rate as usize, usize::from(config.channels));
    let (to_mixer, effects) = mpsc::channel();
    let mut mixer = Mixer::new(rate);
    let mut earliest = Instant::now();
    let fill = move |buffer: &mut [f32], _: &cpal::OutputCallbackInfo| {
        // A device that never blocks, such as ALSA's null one, must not take a whole core.
        let seconds = buffer.len() as f64 / (rate * channels) as f64;
        earliest = earliest.max(Instant::now()) + Duration::from_secs_f64(seconds / FASTEST);
        std::thread::sleep(earliest.saturating_duration_since(Instant::now() + BURST));
        effects.try_iter().for_each(|(effect, volume)| mixer.start(effect, volume));
        buffer.chunks_mut(channels).for_each(|frame| frame.fill(mixer.next_sample()));
    };
    // A device that keeps failing is asked again at leisure.
    let stream =
        device.build_output_stream(config, fill, |_| std::thread::sleep(RETRY), None).ok()?;
    stream.play().ok()?;
    requests.iter().try_for_each(|request| to_mixer.send(request).ok())
}
