//! What earns a lesson's second and third stars.

use crate::engine::{TICKS_PER_SECOND, VISIBLE};
use crate::replay::{Replay, Turn};
use crate::study::log::log;
use crate::text::counted;

pub(crate) const MOST_STARS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Challenge {
    Unaided,
    NoGaps,
    FewestKeys,
    Pieces(u32),
    Seconds(u32),
}

/// How a game was played, as far as the challenges and the tips care.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Performance {
    pub is_helped: bool,
    pub pieces: u32,
    pub ticks: u32,
    /// How many pieces covered an empty cell.
    pub gaps_made: u32,
    /// How many pieces took more keys than they needed.
    pub clumsy_pieces: u32,
}

impl Performance {
    pub fn of(game: &Replay, is_helped: bool) -> Self {
        let mut performance = Self { is_helped, ..Self::default() };
        for entry in log(game) {
            performance.pieces += 1;
            performance.ticks = entry.turn.lock.tick();
            performance.gaps_made += u32::from(covers_a_gap(&entry.turn));
            performance.clumsy_pieces += u32::from(entry.finesse_faults() > 0);
        }
        performance
    }
}

/// Says whether a cell of the piece is left standing over an empty one.
fn covers_a_gap(Turn { before, lock, .. }: &Turn) -> bool {
    let cells = lock.cells();
    cells.chunk_by(|a, b| a.0 == b.0).any(|column| {
        let (x, lowest) = column[column.len() - 1];
        let is_over_a_gap = lowest + 1 < VISIBLE as i32 && before.cell(x, lowest + 1).is_none();
        is_over_a_gap && column.iter().any(|&(_, y)| lock.row_after(y).is_some())
    })
}

impl Challenge {
    pub(super) fn read(words: &str) -> Option<Self> {
        match words.split_once(' ').unwrap_or((words, "")) {
            ("unaided", "") => Some(Self::Unaided),
            ("no-gaps", "") => Some(Self::NoGaps),
            ("fewest-keys", "") => Some(Self::FewestKeys),
            ("pieces", most) => most.parse().ok().map(Self::Pieces),
            ("seconds", most) => most.parse().ok().map(Self::Seconds),
            _ => None,
        }
    }

    pub fn is_met(self, performance: &Performance) -> bool {
        match self {
            Self::Unaided => !performance.is_helped,
            Self::NoGaps => performance.gaps_made == 0,
            Self::FewestKeys => performance.clumsy_pieces == 0,
            Self::Pieces(most) => performance.pieces <= most,
            Self::Seconds(most) => performance.ticks <= most * TICKS_PER_SECOND,
        }
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Unaided => "No hint or undo".to_owned(),
            Self::NoGaps => "Cover no empty cell".to_owned(),
            Self::FewestKeys => "Use the fewest keys".to_owned(),
            Self::Pieces(most) => format!("At most {}", counted(most, "piece")),
            Self::Seconds(most @ 120..) => format!("Within {}", counted(most / 60, "minute")),
            Self::Seconds(most) => format!("Within {}", counted(most, "second")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_challenge_is_met_by_one_game_and_lost_by_another() {
        for (challenge, meets, loses) in [
            (Challenge::NoGaps, "pieces O drop", "pieces S drop"),
            (Challenge::FewestKeys, "pieces O drop", "pieces O left right drop"),
            (Challenge::Pieces(1), "pieces OO drop", "pieces OO drop drop"),
            (Challenge::Seconds(1), "pieces O wait 60 drop", "pieces O wait 61 drop"),
        ] {
            let is_met = |script: &str| {
                let game = format!("rules modern {script}").parse().unwrap();
                challenge.is_met(&Performance::of(&game, false))
            };
            assert_eq!((is_met(meets), is_met(loses)), (true, false), "{challenge:?}");
        }
    }
}
