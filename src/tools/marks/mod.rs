//! `make marks`: the measurements that show whether the coach's verdicts are true, and the fit of its
//! win chance. docs/contributing/performance.md gives their methods.

mod chance;
mod people;
mod play_on;
mod rival;
mod slipping;

use std::collections::HashSet;

use crate::formats;
use crate::replay::Replay;
use crate::study::insights::GameDigest;

/// Prints the figures for these games. With no `rival`, the built-in levels play on from the verdicts.
///
/// # Errors
///
/// If a file cannot be read, or the rival cannot be started.
pub fn check_the_coach(rival: &str, paths: &[String]) -> Result<(), String> {
    let mut games: Vec<(&str, Replay)> = Vec::new();
    for path in paths {
        let bytes = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?;
        match formats::open(&bytes) {
            Ok(opened) => games.extend(
                opened.games.into_iter().filter_map(|game| Some((&**path, game.replay.ok()?))),
            ),
            Err(error) => println!("{path} is left out: {error}"),
        }
    }
    // A second copy of a match would count its players twice, and test the win chance on what it was fitted to.
    let mut seen = HashSet::new();
    games.retain(|(_, game)| seen.insert(GameDigest::key_of(game)));
    let (matches, solo): (Vec<_>, Vec<_>) =
        games.into_iter().partition(|(_, game)| game.is_a_match());
    slipping::report(&solo);
    chance::report(&matches);
    let sides = people::review_a_sample(&matches);
    people::report(&sides);
    play_on::report("the nearest level", &sides, play_on::LEVEL_TRIES, &play_on::nearest_level)?;
    if rival.is_empty() {
        return Ok(());
    }
    play_on::report("the rival", &sides, play_on::RIVAL_TRIES, &|side| rival::start(rival, side))
}
