//! A replay code, which is JSON packed by lz-string.

use crate::error::Error;
use crate::formats::imports::{damaged, too_large};

/// This is how `{"c"` packs.
const START: &[u8] = b"N4Ig";
const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
const MAX_UNPACKED: usize = 4 << 20;

/// The text without the spaces and quotation marks round it, if it starts as a code does.
pub(in crate::formats::imports) fn code_in(text: &[u8]) -> Option<&[u8]> {
    let is_wrapping = |byte: &u8| byte.is_ascii_whitespace() || b"\"'`".contains(byte);
    let text = &text[text.iter().take_while(|it| is_wrapping(it)).count()..];
    let code = &text[..text.len() - text.iter().rev().take_while(|it| is_wrapping(it)).count()];
    if code.starts_with(START) { Some(code) } else { None }
}

pub(super) fn unpack(code: &[u8]) -> Result<String, Error> {
    if code.len() > MAX_UNPACKED {
        return Err(too_large("4 MiB for a Jstris code"));
    }
    // A web address turns `+` into a space, and a mail program breaks the lines.
    let digit = |&byte: &u8| DIGITS.iter().position(|&it| it == byte || (it, byte) == (b'+', b' '));
    let mut digits: Vec<u16> = code.iter().filter_map(digit).map(|it| it as u16).collect();
    // The unpacker always reads one digit ahead.
    digits.push(0);
    if unpacks_to_more_than(MAX_UNPACKED, &digits) == Some(true) {
        return Err(too_large("4 MiB for an unpacked Jstris code"));
    }
    let text = lz_str::decompress_internal(digits.into_iter(), 6);
    Ok(String::from_utf16_lossy(&text.ok_or_else(|| damaged("copy the code again"))?))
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
            code => lengths.get(code).copied().unwrap_or(last + 1),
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
        for text in ["a", "abababababab", "{\"c\": \"é→ü→\"}", &"x".repeat(5000), &numbers] {
            let code = lz_str::compress_to_encoded_uri_component(text);
            let digit = |byte: u8| DIGITS.iter().position(|&it| it == byte).unwrap() as u16;
            let (digits, length) =
                (code.bytes().map(digit).collect::<Vec<_>>(), text.chars().count());
            assert_eq!(unpacks_to_more_than(length, &digits), Some(false), "{text:.20}");
            assert_eq!(unpacks_to_more_than(length - 1, &digits), Some(true), "{text:.20}");
            assert_eq!(unpack(code.as_bytes()).unwrap(), text);
        }
    }
}
