//! Lengths of time in the settings, which people give in ticks or in milliseconds.

use std::time::Duration;

use crate::engine::TICKS_PER_SECOND;

/// A time is rounded to this many steps a second, in which ticks and milliseconds are both whole.
const STEPS_A_SECOND: u64 = 3000;

/// It is rounded up, so that a wait of whole ticks ends with the last of them and not just before.
pub(crate) const fn ticks(count: u32) -> Duration {
    Duration::from_nanos((count as u64 * 1_000_000_000).div_ceil(TICKS_PER_SECOND as u64))
}

pub(crate) fn milliseconds(time: Duration) -> u64 {
    (time.as_micros() as u64 + 500) / 1000
}

/// Reads a number and its unit. A time that is not zero is at least a millisecond.
pub(super) fn parse(text: &str, default_unit: &str) -> Option<Duration> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().replace(',', ".").parse().ok().filter(|&it| it >= 0.0)?;
    let units_a_second = match if unit.is_empty() { default_unit } else { unit } {
        "f" | "frame" | "frames" | "tick" | "ticks" => TICKS_PER_SECOND,
        "ms" => 1000,
        "s" => 1,
        _ => return None,
    };
    let steps = (number * STEPS_A_SECOND as f64 / f64::from(units_a_second)).round() as u32;
    let time = Duration::from_nanos((u64::from(steps) * 1_000_000_000).div_ceil(STEPS_A_SECOND));
    Some(if number > 0.0 { time.max(Duration::from_millis(1)) } else { time })
}

/// In ticks where milliseconds would not be exact, as for the defaults.
pub(super) fn with_unit(time: Duration) -> String {
    let count = (time * TICKS_PER_SECOND).as_secs() as u32;
    if time == ticks(count) && !time.subsec_nanos().is_multiple_of(1_000_000) {
        crate::text::counted(count, "tick")
    } else {
        format!("{}ms", milliseconds(time))
    }
}
