//! Reading a recording, and telling a cut-off one from a damaged one.

use std::sync::Arc;

use super::framing::{Frame, PREAMBLE_LEN, VERSION, decode, first_wrong_magic_byte, frame_at};
use super::records::{ACTIONS, Expect, Header, MAX_RECORD_BYTES, MODES, ORIGINS, Record, Stretch};
use crate::engine::{EMPTY_ROW, MAX_LEVEL, Mode, Piece, Rules, Setup, WIDTH, is_full, is_tile};
use crate::replay::claim::{Claim, Figure};
use crate::replay::error::Place;
use crate::replay::model::{
    Check, Input, MAX_ACTIONS, MAX_FILE_BYTES, Moment, TOO_LATE, TOO_MANY_ACTIONS,
};
use crate::replay::{Error, Replay};
use crate::text::quoted;
use crate::word::Word;

const BAD_SUM: Stop = Stop::Damage("the record that starts there fails its checksum");
const BAD_RECORD: Stop = Stop::Damage("the record that starts there is not a valid one");
const TRAILING: Stop = Stop::Damage("there is more after the end record");

pub(crate) fn read(file: &[u8]) -> Result<Replay, Error> {
    match salvage(file)? {
        (replay, None) => Ok(replay),
        (_, Some(damage)) => Err(damage),
    }
}

/// Reads as far as the file is intact, and returns the damage that stopped it, if any.
pub(crate) fn salvage(file: &[u8]) -> Result<(Replay, Option<Error>), Error> {
    let (replay, offset) = header(file)?;
    let mut reader = Reader { replay, inputs: Vec::new(), offset };
    let damage = match reader.records(file) {
        Ok(()) => None,
        Err(Stop::Damage(cause)) => Some(damage(reader.offset, true, cause)),
        Err(Stop::Limit(message)) => return Err(Error::new(message)),
    };
    Ok((Replay { inputs: Arc::new(reader.inputs), ..reader.replay }, damage))
}

fn damage(offset: usize, salvageable: bool, cause: &str) -> Error {
    Error { place: Place::Byte { offset, salvageable }, message: cause.to_owned() }
}

fn header(file: &[u8]) -> Result<(Replay, usize), Error> {
    let cut_off = || {
        let len = file.len();
        Error::new(format!("the recording is cut off at byte {len}, before its game begins"))
    };
    let ruined = |offset: usize, cause: &str| {
        damage(offset, false, &format!("{cause}; the game starts after it, so none can be saved"))
    };
    if let Some(offset) = first_wrong_magic_byte(file) {
        return Err(ruined(offset, "the magic number is wrong"));
    }
    match *file.get(PREAMBLE_LEN - 1).ok_or_else(cut_off)? {
        VERSION => {}
        0 => return Err(ruined(PREAMBLE_LEN - 1, "there is no format version 0")),
        newer => {
            return Err(Error::new(format!(
                "format version {newer} is newer than this blocktape, which reads version {VERSION}; \
                 upgrade it, unless the file is damaged at byte 8"
            )));
        }
    }
    let (body, next) = match frame_at(file, PREAMBLE_LEN, MAX_FILE_BYTES) {
        Frame::Whole { body, next } => (body, next),
        Frame::CutOff => return Err(cut_off()),
        Frame::Damaged => return Err(ruined(PREAMBLE_LEN, "the header fails its checksum")),
    };
    let invalid = || ruined(PREAMBLE_LEN, "the header is not a valid one");
    let header: Header = decode(body).ok_or_else(invalid)?;
    let Some(rules) = Rules::from_word(header.rules) else {
        let id = quoted(header.rules);
        return Err(Error::new(format!("unknown rules {id}; a newer blocktape may know them")));
    };
    Ok((start(rules, &header).ok_or_else(invalid)?, next))
}

