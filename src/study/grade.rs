//! The one scale on which moves are graded, whatever the mode.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::assessment::Assessment;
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
/// An obvious move counts for this much in the accuracy, where a hard choice counts for 1.
const OBVIOUS_WEIGHT: f64 = 0.25;
/// A move with next to nothing at stake counts for this much.
const LEAST_WEIGHT: f64 = 0.1;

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

/// The marks of some moves, from which their accuracy follows. Marks of many games can be added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scorecard {
    /// How many moves were judged.
    pub moves: u32,
    marks: f64,
    weights: f64,
}

impl Scorecard {
    /// A move's mark falls from 1 for the best move to 0 for a blunder. In play for attack it falls
    /// steeply at first, since many small losses are what tells players apart.
    pub fn of(verdict: &Assessment) -> Self {
        if !verdict.is_judged {
            return Self::default();
        }
        let share = f64::from(1.0 - (verdict.loss / BLUNDER).min(1.0));
        let mark =
            if verdict.yardstick.counts_lines() { share * share * share * share } else { share };
        let stake = f64::from(verdict.mistakes_at_stake()).min(1.0);
        let weight =
            if verdict.is_obvious { OBVIOUS_WEIGHT } else { (stake * stake).max(LEAST_WEIGHT) };
        Self { moves: 1, marks: weight * mark, weights: weight }
    }

    /// Returns the accuracy from 0 to 100 in tenths, or `None` if no move was judged.
    pub fn accuracy(&self) -> Option<f64> {
        (self.moves > 0).then(|| (1000.0 * self.marks / self.weights).round() / 10.0)
    }
}

impl AddAssign for Scorecard {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.marks += other.marks;
        self.weights += other.weights;
    }
}

impl Sum for Scorecard {
    fn sum<I: Iterator<Item = Self>>(cards: I) -> Self {
        let mut total = Self::default();
        for card in cards {
            total += card;
        }
        total
    }
}
