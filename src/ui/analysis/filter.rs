//! Which of a game's moves the analysis board lists.

use std::fmt;

use crate::study::{Grade, GradedMove, Mark, Reason, Review};
use crate::text::capitalised;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum MoveFilter {
    #[default]
    All,
    /// Every inaccuracy or worse.
    Mistakes,
    /// The same moves, by their cost and not in the game's order.
    WorstFirst,
    Habit(Reason),
    Praised,
    ExtraKeys,
    Pauses,
}

impl MoveFilter {
    /// Returns the next filter that lets any move through. After the last comes the first.
    pub fn next(self, review: &Review) -> Self {
        let habits = review.habits().map(|habit| Self::Habit(habit.reason));
        let all = [Self::All, Self::Mistakes, Self::WorstFirst].into_iter().chain(habits);
        all.chain([Self::Praised, Self::ExtraKeys, Self::Pauses])
            .skip_while(|&filter| filter != self)
            .skip(1)
            .find(|filter| !filter.marks(review).is_empty())
            .unwrap_or_default()
    }

    /// Returns the marks to step through. Among all the moves, those are the mistakes.
    pub fn marks(self, review: &Review) -> Vec<Mark> {
        let moves = |test: &dyn Fn(&GradedMove) -> bool| -> Vec<Mark> {
            review.moves.iter().filter(|it| test(it)).map(GradedMove::mark).collect()
        };
        let of_kind = |kind: &str| {
            review.marks.iter().filter(|mark| mark.finding.kind() == kind).cloned().collect()
        };
        match self {
            Self::All | Self::Mistakes => moves(&|it| it.assessment.grade >= Grade::Inaccuracy),
            Self::WorstFirst => {
                let cost = |mark: &Mark| mark.assessment().map_or(0.0, |verdict| verdict.cost);
                let mut marks = Self::Mistakes.marks(review);
                marks.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
                marks
            }
            Self::Habit(reason) => moves(&|it| it.assessment.reasons.first() == Some(&reason)),
            Self::Praised => moves(&GradedMove::deserves_praise),
            Self::ExtraKeys => of_kind("finesse"),
            Self::Pauses => of_kind("hesitation"),
        }
    }
}

impl fmt::Display for MoveFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::All => "All moves",
            Self::Mistakes => "Mistakes",
            Self::WorstFirst => "Worst first",
            Self::Habit(reason) => return f.write_str(&capitalised(reason.phrase())),
            Self::Praised => "Fine clears",
            Self::ExtraKeys => "Extra keys",
            Self::Pauses => "Pauses",
        })
    }
}
