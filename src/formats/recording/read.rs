//! Reading a recording, and telling a cut-off one from a damaged or a newer one.

use super::framing::{
    Framed, PREAMBLE_LEN, VERSION, first_wrong_magic_byte, frame_at, is_format_1,
};
use super::stop::{BAD_RECORD, Stop};
use super::{opening, v1, v2};
use crate::error::{Error, ErrorKind, Place};
use crate::formats::limit::MAX_FILE_BYTES;
use crate::replay::{Builder, Header, Replay};

/// Keeps every record after the header small, whatever a file claims.
const MAX_RECORD_BYTES: usize = 1024;

pub(crate) fn read(file: &[u8]) -> Result<Replay, Error> {
    match salvage(file)? {
        (replay, None) => Ok(replay),
        (_, Some(damage)) => Err(damage),
    }
}

/// Reads as far as the file is intact, and returns the damage that stopped it, if any.
pub(crate) fn salvage(file: &[u8]) -> Result<(Replay, Option<Error>), Error> {
    let (header, mut offset) = header(file)?;
    let mut record = Builder::new(header);
    match records(file, &mut offset, &mut record) {
        Ok(()) => Ok((record.finish(), None)),
        Err(Stop::CutOff) => Ok((record.cut_off(offset), None)),
        Err(Stop::Damage(cause)) => Ok((record.finish(), Some(damage(offset, true, cause)))),
        Err(Stop::Unknown(what)) => Err(newer(&what)),
        Err(Stop::Limit(refusal)) => {
            Err(Error::new(ErrorKind::TooLarge, format!("the recording is {refusal}")))
        }
    }
}

fn damage(offset: usize, salvageable: bool, cause: &str) -> Error {
    Error::new(ErrorKind::Damaged, cause).at(Place::Byte { offset, salvageable })
}

pub(super) fn newer(what: &str) -> Error {
    Error::new(ErrorKind::Newer, format!("unknown {what}; a newer blocktape may know it"))
}

/// Returns the header and the offset of the next record.
fn header(file: &[u8]) -> Result<(Header, usize), Error> {
    let cut_off = || {
        let len = file.len();
        let message = format!("the recording is cut off at byte {len}, before its game begins");
        Error::new(ErrorKind::Empty, message)
    };
    let ruined = |offset: usize, cause: &str| {
        damage(offset, false, &format!("{cause}; the game starts after it, so none can be saved"))
    };
    if let Some(offset) = first_wrong_magic_byte(file) {
        return Err(ruined(offset, "the magic number is wrong"));
    }
    let version = *file.get(PREAMBLE_LEN - 1).ok_or_else(cut_off)?;
    if version == 0 {
        return Err(ruined(PREAMBLE_LEN - 1, "there is no format version 0"));
    } else if version > VERSION {
        let message = format!(
            "format version {version} is newer than this blocktape, which reads up to {VERSION}; \
             upgrade it, unless the file is damaged at byte 8"
        );
        return Err(Error::new(ErrorKind::Newer, message));
    }
    match frame_at(file, PREAMBLE_LEN, MAX_FILE_BYTES) {
        Framed::CutOff => Err(cut_off()),
        Framed::Damaged => Err(ruined(PREAMBLE_LEN, "the header fails its checksum")),
        Framed::Whole { body, next } => match opening::read(body, version) {
            Ok(header) => Ok((header, next)),
            Err(Stop::Unknown(what)) => Err(newer(&what)),
            Err(_) => Err(ruined(PREAMBLE_LEN, "the header is not a valid one")),
        },
    }
}

/// Leaves `offset` at the first record that was not taken.
fn records(file: &[u8], offset: &mut usize, record: &mut Builder) -> Result<(), Stop> {
    let is_format_1 = is_format_1(file);
    loop {
        let (body, next) = match frame_at(file, *offset, MAX_RECORD_BYTES) {
            Framed::Whole { body, next } => (body, next),
            Framed::CutOff => return Err(Stop::CutOff),
            Framed::Damaged
                if matches!(frame_at(file, *offset, MAX_FILE_BYTES), Framed::Whole { .. }) =>
            {
                return Err(Stop::Damage("the record that starts there is over 1,024 bytes"));
            }
            Framed::Damaged => {
                return Err(Stop::Damage("the record that starts there fails its checksum"));
            }
        };
        let has_ended =
            match if is_format_1 { v1::add(body, record) } else { v2::add(body, record) } {
                // Nothing is ever added to format 1.
                Err(Stop::Unknown(_)) if is_format_1 => return Err(BAD_RECORD),
                added => added?,
            };
        *offset = next;
        if has_ended && next < file.len() {
            return Err(Stop::Damage("there is more after the end record"));
        } else if has_ended {
            return Ok(());
        }
    }
}
