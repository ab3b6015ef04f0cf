//! A game with no framing and one check a player, which is what a share code holds. Frozen.

use super::events::EventCursor;
use super::read::newer;
use super::stop::{BAD_RECORD, Stop};
use super::{events, opening};
use crate::engine::Seat;
use crate::error::{Error, ErrorKind};
use crate::formats::codec::{decode_start, encode};
use crate::replay::digest::digest;
use crate::replay::{Builder, Claim, GameEvent, Header, Replay};

/// The recording format whose header and events it uses.
const FORMAT: u8 = 2;
/// So that a run of like events can be counted in a byte.
const EVENTS_AT_A_TIME: usize = 256;

pub(crate) fn write(replay: &Replay) -> Vec<u8> {
    let mut player = replay.player();
    player.go_to(replay.end());
    write_with(replay, |seat| digest(player.game_of(seat)))
}

/// For a reader that drops the checks. It saves playing the game through.
pub(crate) fn write_unchecked(replay: &Replay) -> Vec<u8> {
    write_with(replay, |_| 0)
}

fn write_with(replay: &Replay, digest_of: impl Fn(Seat) -> u16) -> Vec<u8> {
    let mut bytes = encode(&opening::write(&Header {
        identity: None,
        is_a_known_failure: false,
        ..replay.header().clone()
    }));
    let mut cursor = EventCursor::default();
    for &seat in replay.setup().seats() {
        bytes.extend(digest_of(seat).to_le_bytes());
    }
    for events in replay.events().chunks(EVENTS_AT_A_TIME) {
        let GameEvent { tick, seat, .. } = events[events.len() - 1];
        cursor.write(events, EventCursor { tick, seat }, &mut bytes);
    }
    cursor.write(&[], EventCursor { tick: replay.end().tick, ..cursor }, &mut bytes);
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
    let (header, rest) = decode_start(bytes).ok_or(BAD_RECORD)?;
    let mut record = Builder::new(Header { identity: None, ..opening::read(header, FORMAT)? });
    let seats = record.header.setup.seats();
    let (digests, moves) = rest.split_at_checked(2 * seats.len()).ok_or(BAD_RECORD)?;
    events::read(moves, &mut record)?;
    for (&seat, &digest) in seats.iter().zip(digests.as_chunks().0) {
        record.set_seat(seat)?;
        record.claim(Claim::Digest(u16::from_le_bytes(digest)));
    }
    Ok(record.finish())
}
