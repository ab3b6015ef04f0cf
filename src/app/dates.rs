//! Times of day, for people and for file names.

use std::time::SystemTime;

/// In local time and `strftime`'s notation.
pub(crate) fn local(time: SystemTime, format: &str) -> String {
    let time = jiff::ZonedDateTime::try_from(time);
    time.map_or_else(|_| "?".to_owned(), |time| time.strftime(format).to_string())
}
