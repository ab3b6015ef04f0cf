//! The tunes, and the notation in which they are kept.
//!
//! A tune has a `tempo` in beats a minute, some parts, and the `order` in which the parts are played.
//! A part has lines of `melody`, `chords`, `bass` and `drums`, whose bars are separated by `|`. A bar
//! has sixteen steps. `F#5:3` is a note of three steps, `-:2` is a rest, and `A3+C4+E4:16` is a chord.
//! The drums have a letter for each step, and repeat until the part ends.

use std::sync::LazyLock;

const STEPS_IN_A_BEAT: usize = 4;
const STEPS_IN_A_BAR: usize = 16;

const SCORES: [(&str, &str); 3] = [
    ("paper-kites", include_str!("tunes/paper-kites.txt")),
    ("night-shift", include_str!("tunes/night-shift.txt")),
    ("slow-orbit", include_str!("tunes/slow-orbit.txt")),
];

pub(crate) static TUNES: LazyLock<[Tune; 3]> = LazyLock::new(|| {
    SCORES.map(|(name, score)| parse(name, score).unwrap_or_else(|why| panic!("{name}: {why}")))
});

pub(crate) struct Tune {
    #[cfg_attr(not(any(test, feature = "tools")), expect(dead_code, reason = "it names a file"))]
    pub name: &'static str,
    pub(super) steps_a_second: f64,
    pub(super) steps: Vec<TuneStep>,
}

/// What sounds during one step.
#[derive(Clone)]
pub(super) struct TuneStep {
    pub melody: Note,
    pub chord: Note,
    pub bass: Note,
    pub drum: Option<Drum>,
}

/// A note, a chord or a rest, as one of its steps sees it.
#[derive(Clone)]
pub(super) struct Note {
    /// A chord has several pitches, and a rest has none.
    pub hertz: Vec<f32>,
    pub steps: usize,
    pub steps_gone: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Drum {
    Kick,
    Snare,
    Hat,
}

impl Tune {
    #[cfg(any(test, feature = "tools"))]
    pub fn seconds(&self) -> f64 {
        self.steps.len() as f64 / self.steps_a_second
    }
}

fn parse(name: &'static str, score: &str) -> Result<Tune, String> {
    let mut sections = score.split("\npart ");
    let heading = sections.next().unwrap_or_default();
    let parts: Vec<_> = sections.filter_map(|section| section.split_once('\n')).collect();
    let tempo = lines_of("tempo", heading).next().and_then(|it| it.trim().parse::<f64>().ok());
    let mut steps = Vec::new();
    for wanted in lines_of("order", heading).flat_map(str::split_whitespace) {
        let part = parts.iter().find(|(name, _)| name.trim() == wanted);
        steps.extend(parse_part(part.ok_or(format!("there is no part {wanted}"))?.1)?);
    }
    let steps_a_second = tempo.ok_or("there is no tempo")? * STEPS_IN_A_BEAT as f64 / 60.0;
    Ok(Tune { name, steps_a_second, steps })
}

/// Returns the rest of each line that starts with the word.
fn lines_of<'a>(word: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| line.strip_prefix(word))
}

fn parse_part(text: &str) -> Result<Vec<TuneStep>, String> {
    let [melody, chords, bass] =
        ["melody", "chords", "bass"].map(|voice| parse_bars(voice, text, parse_notes));
    let (melody, chords, bass) = (melody?, chords?, bass?);
    let drums = parse_bars("drums", text, |bar| bar.trim().chars().map(parse_drum).collect())?;
    let length = melody.len();
    if chords.len() != length || bass.len() != length || !length.is_multiple_of(drums.len()) {
        return Err(format!("the voices differ in length in {text}"));
    }
    let voices = melody.into_iter().zip(chords).zip(bass).zip(drums.into_iter().cycle());
    Ok(voices
        .map(|(((melody, chord), bass), drum)| TuneStep { melody, chord, bass, drum })
        .collect())
}

fn parse_bars<T>(
    voice: &str,
    part: &str,
    parse_bar: impl Fn(&str) -> Option<Vec<T>>,
) -> Result<Vec<T>, String> {
    let mut steps = Vec::new();
    for bar in lines_of(voice, part).flat_map(|line| line.split('|')) {
        let whole_bar = parse_bar(bar).filter(|steps| steps.len() == STEPS_IN_A_BAR);
        steps.extend(whole_bar.ok_or(format!("\"{bar}\" is not a bar of sixteen steps"))?);
    }
    Ok(steps)
}

fn parse_notes(bar: &str) -> Option<Vec<Note>> {
    let mut notes = Vec::new();
    for word in bar.split_whitespace() {
        let (pitches, steps) = word.split_once(':')?;
        let hertz = pitches.split('+').filter(|&pitch| pitch != "-").map(hertz_of);
        let (hertz, steps) = (hertz.collect::<Option<Vec<_>>>()?, steps.parse().ok()?);
        notes.extend((0..steps).map(|steps_gone| Note { hertz: hertz.clone(), steps, steps_gone }));
    }
    Some(notes)
}

fn parse_drum(letter: char) -> Option<Option<Drum>> {
    match letter {
        'k' => Some(Some(Drum::Kick)),
        's' => Some(Some(Drum::Snare)),
        'h' => Some(Some(Drum::Hat)),
        '.' => Some(None),
        _ => None,
    }
}

/// Returns the pitch of a name such as `Bb4`, in equal temperament with A4 at 440 Hz.
fn hertz_of(name: &str) -> Option<f32> {
    let (letter, rest) = name.split_at_checked(1)?;
    let (accidental, octave) = match rest.split_at_checked(1)? {
        ("#", octave) => (1, octave),
        ("b", octave) => (-1, octave),
        _ => (0, rest),
    };
    let above_c = "C D EF G A B".find(letter)? as i32 + accidental;
    let above_a4 = above_c - 9 + 12 * (octave.parse::<i32>().ok()? - 4);
    Some(440.0 * (above_a4 as f32 / 12.0).exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_have_their_concert_pitches() {
        for (name, hertz) in [("A4", 440.0), ("C4", 261.63), ("F#5", 739.99), ("Bb1", 58.27)] {
            assert!((hertz_of(name).unwrap() - hertz).abs() < 0.01, "{name}");
        }
    }

    #[test]
    fn a_bar_of_the_wrong_length_is_refused() {
        let error = parse_part("melody A4:15").err().unwrap();
        assert_eq!(error, "\" A4:15\" is not a bar of sixteen steps");
    }
}
