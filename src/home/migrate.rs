//! All that the homes and recordings of earlier releases need, and that later ones do not.

use std::collections::HashMap;

use super::disk::Disk;
use super::ledger::Ledger;
use super::paths::Paths;
use super::scores::Scores;
use super::summary::Summary;
use crate::replay::{Id, Origin};

/// Release 2 kept no `home.id`. When it had lost its ledger and its scores named no home, it took
/// a leftover `home.json` or `order.cache` as proof that the commonest home of the games was its own.
pub(super) fn id_of_a_release_2_home<'a>(
    disk: &dyn Disk,
    paths: &Paths,
    games: impl Iterator<Item = &'a Summary>,
) -> Option<Id> {
    if !["home.json", "order.cache"].iter().any(|name| disk.exists(&paths.of(name))) {
        return None;
    }
    let mut counts: HashMap<Id, usize> = HashMap::new();
    for home in games.filter_map(Summary::home) {
        *counts.entry(home).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(home, count)| (count, home)).map(|(home, _)| home)
}

/// A checksum of the results, if there are some and only release 1 has written them.
pub(super) fn checksum_of_release_1(scores: &Scores) -> Option<u32> {
    if scores.home.is_some() || scores.results.is_empty() {
        return None;
    }
    Some(crc32fast::hash(
        &serde_json::to_vec(&scores.results).expect("plain data is always valid JSON"),
    ))
}

/// Release 1's recordings name no home. Returns the change that makes those among these games ours.
pub(super) fn adoption<'a>(
    games: impl Iterator<Item = &'a Summary>,
    checksum: Option<u32>,
) -> Box<dyn Fn(&mut Ledger)> {
    let old: Vec<Summary> = games
        .filter(|game| game.is_from_release_1 && game.origin.is_first_try())
        .cloned()
        .collect();
    Box::new(move |ledger| {
        for game in &old {
            ledger.adopted.insert(game.id());
            // It is noted only once a game is found, since the recordings may be on a missing drive.
            ledger.adopted_with = checksum.or(ledger.adopted_with);
            if game.has_ended() {
                ledger.tried.insert(Id(game.seed));
            }
        }
    })
}

/// Release 1's sequels do not name the game that they continue, but a fresh game's seed is its own.
/// Returns a test of whether one of these games carries a game on.
pub(super) fn has_a_sequel_from_release_1<'a>(
    games: impl Iterator<Item = &'a Summary>,
) -> impl Fn(&Summary) -> bool {
    let mut furthest = HashMap::new();
    for sequel in games.filter(|game| game.origin == Origin::Continued && game.home().is_none()) {
        let most = furthest.entry(sequel.seed).or_insert(sequel.reach());
        *most = sequel.reach().max(*most);
    }
    move |game| {
        game.home().is_none()
            && game.origin.is_first_try()
            && furthest.get(&game.seed).is_some_and(|most| *most > game.reach())
    }
}
