//! Making a review from a game and its assessments, in one quick pass over its turns.

use super::advice::advice;
use super::assessment::Assessment;
use super::death::Death;
use super::figures::{Figures, OPENER_PIECES};
use super::log::LogEntry;
use super::marks::{Finding, Mark, thinking_time};
use super::openers::{Opener, Opening};
use super::reasons::Reason;
use super::review::{GradedMove, Review};
use super::unassessed::is_graded;
use super::win_chance::{TurningPoint, win_chances};
use crate::engine::{Game, Lock};
use crate::replay::{Moment, Replay};
use crate::search::Stack;

impl Review {
    /// The assessments are those of [`Unassessed::each_of`](super::Unassessed::each_of) the game, in
    /// order. With only the first few, or none, the review is of as many moves.
    pub fn new(
        replay: &Replay,
        openers: &[Opener],
        assessments: impl IntoIterator<Item = Assessment>,
    ) -> Self {
        let first_locks: Vec<Lock> = replay.locks().take(OPENER_PIECES).collect();
        let opening = Opening::of(&first_locks, openers).filter(|_| is_graded(replay));
        let (mut assessments, mut figures) =
            (assessments.into_iter(), Figures::new(replay.header()));
        let (mut moves, mut marks, mut thinking, mut cover) =
            (Vec::new(), Vec::new(), Vec::new(), Cover::default());
        for turn in replay.turns() {
            let entry = LogEntry::of(turn, replay.header());
            let (lock, spawn, before) = (entry.turn.lock, entry.turn.spawn, &entry.turn.before);
            figures.add(&entry);
            thinking.push((lock, spawn, thinking_time(&entry.turn)));
            if let Some(mut assessment) = assessments.next() {
                if opening.as_ref().is_some_and(|it| it.has(&lock))
                    || cover.is_charged_already(&assessment, before)
                {
                    assessment = assessment.excused();
                }
                let graded = GradedMove { lock, spawn, assessment };
                marks.extend(graded.assessment.is_a_mistake().then(|| graded.mark()));
                moves.push(graded);
            }
            marks.extend(Finding::finesse(&entry).map(|finding| Mark { lock, spawn, finding }));
        }
        marks.extend(hesitations(&thinking));
        marks.sort_by_key(Mark::piece);
        figures.game = replay.last();
        let win_chances = win_chances(replay);
        Self {
            advice: advice(&figures, &marks),
            is_graded: is_graded(replay),
            opener: opening.map(|opening| opening.name),
            turning_point: TurningPoint::of(replay, &win_chances),
            death: Death::of(replay),
            win_chances,
            figures,
            marks,
            moves,
        }
    }

    /// The whole of it, on one core and with the built-in openers.
    #[cfg(any(test, feature = "tools", feature = "browser"))]
    pub fn of(replay: &Replay) -> Self {
        Self::new(
            replay,
            &Opener::built_in(),
            super::Unassessed::each_of(replay.clone())
                .map(|it| it.assess(super::Thoroughness::Usual)),
        )
    }
}

/// While a mistake's cells stay covered, how many were covered before it.
#[derive(Default)]
struct Cover(Option<u32>);

impl Cover {
    /// Whether the move only leaves cells covered, and an earlier mistake was charged with what it
    /// costs to open them.
    fn is_charged_already(&mut self, assessment: &Assessment, before: &Game) -> bool {
        let covered_now = Stack::of(before).covered_cells();
        self.0.take_if(|earlier| covered_now <= *earlier);
        if assessment.reasons.contains(&Reason::CoversCells) && assessment.is_a_mistake() {
            self.0.get_or_insert(covered_now);
            return false;
        }
        self.0.is_some() && assessment.reasons.contains(&Reason::LeavesCellsCovered)
    }
}

/// From each turn's lock, spawn and thinking time. A hesitation shows only against the whole game.
fn hesitations(thinking: &[(Lock, Moment, u32)]) -> impl Iterator<Item = Mark> {
    let mut times: Vec<u32> = thinking.iter().map(|&(.., ticks)| ticks).collect();
    times.sort_unstable();
    let usual = times.get(times.len() / 2).copied().unwrap_or(0);
    let mark = move |&(lock, spawn, took): &(Lock, Moment, u32)| {
        Some(Mark { lock, spawn, finding: Finding::hesitation(took, usual)? })
    };
    thinking.iter().filter_map(mark)
}
