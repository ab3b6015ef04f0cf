//! How the player is doing against the bot, in the course, at puzzles and at drills.
//!
//! The record against the bot is worked out from the games. `tally.json` has what no recording
//! shows, such as hints and undos.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::dates::SECONDS_A_DAY;
use super::games::Games;
use super::json_file::{JsonFile, NewerFields};
use super::migrate::Release3Record;
use super::owner::Owner;
use super::storage::Storage;
use super::summary::{PuzzleResult, Summary};
use crate::engine::{Rules, Seat, Winner};
use crate::replay::Id;
use crate::study::course::MOST_STARS;
use crate::versus::BotLevel;
use crate::word::Word;

/// A recording shows that a match was against the bot by this start to the opponent's name.
const BOT_NAME_PREFIX: &str = "Level ";

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ProgressFile {
    pub puzzles: BTreeMap<Id, Tries>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<DrilledMistake>,
    /// The most stars that each lesson of the course has earned, by its id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stars: BTreeMap<String, u32>,
    /// Each match whose recording went elsewhere, as by `--record`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub matches_elsewhere: BTreeMap<Id, BotMatch>,
    /// Release 3's counts, until `migrate.rs` moves them to the next field.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub levels: BTreeMap<u32, LevelRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub release_3_records: Vec<Release3Record>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl ProgressFile {
    pub(super) fn raise_stars(&mut self, lesson: &str, stars: u32) {
        let most = self.stars.entry(lesson.to_owned()).or_default();
        *most = stars.max(*most);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LevelRecord {
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
}

impl LevelRecord {
    pub fn matches(&self) -> u32 {
        self.won.saturating_add(self.lost).saturating_add(self.drawn)
    }

    /// Returns the record as in `3 won, 1 lost`.
    pub fn in_words(&self) -> String {
        let drawn = if self.drawn > 0 { format!(", {} drawn", self.drawn) } else { String::new() };
        format!("{} won, {} lost{drawn}", self.won, self.lost)
    }

    pub(super) fn combine(&mut self, other: Self, by: fn(u32, u32) -> u32) {
        self.won = by(self.won, other.won);
        self.lost = by(self.lost, other.lost);
        self.drawn = by(self.drawn, other.drawn);
    }

    /// Enough wins outweigh any losses, or a level that was hard once would hold a player back for good.
    fn is_beaten(&self) -> bool {
        const WINS_THAT_SUFFICE: u32 = 5;
        self.won > self.lost || self.won >= WINS_THAT_SUFFICE
    }
}

pub(crate) fn bot_name(level: BotLevel) -> String {
    format!("{BOT_NAME_PREFIX}{}", level.number())
}

/// How a match against the bot came out.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct BotMatch {
    level: u32,
    result: LevelRecord,
    /// The id of the rules is text, so that a file that names a later release's rules still opens.
    #[serde(default = "modern_id")]
    rules: String,
}

fn modern_id() -> String {
    Rules::Modern.to_string()
}

/// Returns `None` unless the game is a match against the bot. A match that was left is a loss.
pub(super) fn bot_match(game: &Summary) -> Option<BotMatch> {
    let versus =
        game.versus.as_ref().filter(|it| it.own_seat() == Seat::One && game.import.is_none())?;
    let level =
        BotLevel::new(versus.players[Seat::Two].strip_prefix(BOT_NAME_PREFIX)?.parse().ok()?)?;
    let [won, lost, drawn] = [Winner::One, Winner::Two, Winner::Draw]
        .map(|winner| u32::from(winner == versus.winner().unwrap_or(Winner::Two)));
    let (result, rules) = (LevelRecord { won, lost, drawn }, game.kind().rules().to_string());
    Some(BotMatch { level: level.number(), result, rules })
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tries {
    pub tried: u32,
    pub solved: u32,
    /// How many of the solved tries used a hint or an undo.
    #[serde(default)]
    pub helped: u32,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl Tries {
    /// Says whether the puzzle has been solved, but never without help.
    pub fn were_all_helped(&self) -> bool {
        self.solved > 0 && self.helped >= self.solved
    }

    /// Raises the counts to the other's. A solution counts as unaided only if either knows that it was.
    pub(super) fn merge(&mut self, other: &Self) {
        let unaided = |tries: &Self| tries.solved.saturating_sub(tries.helped);
        let most_unaided = unaided(self).max(unaided(other));
        (self.tried, self.solved) = (self.tried.max(other.tried), self.solved.max(other.solved));
        self.helped = self.solved - most_unaided;
    }
}

/// What a try at a puzzle or a drill has come to. A try that failed may still be solved after an undo.
#[derive(Clone, Copy)]
pub(crate) struct TryOutcome {
    pub is_new_try: bool,
    pub is_solved: bool,
    pub is_helped: bool,
}

/// A piece of one of the player's games, which has been drilled.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DrilledMistake {
    pub game: Id,
    pub piece: u32,
    /// How many tries in a row have solved it with no help.
    streak: u32,
    /// The time of the latest try, in seconds since 1970.
    pub(super) tried_at: u64,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl DrilledMistake {
    /// A mistake is due at once until it is solved, and then after a day, three days, nine and so on.
    pub fn is_due(&self, now: u64) -> bool {
        let days = self.streak.checked_sub(1).map_or(0, |times| 3_u64.saturating_pow(times));
        now.abs_diff(self.tried_at) >= days.saturating_mul(SECONDS_A_DAY)
    }
}

pub(crate) struct Progress {
    pub(super) file: JsonFile<ProgressFile>,
    /// Each rule set has a record of its own against the levels.
    levels: HashMap<(Rules, u32), LevelRecord>,
    /// The tries that the recordings show. They cannot tell help, so each solution counts as helped.
    recorded_tries: HashMap<Id, Tries>,
}

impl Progress {
    pub(super) fn open(storage: &Rc<Storage>) -> Self {
        Self {
            file: JsonFile::open(storage, "tally.json"),
            levels: HashMap::new(),
            recorded_tries: HashMap::new(),
        }
    }

    pub fn level_record(&self, rules: Rules, level: BotLevel) -> LevelRecord {
        self.levels.get(&(rules, level.number())).copied().unwrap_or_default()
    }

    /// Returns the level above the highest that has been beaten under these rules.
    pub fn suggested_level(&self, rules: Rules) -> BotLevel {
        let beaten =
            self.levels.iter().filter(|(key, record)| key.0 == rules && record.is_beaten());
        let highest = beaten.map(|(&(_, level), _)| level).max();
        BotLevel::nearest(highest.map_or(1, |level| level.saturating_add(1)))
    }

    pub fn tries(&self, puzzle: Id) -> Tries {
        let mut tries = self.file.value.puzzles.get(&puzzle).cloned().unwrap_or_default();
        if let Some(recorded) = self.recorded_tries.get(&puzzle) {
            tries.merge(recorded);
        }
        tries
    }

    pub fn count_try(&mut self, puzzle: Id, outcome: TryOutcome) {
        let recorded = self.recorded_tries.get(&puzzle).cloned().unwrap_or_default();
        self.file.update(move |file| {
            let tries = file.puzzles.entry(puzzle).or_default();
            tries.merge(&recorded);
            tries.tried = tries.tried.saturating_add(outcome.is_new_try.into());
            tries.solved = tries.solved.saturating_add(outcome.is_solved.into());
            tries.helped =
                tries.helped.saturating_add((outcome.is_solved && outcome.is_helped).into());
        });
    }

    pub fn stars(&self, lesson: &str) -> u32 {
        self.file.value.stars.get(lesson).map_or(0, |&stars| stars.min(MOST_STARS))
    }

    /// A worse try takes no star away.
    pub fn award_stars(&mut self, lesson: &'static str, stars: u32) {
        self.file.update(move |file| file.raise_stars(lesson, stars));
    }

    pub fn drilled_mistakes(&self) -> &[DrilledMistake] {
        &self.file.value.mistakes
    }

    pub fn count_mistake_drill(&mut self, game: Id, piece: u32, is_solved: bool, now: u64) {
        self.file.update(move |file| {
            let same = file.mistakes.extract_if(.., |it| (it.game, it.piece) == (game, piece));
            let (streak, newer_fields) =
                same.last().map(|it| (it.streak, it.newer_fields)).unwrap_or_default();
            let streak = if is_solved { streak.saturating_add(1) } else { 0 };
            file.mistakes.push(DrilledMistake { game, piece, streak, tried_at: now, newer_fields });
        });
    }

    /// Works out again all that follows from the games.
    pub(super) fn rebuild(&mut self, games: &Games, owner: &Owner) {
        let (mut matches, mut decided) = (self.file.value.matches_elsewhere.clone(), Vec::new());
        self.recorded_tries.clear();
        for saved in games.all() {
            let Some(game) = saved.summary() else { continue };
            let counts = || owner.owns(game) && !games.is_in_play(saved);
            if let Some(played) = bot_match(game).filter(|_| counts()) {
                // Release 3 had only the modern rules, so its counts include no other match.
                if game.has_ended() && game.kind().rules() == Rules::Modern {
                    decided.push((game, played.level, played.result));
                }
                matches.insert(game.id(), played);
            }
            if game.puzzle.is_some_and(|result| result != PuzzleResult::Open) && counts() {
                let tries = self.recorded_tries.entry(Id(game.puzzle_id)).or_default();
                tries.tried += 1;
                tries.solved += u32::from(game.puzzle == Some(PuzzleResult::Solved));
                tries.helped = tries.solved;
            }
        }
        let unrecorded =
            self.file.value.clone().unrecorded_results(&owner.file.value.homes(), &decided);
        self.levels.clear();
        let unrecorded = unrecorded.into_iter().map(|(level, result)| BotMatch {
            level,
            result,
            rules: modern_id(),
        });
        for BotMatch { level, result, rules } in matches.into_values().chain(unrecorded) {
            if let Some(rules) = Rules::from_word(rules) {
                self.levels.entry((rules, level)).or_default().combine(result, u32::saturating_add);
            }
        }
    }
}
