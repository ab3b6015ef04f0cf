//! Telling a held key from taps, in a terminal that sends both as the same bytes.

use std::time::{Duration, Instant};

use crate::home::settings::Key;

/// A held key repeats first after a wait in this range, on any usual setting.
const FIRST_DELAY: std::ops::Range<Duration> =
    Duration::from_millis(170)..Duration::from_millis(1100);
/// And then at least this often, which is faster than anyone taps after such a wait.
const PERIOD: Duration = Duration::from_millis(95);
/// A keyboard set for speed waits only this long, but then repeats far faster than any hand.
const SHORT_DELAY: Duration = Duration::from_millis(120);
const SHORT_PERIOD: Duration = Duration::from_millis(45);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Tapped,
    /// What looked like a second tap was the first repeat, if another comes within this time.
    Waited(Duration),
    Repeating,
}

#[derive(Default)]
pub(super) struct Taps(Option<(Key, Instant, Stage)>);

impl Taps {
    pub fn is_repeat(&mut self, key: Key, now: Instant) -> bool {
        let before =
            self.0.filter(|(last, ..)| *last == key).map(|(_, then, stage)| (stage, now - then));
        let stage = match before {
            Some((Stage::Waited(period), gap)) if gap <= period => Stage::Repeating,
            // A run of repeats may stutter, as over SSH, without being over.
            Some((Stage::Repeating, gap)) if gap < FIRST_DELAY.start => Stage::Repeating,
            Some((_, gap)) if FIRST_DELAY.contains(&gap) => Stage::Waited(PERIOD),
            Some((_, gap)) if gap >= SHORT_DELAY => Stage::Waited(SHORT_PERIOD),
            _ => Stage::Tapped,
        };
        self.0 = Some((key, now, stage));
        stage == Stage::Repeating
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taps(gaps: impl IntoIterator<Item = u64>) -> usize {
        let (mut taps, mut now) = (Taps::default(), Instant::now());
        let is_tap = |gap: &u64| {
            now += Duration::from_millis(*gap);
            !taps.is_repeat(Key::SPACE, now)
        };
        [0].into_iter().chain(gaps).filter(is_tap).count()
    }

    #[test]
    fn a_held_key_is_two_taps_at_most_on_any_usual_setting() {
        for (delay, period) in [
            (150, 33),
            (1500, 33),
            (660, 40),
            (500, 33),
            (250, 30),
            (200, 20),
            (500, 83),
            (1000, 90),
        ] {
            assert_eq!(taps([delay].into_iter().chain([period; 40])), 2, "{delay}, {period}");
        }
        assert_eq!(taps([500, 33, 33, 120, 0, 0, 33, 145, 33, 33]), 2);
    }

    #[test]
    fn deliberate_taps_all_count() {
        for gap in [0, 12, 60, 100, 150, 200, 400, 2000] {
            assert_eq!(taps([gap; 10]), 11, "{gap}");
        }
        assert_eq!(taps([400, 110, 300, 120, 100]), 6);
    }
}
