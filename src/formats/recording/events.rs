//! Format 2's events and waits, mostly a byte each. Frozen: the codes are the format.

use super::stop::{BAD_RECORD, Stop, code_of, look_up};
use crate::engine::{Action, Fact, Seat, Verb};
use crate::formats::codec::{decode_start, encode};
use crate::replay::{Builder, Cause, GameEvent, Stroke};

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
/// What follows is the other player's, in a match.
const OTHER_PLAYER: u8 = 250;
/// A number of lines follows.
const INCOMING: u8 = 251;
/// Two bytes follow each of these three, so that a record of facts stays within its size.
const MOVES: u8 = 252;
const SCORES: u8 = 253;
/// A code from [`VERBS`] follows, and then a value.
const OTHER_FACT: u8 = 254;
const VERBS: [Verb; 12] = [
    Verb::Locks,
    Verb::MiniSpins,
    Verb::Spins,
    Verb::BackToBack,
    Verb::Attacks,
    Verb::Sends,
    Verb::Cancels,
    Verb::Raises,
    Verb::Reaches,
    Verb::TopsOut,
    Verb::Finishes,
    Verb::Handover,
];

/// Where the bytes so far have left a reader.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct EventCursor {
    pub tick: u32,
    pub seat: Seat,
}

impl EventCursor {
    /// Adds the bytes that lead through the events, and on to `end`.
    pub fn write(&mut self, events: &[GameEvent], end: Self, bytes: &mut Vec<u8>) {
        for run in events.chunk_by(|a, b| a == b) {
            let GameEvent { tick, seat, cause } = run[0];
            match cause {
                Cause::Key(stroke) => {
                    self.go_to(Self { seat, ..*self }, bytes);
                    write_keys(tick - self.tick, stroke, run.len(), bytes);
                    self.tick = tick;
                }
                Cause::Incoming(lines) => {
                    self.go_to(Self { tick, seat }, bytes);
                    bytes.extend(encode(&(INCOMING, lines)).repeat(run.len()));
                }
                Cause::Fact(fact) => {
                    self.go_to(Self { tick, seat }, bytes);
                    bytes.extend(fact_bytes(fact).repeat(run.len()));
                }
            }
        }
        self.go_to(end, bytes);
    }

    fn go_to(&mut self, end: Self, bytes: &mut Vec<u8>) {
        if end.tick > self.tick {
            bytes.extend(encode(&(WAIT, end.tick - self.tick)));
        }
        if end.seat != self.seat {
            bytes.push(OTHER_PLAYER);
        }
        *self = end;
    }
}

fn fact_bytes(Fact { verb, value }: Fact) -> [u8; 3] {
    let [low, high] = value.to_le_bytes();
    match verb {
        Verb::Moves => [MOVES, low, high],
        Verb::Scores => [SCORES, low, high],
        _ => [OTHER_FACT, code_of(&VERBS, verb), low],
    }
}

fn read_fact(kind: u8, bytes: [u8; 2]) -> Result<Fact, Stop> {
    Ok(match kind {
        MOVES => Fact { verb: Verb::Moves, value: u16::from_le_bytes(bytes) },
        SCORES => Fact { verb: Verb::Scores, value: u16::from_le_bytes(bytes) },
        _ => Fact { verb: look_up(&VERBS, "fact", bytes[0])?, value: bytes[1].into() },
    })
}

/// One stroke so many times, after a gap of so many ticks.
fn write_keys(mut gap: u32, stroke: Stroke, count: usize, bytes: &mut Vec<u8>) {
    if gap / SPAN > MOST_SPANS {
        bytes.extend(encode(&(WAIT, gap)));
        gap = 0;
    } else if gap >= SPAN {
        bytes.push(WAIT + (gap / SPAN) as u8);
        gap %= SPAN;
    }
    let code = code_of(&STROKES, stroke);
    bytes.push(gap as u8 * CODES + code);
    match count - 1 {
        more @ 0..=2 => bytes.extend(std::iter::repeat_n(code, more)),
        more => bytes.extend([AGAIN, u8::try_from(more).expect("a record has few events")]),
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
            OTHER_PLAYER => record.set_seat(record.seat().other())?,
            INCOMING => {
                let (lines, rest) = decode_start(bytes).ok_or(BAD_RECORD)?;
                record.receive(lines)?;
                bytes = rest;
            }
            MOVES..=OTHER_FACT => {
                let (&fact, rest) = bytes.split_first_chunk().ok_or(BAD_RECORD)?;
                record.add(Cause::Fact(read_fact(byte, fact)?))?;
                bytes = rest;
            }
            _ if byte < AGAIN => record.wait(u64::from(byte - WAIT) * u64::from(SPAN))?,
            _ => return Err(Stop::unknown("event", byte)),
        }
    }
    Ok(())
}
