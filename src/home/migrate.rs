//! What the homes of earlier releases need in order to open whole.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::index::Index;
use super::owner::OwnerFile;
use super::progress::{LevelRecord, ProgressFile};
use super::scores::ScoreFile;
use super::storage::Storage;
use super::summary::Summary;
use crate::replay::Id;

/// Returns a checksum of the results, if there are some and only release 1 has written them.
pub(super) fn checksum_of_release_1(scores: &ScoreFile) -> Option<u32> {
    let json = || serde_json::to_vec(&scores.results).expect("plain data is always valid JSON");
    (scores.home.is_none() && !scores.results.is_empty()).then(|| crc32fast::hash(&json()))
}

/// Release 1's recordings name no home. Returns the change that makes those in the index ours.
pub(super) fn adopt_release_1_games(
    index: &Index,
    checksum: Option<u32>,
) -> impl Fn(&mut OwnerFile) + use<> {
    let old = index.summaries().filter(|it| it.is_from_release_1 && it.origin.is_first_try());
    let old: Vec<Summary> = old.cloned().collect();
    move |owner| {
        for game in &old {
            owner.adopted.insert(game.id());
            // The checksum waits for a game, since the recordings may be on a missing drive.
            owner.adopted_with = checksum.or(owner.adopted_with);
            if game.has_ended() {
                owner.seen_ahead.insert(Id(game.seed));
            }
        }
    }
}

/// Release 2 kept no `home.id`. When it had lost its id and its scores named no home, it took a
/// leftover `home.json` or `order.cache` as proof that the commonest home of the games was its own.
pub(super) fn id_of_a_release_2_home(storage: &Storage, index: &Index) -> Option<Id> {
    ["home.json", "order.cache"]
        .iter()
        .find(|name| storage.disk.exists(&storage.paths.of(name)))?;
    let mut counts: HashMap<Id, usize> = HashMap::new();
    for home in index.summaries().filter_map(Summary::home) {
        *counts.entry(home).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(home, count)| (count, home)).map(|(home, _)| home)
}

/// Release 3 counted the matches against the bot as they ended, and kept the counts when their
/// recordings were deleted. These are one home's counts, with the matches that they include.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Release3Record {
    homes: BTreeSet<Id>,
    /// The counts include every decided match of those homes whose order is below this.
    before: u64,
    levels: BTreeMap<u32, LevelRecord>,
}

impl ProgressFile {
    /// Notes which matches release 3's counts include, as must be done before another is played.
    pub fn close_release_3_record(&mut self, homes: &BTreeSet<Id>, before: u64) {
        if !self.levels.is_empty() {
            let levels = std::mem::take(&mut self.levels);
            self.add_release_3_record(Release3Record { homes: homes.clone(), before, levels });
        }
    }

    /// Two records of one home count the same matches, so the greater counts stay.
    pub fn add_release_3_record(&mut self, mut new: Release3Record) {
        let homes = new.homes.clone();
        let is_same_home =
            |old: &mut Release3Record| old.homes == homes || !old.homes.is_disjoint(&homes);
        for old in self.release_3_records.extract_if(.., is_same_home) {
            new.homes.extend(old.homes);
            new.before = new.before.max(old.before);
            for (level, counts) in old.levels {
                new.levels.entry(level).or_default().combine(counts, u32::max);
            }
        }
        self.release_3_records.push(new);
    }

    /// Returns what release 3 counted beyond the recordings of these decided matches.
    pub fn unrecorded_results(
        mut self,
        homes: &BTreeSet<Id>,
        decided: &[(&Summary, u32, LevelRecord)],
    ) -> Vec<(u32, LevelRecord)> {
        self.close_release_3_record(homes, u64::MAX);
        for Release3Record { homes, before, levels } in &mut self.release_3_records {
            for (game, level, result) in decided {
                if game.order < *before && game.home().is_some_and(|home| homes.contains(&home)) {
                    levels.entry(*level).or_default().combine(*result, u32::saturating_sub);
                }
            }
        }
        self.release_3_records.into_iter().flat_map(|record| record.levels).collect()
    }
}
