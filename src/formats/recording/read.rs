//! Reading a recording, and telling a cut-off one from a damaged one.

use super::framing::{Framed, PREAMBLE_LEN, VERSION, decode, first_wrong_magic_byte, frame_at};
use super::records::{ACTIONS, Expect, MAX_RECORD_BYTES, MODES, ORIGINS, Opening, Record, Stretch};
use crate::engine::{Mode, Piece, Rules, Setup, WIDTH};
use crate::error::{Error, ErrorKind, Place};
use crate::formats::limit::MAX_FILE_BYTES;
use crate::replay::{Builder, Claim, Figure, Header, Refusal, Replay};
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
    let (header, offset) = header(file)?;
    let mut reader = Reader { record: Builder::new(header), offset };
    match reader.records(file) {
        Ok(()) => Ok((reader.record.finish(), None)),
        Err(Stop::CutOff) => Ok((reader.record.cut_off(reader.offset), None)),
        Err(Stop::Damage(cause)) => {
            Ok((reader.record.finish(), Some(damage(reader.offset, true, cause))))
        }
        Err(Stop::Limit(refusal)) => {
            Err(Error::new(ErrorKind::TooLarge, format!("the recording is {refusal}")))
        }
    }
}

fn damage(offset: usize, salvageable: bool, cause: &str) -> Error {
    Error::new(ErrorKind::Damaged, cause).at(Place::Byte { offset, salvageable })
}

fn header(file: &[u8]) -> Result<(Header, usize), Error> {
    let cut_off = || {
        let len = file.len();
        Error::new(
            ErrorKind::Empty,
            format!("the recording is cut off at byte {len}, before its game begins"),
        )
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
            return Err(Error::new(
                ErrorKind::Newer,
                format!(
                    "format version {newer} is newer than this blocktape, which reads version {VERSION}; \
                 upgrade it, unless the file is damaged at byte 8"
                ),
            ));
        }
    }
    let (body, next) = match frame_at(file, PREAMBLE_LEN, MAX_FILE_BYTES) {
        Framed::Whole { body, next } => (body, next),
        Framed::CutOff => return Err(cut_off()),
        Framed::Damaged => return Err(ruined(PREAMBLE_LEN, "the header fails its checksum")),
    };
    let invalid = || ruined(PREAMBLE_LEN, "the header is not a valid one");
    let header: Opening = decode(body).ok_or_else(invalid)?;
    let Some(rules) = Rules::from_word(header.rules) else {
        let id = quoted(header.rules);
        return Err(Error::new(
            ErrorKind::Newer,
            format!("unknown rules {id}; a newer blocktape may know them"),
        ));
    };
    Ok((start(rules, &header).ok_or_else(invalid)?, next))
}

fn start(rules: Rules, header: &Opening) -> Option<Header> {
    let (mode, level) = (*MODES.get(usize::from(header.mode))?, u32::from(header.level));
    let (rows, []) = header.board.as_chunks::<WIDTH>() else { return None };
    let pieces: Vec<_> =
        header.pieces.iter().copied().map(Piece::from_letter).collect::<Option<_>>()?;
    let mut setup = Setup::new(rules).with_seed(header.seed).with_pieces(&pieces);
    if (mode, level) != (Mode::Endless, 1) {
        setup = setup.with_mode(mode).ok()?.with_level(level).ok()?;
    }
    Some(Header::new(setup.with_rows(rows).ok()?, *ORIGINS.get(usize::from(header.origin))?))
}

/// Why reading stopped early.
enum Stop {
    CutOff,
    Damage(&'static str),
    Limit(Refusal),
}

struct Reader {
    record: Builder,
    /// Where the next record starts.
    offset: usize,
}

impl Reader {
    fn records(&mut self, file: &[u8]) -> Result<(), Stop> {
        loop {
            let (body, next) = match frame_at(file, self.offset, MAX_RECORD_BYTES) {
                Framed::Whole { body, next } => (body, next),
                Framed::Damaged => return Err(BAD_SUM),
                Framed::CutOff => return Err(Stop::CutOff),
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
            Record::End { tick, .. } if tick != self.record.now().tick => return Err(BAD_RECORD),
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
        self.record.claim(claim, None);
    }

    fn play(&mut self, stretch: &Stretch) -> Result<(), Stop> {
        let action = |packed: u64| ACTIONS[(packed % 8) as usize];
        let rules = self.record.header.setup.rules();
        if !stretch.inputs.iter().all(|&packed| rules.allows(action(packed))) {
            return Err(BAD_RECORD);
        }
        for &packed in &stretch.inputs {
            self.record.wait(packed / 8).map_err(Stop::Limit)?;
            self.record.act(action(packed), 1).map_err(Stop::Limit)?;
        }
        self.record.wait(stretch.wait.into()).map_err(Stop::Limit)
    }
}
