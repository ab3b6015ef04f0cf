//! All that the coach has to say of a game.

use super::advice::advice;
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
}
