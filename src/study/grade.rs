//! The one scale on which moves are graded, whatever the mode.

use serde::{Deserialize, Serialize};

use crate::word::words;

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

words!(Grade {
    Best => "best", Good => "good", Inaccuracy => "inaccuracy", Mistake => "mistake",
    Blunder => "blunder",
});

const INACCURACY: f32 = 10.0;
const MISTAKE: f32 = 20.0;
const BLUNDER: f32 = 40.0;
/// A move that has no reason against it is given at most this loss.
pub(super) const WORST_WITHOUT_A_REASON: f32 = MISTAKE - 0.1;

impl Grade {
    pub(super) fn of(loss: f32) -> Self {
        match loss {
            BLUNDER.. => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            INACCURACY.. => Self::Inaccuracy,
            _ if loss > 0.0 => Self::Good,
            _ => Self::Best,
        }
    }
}

/// From a cost of 0 or more, where 1 is the least that makes a mistake, to a loss from 0 to 100 in
/// tenths. It uses only arithmetic that every machine rounds alike.
pub(super) fn loss(cost: f32) -> f32 {
    (1000.0 * cost / (cost + (100.0 - MISTAKE) / MISTAKE)).floor() / 10.0
}

/// The mean of the moves' marks out of 100, where a mistake gets at most half and a blunder none.
pub(super) fn accuracy(losses: impl ExactSizeIterator<Item = f32>) -> Option<f64> {
    let count = Some(losses.len() as f64).filter(|&count| count > 0.0)?;
    let marks: f64 = losses.map(|loss| f64::from(1.0 - (loss / BLUNDER).min(1.0))).sum();
    Some((1000.0 * marks / count).round() / 10.0)
}
