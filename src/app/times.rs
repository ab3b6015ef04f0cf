//! Times as people type them on the command line.

use std::time::Duration;

use super::output;
use crate::engine::TICKS_PER_SECOND;

/// Reads ticks (`3900`), seconds (`65s`), milliseconds (`500ms`) or a clock's time (`1:05.5`), to
/// the nearest tick.
pub(super) fn ticks(text: &str) -> Result<u32, String> {
    let ticks = match text.strip_suffix(['s', 'S']) {
        Some(seconds) => match seconds.strip_suffix(['m', 'M']) {
            Some(milliseconds) => clock_time(milliseconds).map(|it| it.saturating_add(500) / 1000),
            None => clock_time(seconds),
        },
        None if text.contains(':') => clock_time(text),
        None => text.parse().ok(),
    };
    let ticks =
        ticks.ok_or("use ticks such as 3900, seconds such as 65s, or a time such as 1:05.5")?;
    u32::try_from(ticks).map_err(|_| format!("it is past the last tick, {}", u32::MAX))
}

/// Other programs count a timeout in seconds, so a bare number gets a warning.
pub(super) fn timeout(text: &str) -> Result<Duration, String> {
    let time = Duration::from_secs(ticks(text)?.into()) / TICKS_PER_SECOND;
    if digits(text).is_some_and(|it| it > 0) {
        let milliseconds = time.as_millis();
        output::warn(format_args!(
            "a bare number counts ticks, so --timeout {text} is {milliseconds} ms; write {text}s or {text}ms"
        ));
    }
    Ok(time)
}

fn clock_time(text: &str) -> Option<u64> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let mut seconds: u64 = 0;
    for (n, part) in whole.split(':').enumerate() {
        let number = digits(part).filter(|&number| n == 0 || (n < 3 && number < 60))?;
        seconds = seconds.saturating_mul(60).saturating_add(number);
    }
    digits(fraction)?;
    let nanoseconds = digits(&format!("{fraction:0<9.9}"))?;
    let rate = u64::from(TICKS_PER_SECOND);
    Some(
        seconds
            .saturating_mul(rate)
            .saturating_add((nanoseconds * rate + 500_000_000) / 1_000_000_000),
    )
}

fn digits(text: &str) -> Option<u64> {
    let is_a_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_a_number { Some(text.parse().unwrap_or(u64::MAX)) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_gives_the_nearest_tick() {
        let typed = [
            "65", "65s", "1:05", "1:05.5", "0.008s", "0.009s", "1:00:01", "90:00", "1,5s", "500ms",
        ];
        assert_eq!(
            typed.map(|it| ticks(it).unwrap()),
            [65, 3900, 3900, 3930, 0, 1, 216_060, 324_000, 90, 30]
        );
        for wrong in
            ["", "1.5", "1:60", "-1s", "s", "1:", "1:0:0:0", "1:05.x", "99999999999999999999s"]
        {
            assert!(ticks(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_printed_time_reads_back_as_its_tick() {
        for tick in 0..200 {
            assert_eq!(ticks(&crate::render::figures::exact_time(tick)), Ok(tick));
        }
    }
}
