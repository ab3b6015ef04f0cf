//! Which of a game's marks the viewer walks through.

use std::fmt;

use crate::study::{Grade, GradedMove, Mark, Reason, Review};
use crate::text::capitalised;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum MarkFilter {
    #[default]
    All,
    /// Every inaccuracy or worse, by its loss and not in the game's order.
    WorstFirst,
    Kind(&'static str),
    GoodMoves,
    Habit(Reason),
}

impl MarkFilter {
    /// Returns the next filter that lets any mark through. After the last comes the first.
    pub fn next(self, review: &Review) -> Self {
        let kinds = ["mistake", "finesse", "hesitation"].map(Self::Kind);
        let habits = review.habits().map(|habit| Self::Habit(habit.reason));
        let all = [Self::All, Self::WorstFirst]
            .into_iter()
            .chain(habits)
            .chain(kinds)
            .chain([Self::GoodMoves]);
        all.skip_while(|&it| it != self)
            .skip(1)
            .find(|it| !it.marks(review).is_empty())
            .unwrap_or_default()
    }

    pub fn marks(self, review: &Review) -> Vec<Mark> {
        let moves = |test: &dyn Fn(&GradedMove) -> bool| -> Vec<&GradedMove> {
            review.moves.iter().filter(|it| test(it)).collect()
        };
        let chosen = match self {
            Self::All => return review.marks.clone(),
            Self::Kind(kind) => {
                return review
                    .marks
                    .iter()
                    .filter(|it| it.finding.kind() == kind)
                    .cloned()
                    .collect();
            }
            Self::GoodMoves => moves(&GradedMove::deserves_praise),
            Self::Habit(reason) => moves(&|it| it.assessment.reasons.first() == Some(&reason)),
            Self::WorstFirst => {
                let mut flawed = moves(&|it| it.assessment.grade >= Grade::Inaccuracy);
                flawed.sort_by(|a, b| b.assessment.loss.total_cmp(&a.assessment.loss));
                flawed
            }
        };
        chosen.into_iter().map(GradedMove::mark).collect()
    }
}

impl fmt::Display for MarkFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("All marks"),
            Self::WorstFirst => f.write_str("Worst moves first"),
            Self::Kind(kind) => write!(f, "Only {kind} marks"),
            Self::GoodMoves => f.write_str("Good moves"),
            Self::Habit(reason) => f.write_str(&capitalised(reason.phrase())),
        }
    }
}
