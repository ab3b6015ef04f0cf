//! Sending samples to the default output.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize,
};

use crate::ui::synth::Mixer;
use crate::ui::{Effect, MusicCue, MusicPlayer};

/// About a frame at the usual rates; the default can lag a key by a tenth of a second.
const BUFFER_FRAMES: u32 = 768;
/// How much faster than real time a device may take samples, so that a real one is never held back.
const FASTEST: f64 = 1.1;
const BURST: Duration = Duration::from_millis(200);
const RETRY: Duration = Duration::from_millis(10);
const REOPEN: Duration = Duration::from_secs(2);
/// Longer than any effect.
const LINGER: Duration = Duration::from_secs(1);

/// An effect and its volume.
type Request = (Effect, u32);
type SharedMusic = Arc<Mutex<MusicPlayer>>;

/// Has the device open only while it may be needed, since even silence takes processor time.
pub(crate) struct Speaker {
    /// The music outlives the device, so that it resumes where a pause stopped it.
    music: SharedMusic,
    /// The way to the device's thread, and when it was last needed.
    open: Option<(Sender<Request>, Instant)>,
}

impl Speaker {
    /// Any number chooses the first tune.
    pub fn new(choice: u64) -> Self {
        Self { music: Arc::new(MusicPlayer::new(choice).into()), open: None }
    }

    pub fn play(&mut self, effects: &[Effect], volume: u32, more_to_come: bool, cue: MusicCue) {
        // A key must not wait for the device's thread, and the cue is given again at the next tick.
        if let Ok(mut music) = self.music.try_lock() {
            music.cue = cue;
        }
        let has_effects = volume > 0 && (more_to_come || !effects.is_empty());
        if !has_effects && cue.volume == 0 {
            self.open.take_if(|(_, needed)| needed.elapsed() > LINGER);
            return;
        }
        let (sender, needed) = self.open.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            // Opening and closing can each take longer than a frame.
            let music = Arc::clone(&self.music);
            std::thread::spawn(move || sound_until_dropped(&receiver, &music));
            (sender, Instant::now())
        });
        *needed = Instant::now();
        for &effect in effects {
            let _ = sender.send((effect, volume));
        }
    }
}

/// Plays until the speaker lets go, on whichever device is the default. If that fails or goes
/// away, it looks again, and drops the sounds that came meanwhile.
fn sound_until_dropped(requests: &Receiver<Request>, music: &SharedMusic) {
    // ALSA explains at length on standard error that there is no device; this catches that.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();

    let (mut output, mut tried) = (Output::open(music), Instant::now());
    loop {
        let request = match requests.recv_timeout(REOPEN) {
            Err(RecvTimeoutError::Disconnected) => return,
            request => request.ok(),
        };
        output.take_if(|output| output.has_failed.load(Ordering::Relaxed));
        if output.is_none() && tried.elapsed() >= REOPEN {
            (output, tried) = (Output::open(music), Instant::now());
        }
        if let Some((output, request)) = output.as_ref().zip(request) {
            let _ = output.to_mixer.send(request);
        }
    }
}

struct Output {
    _stream: Stream,
    to_mixer: Sender<Request>,
    has_failed: Arc<AtomicBool>,
}

impl Output {
    /// `None` if there is no usable device.
    fn open(music: &SharedMusic) -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let supported = device.default_output_config().ok()?;
        let mut config = supported.config();
        if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            config.buffer_size = BufferSize::Fixed(BUFFER_FRAMES.min(max).max(min));
        }
        let start = match supported.sample_format() {
            SampleFormat::I8 => Self::start::<i8>,
            SampleFormat::I16 => Self::start::<i16>,
            SampleFormat::I24 => Self::start::<cpal::I24>,
            SampleFormat::I32 => Self::start::<i32>,
            SampleFormat::U8 => Self::start::<u8>,
            SampleFormat::U16 => Self::start::<u16>,
            SampleFormat::U24 => Self::start::<cpal::U24>,
            SampleFormat::U32 => Self::start::<u32>,
            SampleFormat::F64 => Self::start::<f64>,
            _ => Self::start::<f32>,
        };
        start(&device, config, Arc::clone(music))
    }

    fn start<T: SizedSample + FromSample<f32>>(
        device: &Device,
        config: StreamConfig,
        music: SharedMusic,
    ) -> Option<Self> {
        let (rate, channels) = (config.sample_rate as usize, usize::from(config.channels));
        let (to_mixer, effects) = mpsc::channel();
        let mut mixer = Mixer::new(rate);
        let mut earliest = Instant::now();
        let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
            // A device that never blocks, such as ALSA's null one, must not take a whole core.
            let seconds = buffer.len() as f64 / (rate * channels) as f64;
            earliest = earliest.max(Instant::now()) + Duration::from_secs_f64(seconds / FASTEST);
            std::thread::sleep(earliest.saturating_duration_since(Instant::now() + BURST));
            effects.try_iter().for_each(|(effect, volume)| mixer.start(effect, volume));
            let Ok(mut music) = music.lock() else { return };
            for frame in buffer.chunks_mut(channels) {
                let sample = mixer.next_sample() + music.next_sample(rate);
                frame.fill(T::from_sample(sample.clamp(-1.0, 1.0)));
            }
        };
        let has_failed = Arc::<AtomicBool>::default();
        let failure = Arc::clone(&has_failed);
        let on_error = move |error: cpal::Error| {
            // A gap in the samples mends itself.
            if error.kind() != cpal::ErrorKind::Xrun {
                failure.store(true, Ordering::Relaxed);
            }
            std::thread::sleep(RETRY);
        };
        let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream, to_mixer, has_failed })
    }
}
