//! The coach's word on one piece: a card, and outlines on the field.

use crate::engine::Lock;
use crate::render::scene::{Line, Tone};
use crate::search::Placement;
use crate::study::Flaw;

pub(super) const CARD_LINES: usize = 4;
/// What went wrong gets this many lines, which leaves room for a heading and the advice.
const MOST_LINES: usize = CARD_LINES - 2;

#[derive(Clone, Default)]
pub(super) struct Remark {
    pub lines: Vec<Line>,
    pub outlines: Vec<((i32, i32), Tone)>,
}

pub(super) fn tone_of(flaw: &Flaw) -> Tone {
    match flaw {
        Flaw::Mistake(_) => Tone::Bad,
        Flaw::Finesse { .. } => Tone::Selected,
        Flaw::Hesitation { .. } => Tone::Faint,
    }
}

pub(super) fn outline(placement: Placement, tone: Tone) -> Vec<((i32, i32), Tone)> {
    placement.cells().map(|cell| (cell, tone)).into()
}

impl Remark {
    /// For the board as it was before the move.
    pub fn on(flaw: &Flaw, lock: &Lock) -> Self {
        let mut outlines = Vec::from(lock.cells().map(|cell| (cell, tone_of(flaw))));
        if let Flaw::Mistake(mistake) = flaw {
            outlines.extend(outline(mistake.better.placement, Tone::Good));
        }
        let [mut lines, advice] =
            flaw.explanation().map(|text| Line::paragraph(&text, Tone::Plain));
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            lines[MOST_LINES - 1].right = "...".into();
        }
        Self { lines: [lines, advice].concat(), outlines }
    }

    pub fn saying(text: &str, tone: Tone) -> Self {
        Self { lines: Line::paragraph(text, tone), outlines: Vec::new() }
    }
}
