//! Playing the tunes: which one, how far it has come, and how tense it is.

use super::instruments::{Instruments, StepTime};
use super::tune::TUNES;

/// Each tune is played this many times before the next.
const TIMES_A_TUNE: usize = 2;
/// Tense music is faster by this share.
const TENSE_SPEED_UP: f32 = 0.16;
const SECONDS_TO_TIGHTEN: f32 = 1.0;
const SECONDS_TO_FADE: f32 = 0.05;

/// What the music should be doing. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MusicCue {
    /// The volume is in percent, and is 0 while no game runs.
    pub volume: u32,
    pub is_tense: bool,
}

/// The music goes on from one game to the next, so that quick restarts do not repeat its first bars.
pub(crate) struct MusicPlayer {
    pub cue: MusicCue,
    tune: usize,
    /// How many steps have been played since the tune first began.
    position: f64,
    /// The gain and the tension glide towards the cue.
    gain: f32,
    tension: f32,
    instruments: Instruments,
}

impl MusicPlayer {
    /// Any number chooses a tune to start with.
    pub fn new(choice: u64) -> Self {
        Self {
            cue: MusicCue::default(),
            tune: (choice % TUNES.len() as u64) as usize,
            position: 0.0,
            gain: 0.0,
            tension: 0.0,
            instruments: Instruments::default(),
        }
    }

    pub fn is_silent(&self) -> bool {
        self.cue.volume == 0 && self.gain == 0.0
    }

    /// `rate` is samples a second. Silent music stands still, and later resumes where it stopped.
    pub fn next_sample(&mut self, rate: usize) -> f32 {
        if self.is_silent() {
            return 0.0;
        }
        let seconds_a_sample = 1.0 / rate as f32;
        glide(&mut self.gain, self.cue.volume as f32 / 100.0, seconds_a_sample / SECONDS_TO_FADE);
        glide(&mut self.tension, self.cue.is_tense.into(), seconds_a_sample / SECONDS_TO_TIGHTEN);

        let (tune, step) = (&TUNES[self.tune], self.position as usize);
        let speed = tune.steps_a_second * f64::from(1.0 + TENSE_SPEED_UP * self.tension);
        let fraction = (self.position - step as f64) as f32;
        let now = StepTime { fraction, seconds_a_step: 1.0 / speed as f32, seconds_a_sample };
        let sample =
            self.instruments.next_sample(&tune.steps[step % tune.steps.len()], now, self.tension);

        self.position += speed / rate as f64;
        if self.position as usize >= TIMES_A_TUNE * tune.steps.len() {
            (self.tune, self.position) = ((self.tune + 1) % TUNES.len(), 0.0);
        }
        sample * self.gain
    }
}

/// Returns each tune's name and samples, calm and then tense. Each recording goes past the seam of the loop.
#[cfg(feature = "tools")]
pub(crate) fn recordings_of_the_tunes(rate: usize) -> impl Iterator<Item = (String, Vec<f32>)> {
    let versions = (0..TUNES.len()).flat_map(|n| [(n, false, ""), (n, true, "-tense")]);
    versions.map(move |(n, is_tense, suffix)| {
        let cue = MusicCue { volume: 100, is_tense };
        let mut player = MusicPlayer { cue, ..MusicPlayer::new(n as u64) };
        let length = (TUNES[n].seconds() as usize + 8) * rate;
        (
            format!("{}{suffix}", TUNES[n].name),
            (0..length).map(|_| player.next_sample(rate)).collect(),
        )
    })
}

fn glide(value: &mut f32, target: f32, most: f32) {
    *value = target.clamp(*value - most, *value + most);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::sound::tune::Note;

    const RATE: usize = 22_050;

    fn playing(tune: usize, is_tense: bool) -> MusicPlayer {
        MusicPlayer { cue: MusicCue { volume: 100, is_tense }, ..MusicPlayer::new(tune as u64) }
    }

    fn take(player: &mut MusicPlayer, seconds: f64) -> Vec<f32> {
        (0..(seconds * RATE as f64) as usize).map(|_| player.next_sample(RATE)).collect()
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    fn loudness(samples: &[f32]) -> f32 {
        (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).sqrt()
    }

    #[test]
    fn each_tune_lasts_a_minute_even_when_tense() {
        for tune in TUNES.iter() {
            assert!(tune.seconds() / f64::from(1.0 + TENSE_SPEED_UP) >= 60.0, "{}", tune.name);
        }
    }

    #[test]
    fn each_tune_is_evenly_loud_leaves_room_for_effects_and_loops_without_a_click_or_a_gap() {
        for (n, tune) in TUNES.iter().enumerate() {
            let sound = take(&mut playing(n, false), tune.seconds() + 2.0);
            assert!(peak(&sound) < 0.6, "{}", tune.name);
            for second in sound.chunks_exact(RATE) {
                assert!((0.09..0.2).contains(&loudness(second)), "{}", tune.name);
            }
            let seam = (tune.seconds() * RATE as f64) as usize;
            assert!(peak(&sound[seam - 1..=seam + 1]) < 0.02, "{}", tune.name);
            for side in [&sound[seam - RATE / 10..seam], &sound[seam..seam + RATE / 10]] {
                assert!(loudness(side) > 0.08, "{}", tune.name);
            }
        }
    }

    #[test]
    fn the_melody_and_the_bass_are_in_tune() {
        let now =
            StepTime { fraction: 0.5, seconds_a_step: 0.1, seconds_a_sample: 1.0 / RATE as f32 };
        for hertz in [55.0, 440.0, 1245.0] {
            let note = Note { hertz: vec![hertz], steps: 1, steps_gone: 0 };
            let mut instruments = Instruments::default();
            let sound: Vec<[f32; 2]> = (0..4 * RATE)
                .map(|_| [instruments.melody(&note, now, 0.3), instruments.bass(&note, now)])
                .collect();
            for voice in 0..2 {
                let rises = sound.windows(2).filter(|it| it[0][voice] < 0.0 && it[1][voice] >= 0.0);
                assert!((rises.count() as f32 - 4.0 * hertz).abs() <= 1.0, "{hertz}");
            }
        }
    }

    #[test]
    fn a_pause_fades_out_and_keeps_the_place() {
        let mut player = playing(0, false);
        take(&mut player, 1.0);
        player.cue.volume = 0;
        assert!(peak(&take(&mut player, 0.06)) > 0.0);
        let position = player.position;
        assert_eq!((peak(&take(&mut player, 1.0)), player.position), (0.0, position));
    }

    #[test]
    fn tense_music_is_faster_and_the_next_tune_follows() {
        let [mut calm, mut tense] = [false, true].map(|is_tense| playing(2, is_tense));
        assert!(peak(&take(&mut tense, 10.0)) < 0.6);
        take(&mut calm, 10.0);
        assert!(tense.position > 1.14 * calm.position);
        calm.position = (TIMES_A_TUNE * TUNES[2].steps.len() - 1) as f64;
        take(&mut calm, 1.0);
        assert_eq!(calm.tune, 0);
    }
}
