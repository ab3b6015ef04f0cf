//! Times of day, in seconds since 1970, for people and for file names.

use std::time::{Duration, SystemTime};

pub(crate) const SECONDS_A_DAY: u64 = 24 * 60 * 60;
const IN_A_FILE_NAME: &str = "%Y-%m-%d_%H%M%S";

pub(crate) fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// Gives the local time in `strftime`'s notation, or `?` if it is not known.
pub(crate) fn local(seconds: Option<u64>, format: &str) -> String {
    let time = seconds.and_then(|it| SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(it)));
    let time = time.and_then(|time| jiff::ZonedDateTime::try_from(time).ok());
    time.map_or_else(|| "?".to_owned(), |time| time.strftime(format).to_string())
}

/// Gives a time in 12 characters. If it is in another year than `now`, the year replaces the time of day.
pub(crate) fn short(seconds: u64, now: u64) -> String {
    let is_this_year = local(Some(seconds), "%Y") == local(Some(now), "%Y");
    local(Some(seconds), if is_this_year { "%b %e %H:%M" } else { "%b %e  %Y" })
}

/// Reads a date such as `2026-11-30`, and returns the time at which that day starts here.
pub(crate) fn start_of_day(date: &str) -> Result<u64, String> {
    let day = date
        .trim()
        .parse::<jiff::civil::Date>()
        .and_then(|day| day.to_zoned_datetime(jiff::tz::TimeZone::system()));
    let day = day.map_err(|_| "use a year, a month and a day, such as 2026-11-30")?;
    Ok(day.timestamp().as_second().try_into().unwrap_or(0))
}

/// Gives the local month, such as `March 2026`.
pub(crate) fn month(seconds: u64) -> String {
    local(Some(seconds), "%B %Y")
}

pub(crate) fn for_file_name(seconds: u64) -> String {
    local(Some(seconds), IN_A_FILE_NAME).replace('?', "undated")
}

/// Release 1's recordings have their time only in their names.
pub(crate) fn from_file_name(name: &str) -> Option<u64> {
    let time =
        jiff::civil::DateTime::strptime(IN_A_FILE_NAME, name.get(.."2000-01-01_000000".len())?)
            .ok()?;
    let zoned = time.to_zoned_datetime(jiff::tz::TimeZone::system()).ok()?;
    Some(seconds(zoned.try_into().ok()?))
}

/// Gives the UTC date as a number, such as 20270115, so that everyone has the same pieces on one day.
pub(crate) fn daily_seed(seconds: u64) -> u64 {
    let time = i64::try_from(seconds).ok().and_then(|it| jiff::Timestamp::from_second(it).ok());
    time.and_then(|time| time.strftime("%Y%m%d").to_string().parse().ok()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_in_another_year_shows_its_year() {
        let (january_2027, day) = (1_800_010_800, SECONDS_A_DAY);
        let shown = [300, 400].map(|days| short(january_2027, january_2027 + days * day));
        assert_eq!(shown[0], local(Some(january_2027), "%b %e %H:%M"));
        assert!(shown[1].starts_with("Jan 1") && shown[1].ends_with("  2027"), "{shown:?}");
        assert_eq!(shown.map(|text| text.len()), [12, 12]);
    }

    #[test]
    fn the_daily_seed_turns_over_at_midnight_utc() {
        let midnight = 1_799_971_200;
        let seeds = [midnight - 1, midnight, midnight + 86_399].map(daily_seed);
        assert_eq!(seeds, [20_270_114, 20_270_115, 20_270_115]);
    }
}
