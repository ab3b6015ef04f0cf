//! A game with no framing and one check, which is what a share code holds. Frozen.

use super::read::newer;
use super::stop::{BAD_RECORD, Stop};
use super::{events, opening};
use crate::error::{Error, ErrorKind};
use crate::formats::codec::{decode_start, encode};
use crate::replay::digest::digest;
use crate::replay::{Builder, Claim, Header, Replay};

/// The recording format whose header and events it uses.
const FORMAT: u8 = 2;
/// So that a run of like inputs can be counted in a byte.
const INPUTS_AT_A_TIME: usize = 256;

pub(crate) fn write(replay: &Replay) -> Vec<u8> {
    let header = opening::write(&Header { identity: None, ..replay.header().clone() });
    let (mut bytes, mut now) = (encode(&(header, digest(&replay.last()).to_le_bytes())), 0);
    for inputs in replay.inputs().chunks(INPUTS_AT_A_TIME) {
        let last = inputs[inputs.len() - 1].tick();
        events::write(now, inputs, last, &mut bytes);
        now = last;
    }
    events::write(now, &[], replay.end().tick, &mut bytes);
    bytes
}

pub(crate) fn read(bytes: &[u8]) -> Result<Replay, Error> {
    game(bytes).map_err(|stop| match stop {
        Stop::Unknown(what) => newer(&what),
        Stop::Limit(refusal) => Error::new(ErrorKind::TooLarge, format!("the game is {refusal}")),
        Stop::CutOff | Stop::Damage(_) => Error::new(ErrorKind::Damaged, "it holds no valid game"),
    })
}

fn game(bytes: &[u8]) -> Result<Replay, Stop> {
    let ((header, digest), moves): ((&[u8], [u8; 2]), _) = decode_start(bytes).ok_or(BAD_RECORD)?;
    let mut record = Builder::new(Header { identity: None, ..opening::read(header, FORMAT)? });
    events::read(moves, &mut record)?;
    record.claim(Claim::Digest(u16::from_le_bytes(digest)), None);
    Ok(record.finish())
}
