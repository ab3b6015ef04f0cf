//! Format version 1 on disk. Frozen: the order of fields, variants and codes is the format.

use serde::{Deserialize, Serialize};

use crate::engine::{Action, EMPTY, HEIGHT, Mode, Piece, Status, WIDTH};
use crate::replay::digest::{letter_or_empty, status_code};
use crate::replay::pattern::is_pattern;
use crate::replay::{Claim, Figure, Origin};

pub(super) const ACTIONS: [Action; 8] = [
    Action::Left,
    Action::Right,
    Action::Down,
    Action::Ccw,
    Action::Cw,
    Action::Flip,
    Action::Drop,
    Action::Hold,
];
pub(super) const MODES: [Mode; 4] = [Mode::Endless, Mode::Marathon, Mode::Sprint, Mode::Ultra];
pub(super) const ORIGINS: [Origin; 6] = [
    Origin::Fresh,
    Origin::Seeded,
    Origin::Scripted,
    Origin::Raced,
    Origin::Continued,
    Origin::TakenOver,
];
const FIGURES: [Figure; 4] = [Figure::Score, Figure::Lines, Figure::Pieces, Figure::Level];
const STATUSES: [Status; 3] = [Status::Playing, Status::Over, Status::Finished];

/// Keeps every record after the header small, whatever a file claims.
pub(super) const MAX_RECORD_BYTES: usize = 1024;
pub(super) const MAX_INPUTS_PER_RECORD: usize = 100;

pub(super) fn code<T: PartialEq>(table: &[T], value: T) -> u8 {
    table.iter().position(|known| *known == value).expect("every value has a code") as u8
}

#[derive(Serialize, Deserialize)]
pub(super) struct Opening<'a> {
    pub rules: &'a str,
    pub mode: u8,
    pub level: u8,
    pub seed: u64,
    pub origin: u8,
    /// Letters.
    pub pieces: &'a [u8],
    /// Letters, ten to a row, top row first.
    pub board: &'a [u8],
}

#[derive(Serialize, Deserialize)]
pub(super) enum Record {
    Play(Stretch),
    Check(Stretch, [u8; 2]),
    Expect(Expect),
    End {
        tick: u32,
        score: u64,
        lines: u64,
        pieces: u64,
        status: u8,
    },
    /// A `Check` with no wait, as after a drop: a byte less on most modern pieces.
    CheckAtOnce(Vec<u64>, [u8; 2]),
}

/// Some actions and then some ticks.
#[derive(Serialize, Deserialize)]
pub(super) struct Stretch {
    /// Each is 8 × the ticks before it + its code: one byte for a gap of up to half a second.
    pub inputs: Vec<u64>,
    pub wait: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Expect {
    Figure(u8, u64),
    Status(u8),
    Piece(u8),
    Hold(u8),
    Board(Vec<u8>),
}

impl Record {
    pub fn for_claim(claim: &Claim, stretch: impl FnOnce() -> Stretch) -> Self {
        Self::Expect(match claim {
            Claim::Digest(digest) => {
                return match stretch() {
                    Stretch { inputs, wait: 0 } => Self::CheckAtOnce(inputs, digest.to_le_bytes()),
                    stretch => Self::Check(stretch, digest.to_le_bytes()),
                };
            }
            Claim::Figure(figure, value) => Expect::Figure(code(&FIGURES, *figure), *value),
            Claim::Status(status) => Expect::Status(status_code(*status)),
            Claim::Piece(piece) => Expect::Piece(letter_or_empty(*piece)),
            Claim::Hold(piece) => Expect::Hold(letter_or_empty(*piece)),
            Claim::Board(rows) => Expect::Board(rows.as_flattened().to_vec()),
        })
    }
}

impl Expect {
    /// `None` if it holds a value that the format does not define.
    pub fn into_claim(self) -> Option<Claim> {
        let piece = |letter: u8| match letter {
            EMPTY => Some(None),
            _ => Piece::from_letter(letter).map(Some),
        };
        Some(match self {
            Self::Figure(figure, value) => Claim::Figure(*FIGURES.get(figure as usize)?, value),
            Self::Status(status) => Claim::Status(*STATUSES.get(status as usize)?),
            Self::Piece(letter) => Claim::Piece(piece(letter)?),
            Self::Hold(letter) => Claim::Hold(piece(letter)?),
            Self::Board(cells) => {
                let (rows, []) = cells.as_chunks::<WIDTH>() else { return None };
                if rows.len() > HEIGHT || !cells.iter().copied().all(is_pattern) {
                    return None;
                }
                Claim::Board(rows.into())
            }
        })
    }
}
