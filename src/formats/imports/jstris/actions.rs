//! The stream of bits that lists what happened in a game.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE_64;

use crate::engine::{TICKS_PER_SECOND, WIDTH};
use crate::error::Error;
use crate::formats::imports::{damaged, not_understood, too_large};

const END_MARK: u32 = 4095;
/// Times are given in milliseconds, modulo this.
const CLOCK_PERIOD: u64 = 4094;
const MAX_BASE_64: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Record {
    milliseconds: u64,
    pub act: Act,
}

/// A direction is -1 for left and 1 for right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Act {
    Step(i32),
    Repeat(i32),
    Slide(i32),
    /// It counts quarters clockwise.
    Turn(u8),
    Drop,
    ToggleSoftDrop,
    Fall,
    Hold,
    Garbage {
        rows: u8,
        hole: u8,
    },
}

impl Record {
    pub fn tick(&self) -> u64 {
        (self.milliseconds * u64::from(TICKS_PER_SECOND) + 500) / 1000
    }
}

pub(super) fn read(base_64: &str) -> Result<Vec<Record>, Error> {
    if base_64.len() > MAX_BASE_64 {
        return Err(too_large("4 MiB of Jstris actions"));
    }
    let bytes = BASE_64.decode(base_64).map_err(damaged)?;
    let mut bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |n| byte >> n & 1));
    let mut read =
        |count: u32| (0..count).try_fold(0, |sum, _| Some(sum << 1 | u32::from(bits.next()?)));
    let (mut records, mut last_time, mut passed) = (Vec::new(), 0, 0);
    while let (Some(time @ ..END_MARK), Some(code)) = (read(12), read(4)) {
        if std::mem::replace(&mut last_time, time) > time {
            passed += CLOCK_PERIOD;
        }
        let mut payload =
            |count: u32| read(count).ok_or_else(|| damaged("its last action is not whole"));
        let direction = |bit: u32| 2 * (bit & 1) as i32 - 1;
        let act = match code {
            0 | 1 => Act::Step(direction(code)),
            2 | 3 => Act::Slide(direction(code)),
            4..=6 => Act::Turn([3, 1, 2][code as usize - 4]),
            7 => Act::Drop,
            8 => Act::ToggleSoftDrop,
            9 => Act::Fall,
            10 => Act::Hold,
            11 => match (payload(5)? as u8, payload(4)? as u8) {
                (rows, hole) if usize::from(hole) < WIDTH => Act::Garbage { rows, hole },
                _ => return Err(damaged("a row of garbage has its hole off the board")),
            },
            12 => return Err(not_understood("Jstris's solid garbage")),
            // This only draws the bar of incoming lines.
            13 => {
                payload(5)?;
                continue;
            }
            14 => Act::Repeat(direction(payload(1)?)),
            _ => {
                idle_is_the_only_aux(payload(4)?)?;
                passed += u64::from(payload(16)?);
                continue;
            }
        };
        records.push(Record { milliseconds: passed + u64::from(time), act });
    }
    Ok(records)
}

fn idle_is_the_only_aux(kind: u32) -> Result<(), Error> {
    let others =
        ["other piece sets", "placed pieces", "other randomisers", "board edits", "wide garbage"];
    match kind.checked_sub(1).map(|kind| others.get(kind as usize)) {
        None => Ok(()),
        Some(name) => {
            Err(not_understood(format_args!("Jstris's {}", name.unwrap_or(&"newer actions"))))
        }
    }
}

/// The hole of each row that the first records raise, and the records after those.
pub(super) fn garbage_at_the_start(mut records: &[Record]) -> (Vec<u8>, &[Record]) {
    let mut holes = Vec::new();
    while let [Record { act: Act::Garbage { rows, hole }, .. }, rest @ ..] = records {
        holes.extend(std::iter::repeat_n(*hole, (*rows).into()));
        records = rest;
    }
    (holes, records)
}
