//! The records of format 1. Frozen: the order of fields and variants is the format.

use serde::Deserialize;

use super::claims::{self, End, Expect};
use super::events::STROKES;
use super::stop::{BAD_RECORD, Stop};
use crate::formats::codec::decode;
use crate::replay::{Builder, Claim};

#[derive(Deserialize)]
enum Record {
    /// Some inputs and then some ticks. An input is 8 × the ticks before it + its code.
    Play(Vec<u64>, u32),
    Check(Vec<u64>, u32, [u8; 2]),
    Expect(Expect),
    End(End),
    CheckAtOnce(Vec<u64>, [u8; 2]),
}

/// Says whether it was the end record. One that makes no sense adds nothing.
pub(super) fn add(body: &[u8], record: &mut Builder) -> Result<bool, Stop> {
    let (inputs, wait, digest) = match decode(body).ok_or(BAD_RECORD)? {
        Record::Play(inputs, wait) => (inputs, wait, None),
        Record::Check(inputs, wait, digest) => (inputs, wait, Some(digest)),
        Record::CheckAtOnce(inputs, digest) => (inputs, 0, Some(digest)),
        Record::End(end) => return end.add_to(record).map(|()| true),
        Record::Expect(expect) => {
            claims::expect(expect.into_claim()?, record)?;
            return Ok(false);
        }
    };
    let before = record.now();
    play(&inputs, wait, record).inspect_err(|_| record.rewind(before))?;
    if let Some(digest) = digest {
        record.claim(Claim::Digest(u16::from_le_bytes(digest)));
    }
    Ok(false)
}

fn play(inputs: &[u64], wait: u32, record: &mut Builder) -> Result<(), Stop> {
    for &packed in inputs {
        record.wait(packed / 8)?;
        record.act(STROKES[(packed % 8) as usize], 1)?;
    }
    Ok(record.wait(wait.into())?)
}
