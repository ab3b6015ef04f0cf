//! A replay code, which is JSON packed by lz-string.

use serde::de::IgnoredAny;

use crate::error::{Error, ErrorKind};
use crate::formats::imports::json::parse;
use crate::formats::imports::too_large;

/// Every code starts with these digits, which are how `{"` packs.
pub(in crate::formats::imports) const CODE_START: &[u8] = b"N4Ig";
const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
const MAX_UNPACKED: usize = 4 << 20;
/// In a message, a shorter word only mentions how codes start.
const MIN_DIGITS_IN_A_MESSAGE: usize = 9;

/// Returns the text from the start of each code to the start of the next. A code may be wrapped
/// over many lines and be followed by words, so only unpacking it finds its end.
pub(in crate::formats::imports) fn codes_in(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts_a_code = move |&at: &usize| {
        let (before, rest) = text.split_at(at);
        let digits = || rest.iter().take(MIN_DIGITS_IN_A_MESSAGE).take_while(|it| is_a_digit(it));
        rest.starts_with(CODE_START)
            && !before.last().is_some_and(is_a_digit)
            && (at == 0 || digits().count() == MIN_DIGITS_IN_A_MESSAGE)
    };
    let mut starts = (0..text.len()).filter(starts_a_code).peekable();
    std::iter::from_fn(move || Some(&text[starts.next()?..*starts.peek().unwrap_or(&text.len())]))
}

fn is_a_digit(byte: &u8) -> bool {
    DIGITS.contains(byte)
}

/// Returns the JSON of the code that the text starts with.
pub(super) fn unpack(text: &[u8]) -> Result<String, Error> {
    // A web address turns `+` into a space, but a space may as well come from quoting or wrapping.
    for space in [None, Some(b'+')] {
        let bytes = text.iter().filter_map(|&byte| if byte == b' ' { space } else { Some(byte) });
        let digits = bytes.filter_map(|byte| DIGITS.iter().position(|&digit| digit == byte));
        let mut digits: Vec<u16> = digits.take(MAX_UNPACKED).map(|digit| digit as u16).collect();
        // The unpacker always reads one digit ahead.
        digits.push(0);
        match unpacks_to_more_than(MAX_UNPACKED, &digits) {
            Some(true) => return Err(too_large("4 MiB for an unpacked Jstris code")),
            None if digits.len() > MAX_UNPACKED => {
                return Err(too_large("4 MiB for a Jstris code"));
            }
            None => continue,
            Some(false) => {}
        }
        let unpacked = lz_str::decompress_internal(digits.into_iter(), 6).unwrap_or_default();
        let json = String::from_utf16_lossy(&unpacked);
        if parse::<IgnoredAny>(&json).is_ok() {
            return Ok(json);
        }
    }
    Err(Error::new(ErrorKind::Damaged, "the Jstris code is damaged or cut off; copy it again"))
}

/// The unpacker has no limit of its own, and a short code can unpack to gigabytes. So this follows
/// the lengths of its phrases first. `None` if the code is damaged before it gets that long.
fn unpacks_to_more_than(limit: usize, digits: &[u16]) -> Option<bool> {
    let mut bits = digits.iter().flat_map(|digit| (0..6).rev().map(move |n| digit >> n & 1));
    let mut read =
        |count: u32| (0..count).try_fold(0, |sum, n| Some(sum | usize::from(bits.next()?) << n));
    // The first three codes mean a new 8-bit character, a new 16-bit one, and the end.
    let (mut lengths, mut last, mut total) = (vec![0; 3], 0, 0);
    while total <= limit {
        let length = match read(lengths.len().ilog2() + 1)? {
            2 => return Some(false),
            code @ 0..=1 => {
                read(8 << code)?;
                lengths.push(1);
                1
            }
            code if code == lengths.len() => last + 1,
            code => *lengths.get(code)?,
        };
        if last > 0 {
            lengths.push(last + 1);
        }
        (last, total) = (length, total + length);
    }
    Some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unpacked_length_is_known_exactly_beforehand() {
        let numbers: String = (0..3000).map(|n| (n * n % 977).to_string()).collect();
        for text in ["", "abababababab", "é→ü→", &"x".repeat(5000), &numbers] {
            let text = &format!("\"{text}\"");
            let code = lz_str::compress_to_encoded_uri_component(text);
            let digit = |byte: u8| DIGITS.iter().position(|&it| it == byte).unwrap() as u16;
            let (digits, length) =
                (code.bytes().map(digit).collect::<Vec<_>>(), text.chars().count());
            assert_eq!(unpacks_to_more_than(length, &digits), Some(false), "{text:.20}");
            assert_eq!(unpacks_to_more_than(length - 1, &digits), Some(true), "{text:.20}");
            assert_eq!(unpack(code.as_bytes()).unwrap(), *text);
        }
    }
}