fn start(rules: Rules, header: &Header) -> Option<Replay> {
    let (mode, level) = (*MODES.get(usize::from(header.mode))?, u32::from(header.level));
    let (rows, []) = header.board.as_chunks::<WIDTH>() else { return None };
    let valid = (1..=MAX_LEVEL).contains(&level)
        && (rules == Rules::Modern || (mode, level) == (Mode::Endless, 1))
        && rows.len() <= rules.board_rows()
        && rows.iter().all(|row| !is_full(row) && row.iter().copied().all(is_tile));
    let board =
        valid.then_some(rows)?.iter().copied().skip_while(|row| *row == EMPTY_ROW).collect();
    let pieces = header.pieces.iter().copied().map(Piece::from_letter).collect::<Option<_>>()?;
    let setup = Setup { rules, mode, level, seed: header.seed, pieces, board };
    Some(Replay::new(setup, *ORIGINS.get(usize::from(header.origin))?))
}

/// Why reading stopped early.
enum Stop {
    Damage(&'static str),
    Limit(String),
}

struct Reader {
    replay: Replay,
    inputs: Vec<Input>,
    /// Where the next record starts.
    offset: usize,
}

impl Reader {
    fn records(&mut self, file: &[u8]) -> Result<(), Stop> {
        loop {
            let (body, next) = match frame_at(file, self.offset, MAX_RECORD_BYTES) {
                Frame::Whole { body, next } => (body, next),
                Frame::Damaged => return Err(BAD_SUM),
                Frame::CutOff => {
                    self.replay.cut_at = Some(self.offset);
                    return Ok(());
                }
            };
            let record = decode(body);
            let ended = matches!(record, Some(Record::End { .. }));
            self.add(record.ok_or(BAD_RECORD)?)?;
            self.offset = next;
            if ended {
                return if next == file.len() { Ok(()) } else { Err(TRAILING) };
            }
        }
    }

    /// A record that makes no sense here adds nothing.
    fn add(&mut self, record: Record) -> Result<(), Stop> {
        match record {
            Record::Play(stretch) => self.play(&stretch)?,
            Record::Check(stretch, digest) => {
                self.play(&stretch)?;
                self.claim(Claim::Digest(u16::from_le_bytes(digest)));
            }
            Record::CheckAtOnce(inputs, digest) => {
                self.add(Record::Check(Stretch { inputs, wait: 0 }, digest))?;
            }
            Record::Expect(expect) => self.claim(expect.into_claim().ok_or(BAD_RECORD)?),
            Record::End { tick, .. } if tick != self.replay.end => return Err(BAD_RECORD),
            Record::End { score, lines, pieces, status, .. } => {
                let status = Expect::Status(status).into_claim().ok_or(BAD_RECORD)?;
                self.claim(Claim::Figure(Figure::Score, score));
                self.claim(Claim::Figure(Figure::Lines, lines));
                self.claim(Claim::Figure(Figure::Pieces, pieces));
                self.claim(status);
            }
        }
        Ok(())
    }

    fn claim(&mut self, claim: Claim) {
        let at = Moment { tick: self.replay.end, inputs: self.inputs.len() as u32 };
        self.replay.checks.push(Check { at, claim, line: None });
    }

    fn play(&mut self, stretch: &Stretch) -> Result<(), Stop> {
        let action = |packed: u64| ACTIONS[(packed % 8) as usize];
        if !stretch.inputs.iter().all(|&packed| self.replay.setup.rules.allows(action(packed))) {
            return Err(BAD_RECORD);
        }
        if self.inputs.len() + stretch.inputs.len() > MAX_ACTIONS {
            return Err(Stop::Limit(format!("the recording is {TOO_MANY_ACTIONS}")));
        }
        for &packed in &stretch.inputs {
            self.wait(packed / 8)?;
            self.inputs.push(Input { tick: self.replay.end, action: action(packed) });
        }
        self.wait(stretch.wait.into())
    }

    fn wait(&mut self, ticks: u64) -> Result<(), Stop> {
        self.replay.end = u32::try_from(u64::from(self.replay.end) + ticks)
            .map_err(|_| Stop::Limit(format!("the recording runs {TOO_LATE}")))?;
        Ok(())
    }
}
