//! The effects as samples: short runs of square-wave notes.

use super::Effect;

/// One effect at full volume reaches this share of full scale, which leaves room for several.
const PEAK: f32 = 0.25;
/// A note fades in over this many samples, or it would click.
const ATTACK: f32 = 64.0;

/// Each note is a pitch in hertz and a length in milliseconds.
fn notes(effect: Effect) -> &'static [(usize, usize)] {
    match effect {
        Effect::Move => &[(330, 18)],
        Effect::Turn => &[(520, 18), (660, 18)],
        Effect::Lock => &[(110, 70)],
        Effect::Clear => &[(523, 50), (659, 50), (784, 50), (1047, 90)],
        Effect::Send => &[(523, 40), (784, 40), (1047, 40), (1568, 140)],
        Effect::Cancel => &[(988, 45), (659, 45), (988, 90)],
        Effect::Incoming => &[(233, 60), (247, 60)],
        Effect::Rise => &[(73, 70), (82, 70), (98, 120)],
        Effect::Fault => &[(185, 50), (147, 110)],
        Effect::GameOver => &[(392, 150), (311, 150), (262, 150), (196, 350)],
        Effect::Finished => &[(523, 110), (659, 110), (784, 110), (1047, 110), (1319, 300)],
    }
}

pub(crate) fn samples(effect: Effect, rate: usize) -> Vec<f32> {
    let note = |&(hertz, milliseconds): &(usize, usize)| {
        let len = rate * milliseconds / 1000;
        (0..len).map(move |n| {
            let envelope = (n as f32 / ATTACK).min(1.0) * (1.0 - n as f32 / len as f32);
            let high = (2 * n * hertz / rate).is_multiple_of(2);
            if high { PEAK * envelope } else { -PEAK * envelope }
        })
    };
    notes(effect).iter().flat_map(note).collect()
}

pub(crate) struct Mixer {
    /// Samples a second.
    rate: usize,
    /// What is left of each effect that is sounding.
    voices: Vec<(Effect, f32, std::vec::IntoIter<f32>)>,
}

impl Mixer {
    pub fn new(rate: usize) -> Self {
        Self { rate, voices: Vec::new() }
    }

    /// An effect that is already sounding starts again, so fast repeats do not pile up.
    pub fn start(&mut self, effect: Effect, volume: u32) {
        self.voices.retain(|(sounding, ..)| *sounding != effect);
        self.voices.push((effect, volume as f32 / 100.0, samples(effect, self.rate).into_iter()));
    }

    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.voices.retain_mut(|(_, gain, rest)| rest.next().map(|it| sum += it * *gain).is_some());
        sum.clamp(-1.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Effect::*;

    const RATE: usize = 44_100;
    const ALL: [Effect; 11] =
        [Move, Turn, Lock, Clear, Send, Cancel, Incoming, Rise, Fault, GameOver, Finished];

    fn mixed(effects: &[Effect], volume: u32) -> Vec<f32> {
        let mut mixer = Mixer::new(RATE);
        effects.iter().for_each(|&effect| mixer.start(effect, volume));
        (0..RATE).map(|_| mixer.next_sample()).collect()
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn each_effect_is_short_audible_click_free_and_its_own() {
        for (n, effect) in ALL.into_iter().enumerate() {
            let sound = samples(effect, RATE);
            assert!(sound.len() < RATE, "{effect:?}");
            assert!((0.2..=PEAK).contains(&peak(&sound)), "{effect:?}");
            assert!(peak(&[sound[0], sound[sound.len() - 1]]) < 0.001, "{effect:?}");
            assert!(ALL[..n].iter().all(|&other| samples(other, RATE) != sound));
        }
    }

    #[test]
    fn a_note_has_its_pitch() {
        let sound = samples(Lock, RATE);
        let crossings = sound.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
        assert_eq!(crossings, 2 * 110 * 70 / 1000);
    }

    #[test]
    fn volume_scales_and_nothing_clips_or_lingers() {
        assert_eq!(peak(&mixed(&ALL, 0)), 0.0);
        assert_eq!(peak(&mixed(&[Lock], 50)) * 2.0, peak(&mixed(&[Lock], 100)));
        assert_eq!(mixed(&[Move, Move, Move], 100), mixed(&[Move], 100));
        let everything = mixed(&ALL, 100);
        assert!(peak(&everything) <= 1.0);
        assert_eq!(peak(&everything[RATE * 9 / 10..]), 0.0);
    }
}
