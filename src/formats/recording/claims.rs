//! Expectations and results on disk. Frozen: the order of fields and the codes are the format.

use serde::{Deserialize, Serialize};

use super::stop::{BAD_RECORD, Stop, code_of, look_up};
use crate::engine::{Clear, EMPTY, HEIGHT, Piece, Status, WIDTH, Winner, is_on_the_board};
use crate::formats::codec::decode_start;
use crate::replay::digest::{letter_or_empty, status_code};
use crate::replay::pattern::is_pattern;
use crate::replay::{Builder, Check, Claim, Comparison, Figure, Flag};

const FIGURES: [Figure; 13] = [
    Figure::Score,
    Figure::Lines,
    Figure::Pieces,
    Figure::Level,
    Figure::Combo,
    Figure::Attack,
    Figure::Dug,
    Figure::Pending,
    Figure::Sent,
    Figure::Risen,
    Figure::Tick,
    Figure::Points,
    Figure::Chain,
];
const COMPARISONS: [Comparison; 6] = [
    Comparison::Equal,
    Comparison::Unequal,
    Comparison::Less,
    Comparison::AtMost,
    Comparison::More,
    Comparison::AtLeast,
];
/// This byte follows an expect that is an `assert`.
pub(super) const ASSERTED: u8 = 1;
const FLAGS: [Flag; 2] = [Flag::BackToBack, Flag::AllClear];
const CLEARS: [Clear; 18] = [
    Clear::None,
    Clear::Single,
    Clear::Double,
    Clear::Triple,
    Clear::Quad,
    Clear::TSpin,
    Clear::TSpinSingle,
    Clear::TSpinDouble,
    Clear::TSpinTriple,
    Clear::MiniTSpin,
    Clear::MiniTSpinSingle,
    Clear::MiniTSpinDouble,
    Clear::Spin,
    Clear::SpinSingle,
    Clear::SpinDouble,
    Clear::SpinTriple,
    Clear::SpinQuad,
    Clear::MiniTSpinTriple,
];
const WINNERS: [Option<Winner>; 4] =
    [None, Some(Winner::One), Some(Winner::Two), Some(Winner::Draw)];
const STATUSES: [Status; 3] = [Status::Playing, Status::Over, Status::Finished];

/// Format 1 has the first five.
#[derive(Serialize, Deserialize)]
pub(super) enum Expect {
    Figure(u8, u64),
    Status(u8),
    Piece(u8),
    Hold(u8),
    Board(Vec<u8>),
    Clear(u8),
    Flag(u8, bool),
    Next(Vec<u8>),
    Cells(Option<[(i8, i8); 4]>),
    Winner(u8),
    Compared(u8, u8, u64),
}

impl Expect {
    /// How many variants there are.
    const SUBJECTS: u8 = 11;

    /// `None` for a digest, which has a record of its own.
    pub fn of(claim: &Claim) -> Option<Self> {
        Some(match claim {
            Claim::Digest(_) => return None,
            Claim::Figure(figure, value) => Self::Figure(code_of(&FIGURES, *figure), *value),
            Claim::Compared(figure, sign, value) => {
                Self::Compared(code_of(&FIGURES, *figure), code_of(&COMPARISONS, *sign), *value)
            }
            Claim::Status(status) => Self::Status(status_code(*status)),
            Claim::Piece(piece) => Self::Piece(letter_or_empty(*piece)),
            Claim::Hold(piece) => Self::Hold(letter_or_empty(*piece)),
            Claim::Board(rows) => Self::Board(rows.as_flattened().to_vec()),
            Claim::Cells(cells) => {
                Self::Cells(cells.as_ref().map(|it| it.map(|(x, y)| (x as i8, y as i8))))
            }
            Claim::Winner(winner) => Self::Winner(code_of(&WINNERS, *winner)),
            Claim::Clear(clear) => Self::Clear(code_of(&CLEARS, *clear)),
            Claim::Flag(flag, is_so) => Self::Flag(code_of(&FLAGS, *flag), *is_so),
            Claim::Next(pieces) => Self::Next(pieces.iter().map(|piece| piece.letter()).collect()),
        })
    }

    /// Returns the bytes that follow it too.
    pub fn read(bytes: &[u8]) -> Result<(Claim, &[u8]), Stop> {
        match bytes.first() {
            Some(&subject) if subject >= Self::SUBJECTS => Err(Stop::unknown("subject", subject)),
            _ => {
                let (expect, rest) = decode_start::<Self>(bytes).ok_or(BAD_RECORD)?;
                Ok((expect.into_claim()?, rest))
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
            Self::Compared(figure, sign, value) => Claim::Compared(
                look_up(&FIGURES, "figure", figure)?,
                look_up(&COMPARISONS, "comparison", sign)?,
                value,
            ),
            Self::Status(status) => Claim::Status(look_up(&STATUSES, "status", status)?),
            Self::Piece(letter) => Claim::Piece(piece(letter)?),
            Self::Hold(letter) => Claim::Hold(piece(letter)?),
            Self::Winner(winner) => Claim::Winner(look_up(&WINNERS, "winner", winner)?),
            Self::Clear(clear) => Claim::Clear(look_up(&CLEARS, "clear", clear)?),
            Self::Flag(flag, is_so) => Claim::Flag(look_up(&FLAGS, "flag", flag)?, is_so),
            Self::Next(letters) if !(1..=5).contains(&letters.len()) => return Err(BAD_RECORD),
            Self::Next(letters) => {
                let pieces: Option<_> = letters.into_iter().map(Piece::from_letter).collect();
                Claim::Next(pieces.ok_or(BAD_RECORD)?)
            }
            Self::Cells(cells) => {
                let cells = cells.map(|it| it.map(|(x, y)| (i32::from(x), i32::from(y))));
                if cells.is_some_and(|it| !(it.is_sorted() && it.into_iter().all(is_on_the_board)))
                {
                    return Err(BAD_RECORD);
                }
                Claim::Cells(cells.map(Box::new))
            }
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

/// Adds an `expect`, unless the game has no such subject.
pub(super) fn expect(claim: Claim, record: &mut Builder) -> Result<&mut Check, Stop> {
    if claim.why_not_for(&record.header.setup).is_some() {
        return Err(BAD_RECORD);
    }
    Ok(record.claim(claim))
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
        record.claim(Claim::Figure(Figure::Score, self.score));
        record.claim(Claim::Figure(Figure::Lines, self.lines));
        record.claim(Claim::Figure(Figure::Pieces, self.pieces));
        record.claim(status);
        Ok(())
    }
}
