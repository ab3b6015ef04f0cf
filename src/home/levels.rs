//! The player's record against each level of the bot.

use serde::{Deserialize, Serialize};

use super::json_file::NewerFields;
use super::store::Store;
use crate::engine::Winner;
use crate::versus::BotLevel;

/// It counts the matches that were played to their end.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LevelRecord {
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl LevelRecord {
    /// Such as `3 won, 1 lost`.
    pub fn in_words(&self) -> String {
        let drawn = if self.drawn > 0 { format!(", {} drawn", self.drawn) } else { String::new() };
        format!("{} won, {} lost{drawn}", self.won, self.lost)
    }

    /// Early losses are forgiven in the end, or a level that was hard once would hold a player back for good.
    fn is_beaten(&self) -> bool {
        const WINS_THAT_SUFFICE: u32 = 5;
        self.won > self.lost || self.won >= WINS_THAT_SUFFICE
    }
}

impl Store {
    /// The player has the first seat.
    pub fn count_a_match(&mut self, level: BotLevel, winner: Winner) {
        self.tally.change(move |tally| {
            let record = tally.levels.entry(level.number()).or_default();
            let count = match winner {
                Winner::One => &mut record.won,
                Winner::Two => &mut record.lost,
                Winner::Draw => &mut record.drawn,
            };
            *count = count.saturating_add(1);
        });
        self.save_or_say_why_not();
    }

    pub fn level_record(&mut self, level: BotLevel) -> LevelRecord {
        self.tally.load().levels.get(&level.number()).cloned().unwrap_or_default()
    }

    /// The level above the highest that has been beaten.
    pub fn suggested_level(&mut self) -> BotLevel {
        let beaten = self.tally.load().levels.iter().rfind(|(_, record)| record.is_beaten());
        BotLevel::nearest(beaten.map_or(1, |(level, _)| level.saturating_add(1)))
    }
}
