//! Finding fumens in a link, a message or a web page.

use super::page::{DIGITS, ROWS};
use crate::text::is_added_by_chats;

/// Each version's marker, and the rows of its field. A `v`, `m` or `d` comes before the marker.
const VERSIONS: [(&str, usize); 2] = [("115", ROWS), ("110", 21)];

/// What follows a marker, as far as it could be a fumen's.
pub(super) struct Found {
    pub rows: usize,
    pub digits: Vec<u8>,
    /// How many digits come before each gap, in order. A gap is a wrapped line or the real end.
    pub ends: Vec<usize>,
    /// How many digits come before the first gap that is not a line's end.
    pub first_space: Option<usize>,
    /// What stopped it, if that was in mid-word.
    pub stray: Option<char>,
}

pub(super) fn find(text: &str) -> Vec<Found> {
    let text = &without_additions(text);
    let mut markers = Vec::new();
    for (at, _) in text.match_indices('@') {
        let marker_before =
            |&(marker, rows): &(&str, usize)| Some((strip_marker(&text[..at], marker)?, rows));
        if let Some((before, rows)) = VERSIONS.iter().find_map(marker_before) {
            let start = before.strip_suffix(['v', 'm', 'd', 'V', 'M', 'D']).unwrap_or(before).len();
            markers.push((start, at + 1, rows));
        }
    }
    let stops = markers.iter().skip(1).map(|(start, ..)| *start).chain([text.len()]);
    markers.iter().zip(stops).map(|(&(_, from, rows), to)| read(&text[from..to], rows)).collect()
}

/// A no-break space may part a fumen from the next word, so it stays, as a line end would.
fn without_additions(text: &str) -> String {
    let kept = text.chars().filter(|&c| c.is_whitespace() || !is_added_by_chats(c));
    kept.map(|c| if is_added_by_chats(c) { '\n' } else { c }).collect()
}

/// The text before the marker that it ends in, even if a line was wrapped inside that.
fn strip_marker<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    marker.chars().rev().try_fold(text, |rest, c| rest.trim_end_matches('\n').strip_suffix(c))
}

fn read(data: &str, rows: usize) -> Found {
    let mut found =
        Found { rows, digits: Vec::new(), ends: Vec::new(), first_space: None, stray: None };
    let mut is_a_new_line = false;
    for c in data.chars().filter(|c| *c != '?') {
        match DIGITS.iter().position(|&known| char::from(known) == c) {
            Some(digit) => {
                if !std::mem::take(&mut is_a_new_line)
                    && found.ends.last() == Some(&found.digits.len())
                {
                    found.first_space.get_or_insert(found.digits.len());
                }
                found.digits.push(digit as u8);
            }
            // A quoted message has `>` before each line.
            None if c.is_whitespace() || (is_a_new_line && c == '>') => {
                is_a_new_line |= c == '\n' || c == '\r';
                found.ends.push(found.digits.len());
            }
            None => {
                if found.ends.is_empty() {
                    found.stray = Some(c);
                }
                break;
            }
        }
    }
    found.ends.push(found.digits.len());
    found
}
