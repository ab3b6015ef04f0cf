//! The magic number, the version, and the length and checksum round each record.

use serde::{Deserialize, Serialize};

use crate::replay::model::MAX_FILE_BYTES;

const MAGIC: &[u8; 8] = b"\x89BTAPE\x1a\0";
pub(crate) const VERSION: u8 = 1;
/// The magic number and the version.
pub(super) const PREAMBLE_LEN: usize = MAGIC.len() + 1;

/// A length byte that says the length follows in four more.
const LONG: u8 = 0xff;
const SUM_LEN: usize = 4;

/// One wrong byte is allowed for, so that it is reported as damage and not as a bad script.
pub(crate) fn is_recording(bytes: &[u8]) -> bool {
    match bytes.get(..MAGIC.len()) {
        Some(start) => start.iter().zip(MAGIC).filter(|(a, b)| a != b).count() <= 1,
        None => !bytes.is_empty() && MAGIC.starts_with(bytes),
    }
}

pub(super) fn first_wrong_magic_byte(bytes: &[u8]) -> Option<usize> {
    bytes.iter().zip(MAGIC).position(|(a, b)| a != b)
}

pub(super) fn preamble() -> Vec<u8> {
    [MAGIC.as_slice(), &[VERSION]].concat()
}

/// Takes in the four bytes before the record, which are the last one's checksum, so that a record
/// that is lost, doubled or moved breaks the chain.
fn checksum(before: &[u8], body: &[u8]) -> [u8; SUM_LEN] {
    let mut crc = crc32fast::Hasher::new();
    crc.update(&before[before.len() - SUM_LEN..]);
    crc.update(body);
    crc.finalize().to_le_bytes()
}

pub(super) fn append(file: &mut Vec<u8>, record: &impl Serialize) {
    let body = bincode::serde::encode_to_vec(record, bincode::config::standard())
        .expect("plain data always encodes into memory");
    let sum = checksum(file, &body);
    match u8::try_from(body.len()) {
        Ok(len) if len != LONG => file.push(len),
        _ => {
            file.push(LONG);
            file.extend((body.len() as u32).to_le_bytes());
        }
    }
    file.extend(body);
    file.extend(sum);
}

pub(super) enum Frame<'a> {
    Whole { body: &'a [u8], next: usize },
    CutOff,
    Damaged,
}

pub(super) fn frame_at(file: &[u8], offset: usize) -> Frame<'_> {
    let (before, here) = file.split_at(offset);
    let (len, rest) = match here {
        [LONG, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest),
        [] | [LONG, ..] => return Frame::CutOff,
        [len, rest @ ..] => (usize::from(*len), rest),
    };
    let sums_up = |rest: &[u8], len: usize| {
        let sum = rest.get(len..).and_then(|after| after.get(..SUM_LEN));
        sum.is_some_and(|sum| sum == checksum(before, &rest[..len]))
    };
    if sums_up(rest, len) {
        return Frame::Whole { body: &rest[..len], next: file.len() - rest.len() + len + SUM_LEN };
    }
    // A damaged length also runs past the end, but then a shorter one gives the right checksum.
    let torn = rest.len().saturating_sub(SUM_LEN) < len
        && !(1..usize::from(LONG)).any(|len| sums_up(&here[1..], len));
    // After a power cut, some file systems leave zeros where the last writes should be.
    if torn || here.iter().all(|&byte| byte == 0) { Frame::CutOff } else { Frame::Damaged }
}

/// `None` unless the body is exactly one `T`.
pub(super) fn decode<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Option<T> {
    let config = bincode::config::standard().with_limit::<{ 2 * MAX_FILE_BYTES }>();
    let (record, used) = bincode::serde::borrow_decode_from_slice(body, config).ok()?;
    (used == body.len()).then_some(record)
}
