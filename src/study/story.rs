//! A game in a few sentences: who won and why, and the moments that mattered most.

use super::grade::Grade;
use super::review::{GradedMove, Review};
use crate::replay::Players;

const KEY_MOMENTS: usize = 3;

impl Review {
    /// Returns a sentence each for the winner, the loser's death and the turning point. A game that
    /// nobody has won has none. They need no verdicts, so they are there before any has come.
    pub fn story(&self, players: &Players) -> Vec<String> {
        let (Some(point), Some(death)) = (self.turning_point, self.death) else {
            return Vec::new();
        };
        let (winner, loser) = (players.label(point.loser.other()), players.label(point.loser));
        vec![
            format!("{winner} won."),
            death.in_words(&loser),
            format!("{loser} was behind for good from their piece {}.", point.piece),
        ]
    }

    /// Returns the moves that cost the most, the worst first. None is graded better than an inaccuracy.
    pub fn key_moments(&self) -> Vec<&GradedMove> {
        let mut moves: Vec<&GradedMove> =
            self.moves.iter().filter(|it| it.assessment.grade >= Grade::Inaccuracy).collect();
        moves.sort_by(|a, b| b.assessment.cost.total_cmp(&a.assessment.cost));
        moves.truncate(KEY_MOMENTS);
        moves
    }
}
