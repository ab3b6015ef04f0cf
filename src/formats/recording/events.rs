//! Format 2's inputs and waits, mostly a byte each. Frozen: the codes are the format.

use super::stop::{BAD_RECORD, Stop, code_of};
use crate::engine::Action;
use crate::formats::codec::{decode_start, encode};
use crate::replay::{Builder, Input, Stroke};

/// The first eight are format 1's too.
pub(super) const STROKES: [Stroke; 11] = [
    Stroke::press(Action::Left),
    Stroke::press(Action::Right),
    Stroke::press(Action::Down),
    Stroke::press(Action::Ccw),
    Stroke::press(Action::Cw),
    Stroke::press(Action::Flip),
    Stroke::press(Action::Drop),
    Stroke::press(Action::Hold),
    Stroke::repeat(Action::Left),
    Stroke::repeat(Action::Right),
    Stroke::repeat(Action::Down),
];
const CODES: u8 = STROKES.len() as u8;

/// A byte under [`WAIT`] is an input, after fewer ticks than this.
const SPAN: u32 = 22;
/// A number of ticks follows. The next bytes up wait for so many spans.
const WAIT: u8 = 242;
const MOST_SPANS: u32 = 6;
/// A byte follows: how many more times the input before comes, in the same tick.
const AGAIN: u8 = 249;

/// The events that lead from tick `from`, through the inputs, to tick `until`.
pub(super) fn write(from: u32, inputs: &[Input], until: u32, bytes: &mut Vec<u8>) {
    let mut now = from;
    for run in inputs.chunk_by(|a, b| a == b) {
        let mut gap = run[0].tick - now;
        now = run[0].tick;
        if gap / SPAN > MOST_SPANS {
            bytes.extend(encode(&(WAIT, gap)));
            gap = 0;
        } else if gap >= SPAN {
            bytes.push(WAIT + (gap / SPAN) as u8);
            gap %= SPAN;
        }
        let code = code_of(&STROKES, run[0].stroke);
        bytes.push(gap as u8 * CODES + code);
        match run.len() - 1 {
            more @ 0..=2 => bytes.extend(std::iter::repeat_n(code, more)),
            more => bytes.extend([AGAIN, u8::try_from(more).expect("a record has few inputs")]),
        }
    }
    if until > now {
        bytes.extend(encode(&(WAIT, until - now)));
    }
}

/// Events that make no sense add nothing.
pub(super) fn read(bytes: &[u8], record: &mut Builder) -> Result<(), Stop> {
    let before = record.now();
    read_each(bytes, record).inspect_err(|_| record.rewind(before))
}

fn read_each(mut bytes: &[u8], record: &mut Builder) -> Result<(), Stop> {
    let mut last = None;
    while let Some(&byte) = bytes.split_off_first() {
        match byte {
            ..WAIT => {
                let stroke = STROKES[usize::from(byte % CODES)];
                record.wait(u64::from(byte / CODES))?;
                record.act(stroke, 1)?;
                last = Some(stroke);
            }
            WAIT => {
                let (ticks, rest): (u32, _) = decode_start(bytes).ok_or(BAD_RECORD)?;
                record.wait(ticks.into())?;
                bytes = rest;
            }
            AGAIN => {
                let (stroke, &count) = last.zip(bytes.split_off_first()).ok_or(BAD_RECORD)?;
                record.act(stroke, count.into())?;
            }
            _ if byte < AGAIN => record.wait(u64::from(byte - WAIT) * u64::from(SPAN))?,
            _ => return Err(Stop::unknown("event", byte)),
        }
    }
    Ok(())
}
