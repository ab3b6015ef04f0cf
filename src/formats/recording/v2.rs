//! The records of format 2. Frozen: a kind never changes its meaning.

use super::claims::{self, End, Expect};
use super::events;
use super::stop::{BAD_RECORD, Stop};
use crate::formats::codec::decode_start;
use crate::replay::{Builder, Claim};

pub(super) const PLAY: u8 = 0;
pub(super) const CHECK: u8 = 1;
pub(super) const EXPECT: u8 = 2;
pub(super) const END: u8 = 3;
/// A record, or a part of the header, from this kind up changes nothing in the game, so a reader
/// that does not know it goes on without it.
pub(super) const FIRST_OPTIONAL: u8 = 128;
pub(super) const REPEATS: u8 = 128;

/// Says whether it was the end record. One that makes no sense adds nothing.
pub(super) fn add(body: &[u8], record: &mut Builder) -> Result<bool, Stop> {
    let (&kind, rest) = body.split_first().ok_or(BAD_RECORD)?;
    match kind {
        PLAY => events::read(rest, record)?,
        CHECK => {
            let (digest, events) = rest.split_first_chunk().ok_or(BAD_RECORD)?;
            events::read(events, record)?;
            record.claim(Claim::Digest(u16::from_le_bytes(*digest)));
        }
        EXPECT => {
            let (claim, rest) = Expect::read(rest)?;
            claims::expect(claim, record)?.is_asserted = rest.first() == Some(&claims::ASSERTED);
        }
        END => decode_start::<End>(rest).ok_or(BAD_RECORD)?.0.add_to(record)?,
        REPEATS => record.header.knows_repeats = decode_start(rest).ok_or(BAD_RECORD)?.0,
        _ if kind >= FIRST_OPTIONAL => {}
        _ => return Err(Stop::unknown("record", kind)),
    }
    Ok(kind == END)
}
