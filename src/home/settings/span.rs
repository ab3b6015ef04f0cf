//! Lengths of time in the settings. They are kept in steps that make whole numbers of both ticks
//! and milliseconds, so release 1's ticks and a player's milliseconds are each exact.

use std::time::Duration;

use crate::engine::TICKS_PER_SECOND;

pub(crate) const SECOND: u32 = 3000;
pub(crate) const MILLISECOND: u32 = SECOND / 1000;
pub(crate) const TICK: u32 = SECOND / TICKS_PER_SECOND;

/// Rounded up, so that a wait of whole ticks ends with the last of them and not just before.
pub(super) fn duration(steps: u32) -> Duration {
    Duration::from_nanos((u64::from(steps) * 1_000_000_000).div_ceil(SECOND.into()))
}

pub(crate) fn milliseconds(steps: u32) -> u32 {
    (steps + MILLISECOND / 2) / MILLISECOND
}

/// A number with no unit counts in `bare_unit`s. A time that is not zero is at least a millisecond.
pub(super) fn parse(text: &str, bare_unit: u32) -> Option<u32> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().replace(',', ".").parse().ok()?;
    let unit = match unit {
        "" => bare_unit,
        "f" | "frame" | "frames" | "tick" | "ticks" => TICK,
        "ms" => MILLISECOND,
        "s" => SECOND,
        _ => return None,
    };
    let steps = (number * f64::from(unit)).round() as u32;
    if number > 0.0 { Some(steps.max(MILLISECOND)) } else { Some(0).filter(|_| number == 0.0) }
}
