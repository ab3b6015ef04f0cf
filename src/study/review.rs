//! All that the coach has to say of a game.

use std::collections::HashSet;

use super::advice::{advice, weights};
use super::figures::Figures;
use super::marks::{Mark, marks};
use crate::replay::Replay;

pub(crate) struct Review {
    pub figures: Figures,
    pub marks: Vec<Mark>,
    /// Up to three things that cost the most, a sentence or two each.
    pub advice: Vec<String>,
}

impl Review {
    /// `goes_on` is asked before each piece, and with a no there is no review.
    pub fn of(replay: &Replay, goes_on: &mut dyn FnMut() -> bool) -> Option<Self> {
        let figures = Figures::of(replay);
        let marks = marks(replay, &figures, goes_on)?;
        Some(Self { advice: advice(&figures, &marks), figures, marks })
    }

    /// At most so many marks, in order, and one to a piece.
    pub fn costliest(&self, most: usize) -> Vec<&Mark> {
        let mut weighed: Vec<(f64, &Mark)> =
            weights(&self.figures, &self.marks).into_iter().zip(&self.marks).collect();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut pieces = HashSet::new();
        let marks =
            weighed.into_iter().map(|(_, mark)| mark).filter(|mark| pieces.insert(mark.piece()));
        let mut marks: Vec<&Mark> = marks.take(most).collect();
        marks.sort_by_key(|mark| mark.piece());
        marks
    }
}
