//! Share codes: a whole game as one line of text. Frozen; docs/recordings.md has the layout.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE_64;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::recording::bare;
use crate::error::{Error, ErrorKind};
use crate::replay::Replay;
use crate::text::decode;

const PREFIX: &[u8] = b"blocktape:";
const VERSION: u8 = 1;
const MAX_UNPACKED_BYTES: usize = 1 << 20;
const BEST_COMPRESSION: u8 = 10;
/// What a message puts round a code.
const SURROUNDINGS: &[u8] = b"\"'`<>()[].,!";
/// How far into a file its prefix is looked for.
const LOOK_AHEAD: usize = 256;

pub(crate) fn is_code(file: &[u8]) -> bool {
    digits(&file[..file.len().min(LOOK_AHEAD)]).is_some()
}

/// What follows the prefix, without the gaps that wrapping leaves.
fn digits(file: &[u8]) -> Option<Vec<u8>> {
    let text = decode(file).0;
    let is_around = |byte: &u8| byte.is_ascii_whitespace() || SURROUNDINGS.contains(byte);
    let start = text.iter().position(|byte| !is_around(byte))?;
    let end = text.iter().rposition(|byte| !is_around(byte))?;
    let (prefix, rest) = text[start..=end].split_at_checked(PREFIX.len())?;
    if !prefix.eq_ignore_ascii_case(PREFIX) {
        return None;
    }
    Some(rest.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect())
}

fn too_large() -> Error {
    Error::new(ErrorKind::TooLarge, "the game is over a share code's limit of 1 MiB unpacked")
}

pub(crate) fn write(replay: &Replay) -> Result<String, Error> {
    let game = bare::write(replay);
    if game.len() > MAX_UNPACKED_BYTES {
        return Err(too_large());
    }
    let mut bytes = vec![VERSION];
    bytes.extend(miniz_oxide::deflate::compress_to_vec(&game, BEST_COMPRESSION));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(format!("{}{}", PREFIX.escape_ascii(), BASE_64.encode(bytes)))
}

pub(crate) fn read(file: &[u8]) -> Result<Replay, Error> {
    let damaged =
        || Error::new(ErrorKind::Damaged, "the code is damaged or cut off; copy it again");
    let bytes = digits(file).and_then(|digits| BASE_64.decode(digits).ok()).ok_or_else(damaged)?;
    let (body, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if crc32fast::hash(body).to_le_bytes() != *sum {
        return Err(damaged());
    }
    match body {
        [VERSION, packed @ ..] => match decompress_to_vec_with_limit(packed, MAX_UNPACKED_BYTES) {
            Ok(game) => bare::read(&game),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_large()),
            Err(_) => Err(damaged()),
        },
        [version @ 1..=u8::MAX, ..] => {
            let message =
                format!("code version {version} is newer than this blocktape; upgrade it");
            Err(Error::new(ErrorKind::Newer, message))
        }
        _ => Err(damaged()),
    }
}
