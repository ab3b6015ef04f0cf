//! When each of the player's mistakes should be drilled again.

use serde::{Deserialize, Serialize};

use super::json_file::NewerFields;
use super::store::Store;
use crate::replay::Id;

const DAY: u64 = 24 * 60 * 60;

/// A piece of one of the player's games, which has been drilled.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Recall {
    pub game: Id,
    pub piece: u32,
    /// The tries in a row that have solved it with no help.
    streak: u32,
    /// When it was last tried, in seconds since 1970.
    tried_at: u64,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl Recall {
    /// It is due at once until it is solved, and then after a day, three days, nine and so on.
    pub fn is_due(&self, now: u64) -> bool {
        let rest = self
            .streak
            .checked_sub(1)
            .map_or(0, |times| DAY.saturating_mul(3_u64.saturating_pow(times)));
        now.abs_diff(self.tried_at) >= rest
    }
}

impl Store {
    pub fn recalls(&mut self) -> Vec<Recall> {
        self.tally.load().mistakes.clone()
    }

    pub fn note_a_drill(&mut self, game: Id, piece: u32, is_solved: bool, now: u64) {
        self.tally.change(move |tally| {
            let earlier =
                tally.mistakes.extract_if(.., |it| (it.game, it.piece) == (game, piece)).last();
            let (streak, newer_fields) =
                earlier.map(|it| (it.streak, it.newer_fields)).unwrap_or_default();
            let streak = if is_solved { streak.saturating_add(1) } else { 0 };
            tally.mistakes.push(Recall { game, piece, streak, tried_at: now, newer_fields });
        });
        self.save_or_say_why_not();
    }
}
