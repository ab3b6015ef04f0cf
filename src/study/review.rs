//! All that the coach has to say of a game.

use super::advice::seconds_lost;
use super::assessment::Assessment;
use super::death::Death;
use super::figures::Figures;
use super::grade::{Grade, Scorecard};
use super::marks::{Finding, Mark};
use super::reasons::Reason;
use super::win_chance::{TurningPoint, WinChance};
use crate::engine::{Clear, Lock};
use crate::replay::Moment;
use crate::text::capitalised;
use crate::word::Word;

/// A reason that comes this often in one game is a habit.
const HABIT: usize = 3;

pub(crate) struct Review {
    pub figures: Figures,
    /// In order of piece. A piece's mistake comes before its other marks.
    pub marks: Vec<Mark>,
    /// Up to three things that cost the most, a sentence or two each.
    pub advice: Vec<String>,
    /// Whether it is a modern game that is no puzzle. Only then has it `moves`, one for each lock.
    pub is_graded: bool,
    pub moves: Vec<GradedMove>,
    pub opener: Option<String>,
    /// The rest are for a match. The last two are about its loser, whichever side is in view.
    pub win_chances: Vec<WinChance>,
    pub turning_point: Option<TurningPoint>,
    pub death: Option<Death>,
}

pub(crate) struct GradedMove {
    pub lock: Lock,
    pub spawn: Moment,
    pub assessment: Assessment,
}

/// The moves that one reason applies to.
pub(crate) struct Habit {
    pub reason: Reason,
    pub pieces: Vec<u32>,
    /// The sum of their losses.
    pub loss: f32,
}

impl GradedMove {
    pub fn mark(&self) -> Mark {
        Mark { lock: self.lock, spawn: self.spawn, finding: Finding::Move(self.assessment.clone()) }
    }

    /// Whether it made a quad, a spin or an all clear, and nothing much better was there.
    pub fn deserves_praise(&self) -> bool {
        let lock = &self.lock;
        let is_fine = lock.clear() == Clear::Quad || lock.is_all_clear() || lock.is_spin_clear();
        is_fine && self.assessment.grade <= Grade::Good
    }
}

impl Habit {
    /// Such as `Covers cells: 7 times`.
    pub fn in_words(&self) -> String {
        format!("{}: {} times", capitalised(self.reason.phrase()), self.pieces.len())
    }
}

impl Review {
    /// From 0 to 100, or `None` if no move was judged.
    pub fn accuracy(&self) -> Option<f64> {
        self.moves.iter().map(|it| Scorecard::of(&it.assessment)).sum::<Scorecard>().accuracy()
    }

    pub fn count_of(&self, grade: Grade) -> usize {
        self.moves.iter().filter(|it| it.assessment.grade == grade).count()
    }

    /// Every reason that came, the costliest first. A move counts for its most telling reason alone.
    pub fn reasons(&self) -> Vec<Habit> {
        let habit = |reason: Reason| {
            let moves =
                self.moves.iter().filter(|it| it.assessment.reasons.first() == Some(&reason));
            let loss = moves.clone().map(|it| it.assessment.loss).sum();
            Habit { reason, pieces: moves.map(|it| it.lock.number()).collect(), loss }
        };
        let mut all: Vec<Habit> =
            Reason::values().map(habit).filter(|it| !it.pieces.is_empty()).collect();
        all.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        all
    }

    pub fn habits(&self) -> impl Iterator<Item = Habit> + use<> {
        self.reasons().into_iter().filter(|habit| habit.pieces.len() >= HABIT)
    }

    /// These marks as they are to be retried, one to a piece.
    pub fn to_retry<'a>(&'a self, marks: &'a [Mark]) -> impl Iterator<Item = &'a Mark> {
        marks.chunk_by(|a, b| a.piece() == b.piece()).map(|marks| self.mistake_or(&marks[0]))
    }

    /// The marks to retry for the pieces that cost the most: at most so many, in order.
    pub fn costliest(&self, most: usize) -> Vec<&Mark> {
        let mut weighed: Vec<(f64, &Mark)> =
            seconds_lost(&self.figures, &self.marks).into_iter().zip(&self.marks).collect();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut marks: Vec<&Mark> = Vec::new();
        for (_, mark) in weighed {
            if marks.len() < most && marks.iter().all(|it| it.piece() != mark.piece()) {
                marks.push(self.mistake_or(mark));
            }
        }
        marks.sort_by_key(|mark| mark.piece());
        marks
    }

    /// The mistake of this mark's piece, if it has one. Nobody should drill the keys to a bad place.
    fn mistake_or<'a>(&'a self, mark: &'a Mark) -> &'a Mark {
        let first = self.marks.get(self.marks.partition_point(|it| it.piece() < mark.piece()));
        first.filter(|it| it.piece() == mark.piece() && it.assessment().is_some()).unwrap_or(mark)
    }
}
