//! What the coach says about one piece: a few lines, and outlines on the field.

use crate::engine::Lock;
use crate::render::scene::{Line, Tone};
use crate::search::Placement;
use crate::study::{Finding, Grade};

pub(super) const CARD_LINES: usize = 4;
/// What went wrong gets this many lines, which leaves room for a heading and the advice.
const MOST_LINES: usize = CARD_LINES - 2;

#[derive(Clone, Default)]
pub(crate) struct Remark {
    pub lines: Vec<Line>,
    pub outlines: Vec<((i32, i32), Tone)>,
}

fn tone_of(finding: &Finding) -> Tone {
    match finding {
        Finding::Move(it) if it.grade <= Grade::Good => Tone::Good,
        Finding::Move(_) => Tone::Bad,
        Finding::Finesse { .. } => Tone::Selected,
        Finding::Hesitation { .. } => Tone::Faint,
    }
}

pub(super) fn outline(placement: Placement, tone: Tone) -> Vec<((i32, i32), Tone)> {
    placement.cells().map(|cell| (cell, tone)).into()
}

impl Remark {
    /// Explains a finding on the board as it was before the move, without giving the better move away.
    pub fn on(finding: &Finding, lock: &Lock) -> Self {
        let outlines = Vec::from(lock.cells().map(|cell| (cell, tone_of(finding))));
        let [mut lines, advice] =
            finding.explanation(lock).map(|text| Line::paragraph(&text, Tone::Plain));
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
