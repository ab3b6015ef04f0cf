//! The magic number, the version, and the length and checksum round each record.

const MAGIC: &[u8; 8] = b"\x89BTAPE\x1a\0";
/// The format that is written. Every earlier one is read.
pub(crate) const VERSION: u8 = 2;
/// The magic number and the version.
pub(super) const PREAMBLE_LEN: usize = MAGIC.len() + 1;

/// A length byte that says the length follows in four more.
const LONG: u8 = 0xff;
const SUM_LEN: usize = 4;
/// More than any record after the header can span.
const LOOK_AHEAD: usize = 2048;

/// One wrong byte is allowed for, so that it is reported as damage and not as a bad script.
pub(crate) fn is_recording(bytes: &[u8]) -> bool {
    match bytes.get(..MAGIC.len()) {
        Some(start) => start.iter().zip(MAGIC).filter(|(a, b)| a != b).count() <= 1,
        None => !bytes.is_empty() && MAGIC.starts_with(bytes),
    }
}

pub(crate) fn is_format_1(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) && bytes.get(MAGIC.len()) == Some(&1)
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

pub(super) fn append(file: &mut Vec<u8>, body: &[u8]) {
    let sum = checksum(file, body);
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

pub(super) enum Framed<'a> {
    Whole { body: &'a [u8], next: usize },
    CutOff,
    Damaged,
}

/// The length that the record here claims, and what follows its length.
fn split_length(here: &[u8]) -> Option<(usize, &[u8])> {
    match here {
        [LONG, a, b, c, d, rest @ ..] => {
            Some((u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest))
        }
        [] | [LONG, ..] => None,
        [len, rest @ ..] => Some((usize::from(*len), rest)),
    }
}

fn sums_up(before: &[u8], rest: &[u8], len: usize) -> bool {
    let sum = rest.get(len..).and_then(|after| after.get(..SUM_LEN));
    sum.is_some_and(|sum| sum == checksum(before, &rest[..len]))
}

/// `max_len` is the longest body that may stand here.
pub(super) fn frame_at(file: &[u8], offset: usize, max_len: usize) -> Framed<'_> {
    let (before, here) = file.split_at(offset);
    let Some((len, rest)) = split_length(here) else { return Framed::CutOff };
    if (1..=max_len).contains(&len) && sums_up(before, rest, len) {
        return Framed::Whole { body: &rest[..len], next: file.len() - rest.len() + len + SUM_LEN };
    }
    let written = &file[..written_len(file).max(offset)];
    let is_torn = match split_length(&written[offset..]) {
        Some((len, rest)) => len <= max_len && rest.len() < len + SUM_LEN && !goes_on(file, offset),
        None => true,
    };
    if is_torn { Framed::CutOff } else { Framed::Damaged }
}

/// After a power cut, some file systems leave zeros where the last writes should be. A few zeros
/// are more likely part of a checksum, unless a sector starts among them.
fn written_len(file: &[u8]) -> usize {
    const SECTOR: usize = 512;
    let len = file.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let is_a_gap = file.len() - len >= SUM_LEN || len.next_multiple_of(SECTOR) < file.len();
    if is_a_gap { len } else { file.len() }
}

/// A damaged length runs past the end of the file just as a torn record does. But then the record
/// is whole at some shorter length, or a whole one comes after it.
fn goes_on(file: &[u8], offset: usize) -> bool {
    let file = &file[..file.len().min(offset + LOOK_AHEAD)];
    let is_whole_at = |start: usize| {
        let (before, here) = file.split_at(start);
        split_length(here).is_some_and(|(len, rest)| len > 0 && sums_up(before, rest, len))
    };
    (1..usize::from(LONG)).any(|len| sums_up(&file[..offset], &file[offset + 1..], len))
        || (offset + 1..file.len()).any(is_whole_at)
}
