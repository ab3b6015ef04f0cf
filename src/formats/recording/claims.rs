//! Expectations and results on disk. Frozen: the order of fields and the codes are the format.

use serde::{Deserialize, Serialize};

use super::stop::{BAD_RECORD, Stop, code_of, look_up};
use crate::engine::{EMPTY, HEIGHT, Piece, Status, WIDTH};
use crate::replay::digest::{letter_or_empty, status_code};
use crate::replay::pattern::is_pattern;
use crate::replay::{Builder, Claim, Figure};

const FIGURES: [Figure; 4] = [Figure::Score, Figure::Lines, Figure::Pieces, Figure::Level];
const STATUSES: [Status; 3] = [Status::Playing, Status::Over, Status::Finished];

/// Format 1 has the first five.
#[derive(Serialize, Deserialize)]
pub(super) enum Expect {
    Figure(u8, u64),
    Status(u8),
    Piece(u8),
    Hold(u8),
    Board(Vec<u8>),
}

impl Expect {
    /// How many variants there are.
    pub const SUBJECTS: u8 = 5;

    /// `None` for a digest, which has a record of its own.
    pub fn of(claim: &Claim) -> Option<Self> {
        Some(match claim {
            Claim::Digest(_) => return None,
            Claim::Figure(figure, value) => Self::Figure(code_of(&FIGURES, *figure), *value),
            Claim::Status(status) => Self::Status(status_code(*status)),
            Claim::Piece(piece) => Self::Piece(letter_or_empty(*piece)),
            Claim::Hold(piece) => Self::Hold(letter_or_empty(*piece)),
            Claim::Board(rows) => Self::Board(rows.as_flattened().to_vec()),
        })
    }

    pub fn read(bytes: &[u8]) -> Result<Claim, Stop> {
        match bytes.first() {
            Some(&subject) if subject >= Self::SUBJECTS => Err(Stop::unknown("subject", subject)),
            _ => {
                crate::formats::codec::decode_start::<Self>(bytes).ok_or(BAD_RECORD)?.0.into_claim()
            }
        }
    }

    pub fn into_claim(self) -> Result<Claim, Stop> {
        let piece = |letter: u8| match letter {
            EMPTY => Ok(None),
            _ => Piece::from_letter(letter).map(Some).ok_or(BAD_RECORD),
        };
        Ok(match self {
            Self::Figure(figure, value) => {
                Claim::Figure(look_up(&FIGURES, "figure", figure)?, value)
            }
            Self::Status(status) => Claim::Status(look_up(&STATUSES, "status", status)?),
            Self::Piece(letter) => Claim::Piece(piece(letter)?),
            Self::Hold(letter) => Claim::Hold(piece(letter)?),
            Self::Board(cells) => {
                let (rows, []) = cells.as_chunks::<WIDTH>() else { return Err(BAD_RECORD) };
                if rows.len() > HEIGHT || !cells.iter().copied().all(is_pattern) {
                    return Err(BAD_RECORD);
                }
                Claim::Board(rows.into())
            }
        })
    }
}

/// What the last record holds, in both formats.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct End {
    tick: u32,
    score: u64,
    lines: u64,
    pieces: u64,
    status: u8,
}

impl End {
    /// `result` has the subjects of [`Claim::result`], in any order.
    pub fn of<'a>(tick: u32, result: impl IntoIterator<Item = &'a Claim>) -> Self {
        let mut end = Self { tick, ..Self::default() };
        for claim in result {
            match *claim {
                Claim::Figure(Figure::Score, value) => end.score = value,
                Claim::Figure(Figure::Lines, value) => end.lines = value,
                Claim::Figure(Figure::Pieces, value) => end.pieces = value,
                Claim::Status(value) => end.status = status_code(value),
                _ => {}
            }
        }
        end
    }

    pub fn add_to(self, record: &mut Builder) -> Result<(), Stop> {
        if self.tick != record.now().tick {
            return Err(BAD_RECORD);
        }
        let status = Expect::Status(self.status).into_claim()?;
        record.claim(Claim::Figure(Figure::Score, self.score), None);
        record.claim(Claim::Figure(Figure::Lines, self.lines), None);
        record.claim(Claim::Figure(Figure::Pieces, self.pieces), None);
        record.claim(status, None);
        Ok(())
    }
}
