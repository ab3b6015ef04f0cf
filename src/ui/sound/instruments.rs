//! The voices of the music: two pulse waves, a triangle wave and drums, as an old console had.

use std::f32::consts::TAU;

use super::tune::{Drum, Note, TuneStep};

/// A note fades in and out over these many seconds, or it would click.
const ATTACK: f32 = 0.003;
const RELEASE: f32 = 0.02;
/// A chord is played one pitch at a time, this many a step.
const ARPEGGIO_SPEED: f32 = 2.0;

/// Where the music is, within a step.
#[derive(Clone, Copy)]
pub(super) struct StepTime {
    /// How much of the step has gone, from 0 to 1.
    pub fraction: f32,
    pub seconds_a_step: f32,
    pub seconds_a_sample: f32,
}

/// The state that the waves carry from one sample to the next.
#[derive(Default)]
pub(super) struct Instruments {
    melody: Oscillator,
    chords: Oscillator,
    bass: Oscillator,
    noise: Noise,
}

impl Instruments {
    /// With `tension`, from 0 to 1, the melody grows thinner, the bass pulses and every step has a hi-hat.
    pub fn next_sample(&mut self, step: &TuneStep, now: StepTime, tension: f32) -> f32 {
        let into_the_step = now.fraction * now.seconds_a_step;
        let step_envelope = envelope(into_the_step, now.seconds_a_step);
        let bass_pulse = 1.0 - tension * (1.0 - step_envelope * (1.0 - 0.6 * now.fraction));
        let drums = match step.drum {
            Some(drum) => self.drum(drum, into_the_step),
            None => tension * self.drum(Drum::Hat, into_the_step),
        };
        0.2 * self.melody(&step.melody, now, 0.3 - 0.15 * tension)
            + 0.05 * self.chord(&step.chord, now)
            + 0.17 * self.bass(&step.bass, now) * bass_pulse
            + 0.2 * drums * step_envelope
    }

    pub fn melody(&mut self, note: &Note, now: StepTime, duty: f32) -> f32 {
        let Some(hertz) = note.hertz.first() else { return 0.0 };
        let (age, loudness) = age_and_loudness(note, now);
        // A long note settles to a softer level, so that the next one stands out.
        let decay = 0.6 + 0.4 / (1.0 + 12.0 * age);
        loudness * decay * self.melody.pulse(hertz * now.seconds_a_sample, duty)
    }

    fn chord(&mut self, chord: &Note, now: StepTime) -> f32 {
        let turn = ((chord.steps_gone as f32 + now.fraction) * ARPEGGIO_SPEED) as usize;
        let Some(index) = turn.checked_rem(chord.hertz.len()) else { return 0.0 };
        let wave = self.chords.pulse(chord.hertz[index] * now.seconds_a_sample, 0.5);
        age_and_loudness(chord, now).1 * wave
    }

    pub fn bass(&mut self, note: &Note, now: StepTime) -> f32 {
        let Some(hertz) = note.hertz.first() else { return 0.0 };
        let phase = self.bass.advance(hertz * now.seconds_a_sample);
        // The triangle is clipped a little, since a laptop's speaker plays only its overtones.
        let wave = (6.0 * (phase - 0.5).abs() - 1.5).clamp(-1.0, 1.0);
        age_and_loudness(note, now).1 * wave
    }

    fn drum(&mut self, drum: Drum, age: f32) -> f32 {
        let fading = |seconds: f32| (1.0 - age / seconds).max(0.0).powi(2);
        match drum {
            // The kick's pitch falls from 170 Hz to 45.
            Drum::Kick => {
                fading(0.16) * (TAU * (45.0 * age + 125.0 * age / (1.0 + 40.0 * age))).sin()
            }
            Drum::Snare => {
                fading(0.13) * (0.55 * self.noise.next() + 0.3 * (TAU * 190.0 * age).sin())
            }
            Drum::Hat => fading(0.04) * 0.3 * self.noise.next(),
        }
    }
}

fn age_and_loudness(note: &Note, now: StepTime) -> (f32, f32) {
    let age = (note.steps_gone as f32 + now.fraction) * now.seconds_a_step;
    (age, envelope(age, note.steps as f32 * now.seconds_a_step))
}

fn envelope(age: f32, length: f32) -> f32 {
    (age / ATTACK).min((length - age) / RELEASE).clamp(0.0, 1.0)
}

#[derive(Default)]
struct Oscillator {
    /// How much of a cycle has gone, from 0 to 1.
    phase: f32,
}

impl Oscillator {
    fn advance(&mut self, cycles: f32) -> f32 {
        self.phase = wrapped(self.phase + cycles);
        self.phase
    }

    /// A pulse is the difference of two sawtooth waves, which gives it a mean of zero.
    fn pulse(&mut self, cycles: f32, duty: f32) -> f32 {
        let phase = self.advance(cycles);
        (sawtooth(phase, cycles) - sawtooth(wrapped(phase + duty), cycles)) / 2.0
    }
}

fn wrapped(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// The jump is spread over two samples (PolyBLEP), or high notes would have overtones out of tune.
fn sawtooth(phase: f32, cycles_a_sample: f32) -> f32 {
    let after = (1.0 - phase / cycles_a_sample).max(0.0);
    let before = (1.0 - (1.0 - phase) / cycles_a_sample).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}

#[derive(Default)]
struct Noise(u32);

impl Noise {
    fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 / i32::MAX as f32
    }
}
