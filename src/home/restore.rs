//! Adding the files of a saved home to this one, so that neither loses anything.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::Home;
use super::games::LabelFile;
use super::owner::OwnerFile;
use super::paths::{is_hidden, numbered_names};
use super::problem::{Problem, Result};
use super::progress::ProgressFile;
use super::scores::ScoreFile;
use super::summary::Summary;
use super::workspace::DraftFile;
use crate::text::decode;

const FOLDERS: [&str; 5] = ["replays", "puzzles", "openers", super::themes::FOLDER, "trash"];
const SETTINGS_FILES: [&str; 3] = ["settings.toml", "player1.toml", "player2.toml"];
const JSON_FILES: [&str; 5] =
    ["home.json", "scores.json", "labels.json", "tally.json", "draft.json"];

/// The files of a copy of a home, by their paths inside it. Those of the trash come last.
pub(crate) struct SavedHome(Vec<(PathBuf, Vec<u8>)>);

pub(crate) struct Restored {
    pub new_games: usize,
    /// There is one problem for each file that was left out.
    pub problems: Vec<Problem>,
}

impl SavedHome {
    /// A path may start with folders above the home. Files that no home has are passed over.
    pub fn new(files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        let inside = |path: &Path| {
            let parts: Vec<_> = path.iter().collect();
            let folder = parts.iter().rposition(|part| FOLDERS.iter().any(|name| part == name));
            let is_known =
                JSON_FILES.iter().chain(&SETTINGS_FILES).any(|name| path.ends_with(name));
            let start =
                folder.or(is_known.then(|| parts.len() - 1)).filter(|_| !is_hidden(path))?;
            Some(parts[start..].iter().collect::<PathBuf>())
        };
        let mut files: Vec<_> =
            files.into_iter().filter_map(|(path, bytes)| Some((inside(&path)?, bytes))).collect();
        files.sort_by_key(|(path, _)| path.starts_with("trash"));
        Self(files)
    }

    fn file(&self, name: &str) -> Option<&[u8]> {
        self.0.iter().find(|(path, _)| path == Path::new(name)).map(|(_, bytes)| bytes.as_slice())
    }
}

fn parse<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T> {
    let damaged = |_| Problem::at(name.as_ref(), "it is damaged, so it is left out");
    serde_json::from_slice(&decode(bytes)).map_err(damaged)
}

impl Home {
    /// Says whether taking the saved home's settings would change this home's.
    pub fn has_other_settings(&self, saved: &SavedHome) -> bool {
        SETTINGS_FILES
            .iter()
            .any(|name| saved.file(name).is_some_and(|it| self.settings.differ(name, it)))
    }

    /// Restoring the same home twice changes nothing. `now` is in seconds since 1970.
    pub fn restore(&mut self, saved: &SavedHome, take_settings: bool, now: u64) -> Restored {
        self.owner.claim_id();
        self.refresh();
        self.take_next_order(now);
        let games_before = self.games.all().len();
        let restore_file =
            |(path, bytes): &(PathBuf, Vec<u8>)| match path.to_str().unwrap_or_default() {
                name if JSON_FILES.contains(&name) => self.merge_json(name, bytes, saved),
                name if SETTINGS_FILES.contains(&name) && take_settings => {
                    self.take_settings(name, bytes)
                }
                name if SETTINGS_FILES.contains(&name) => Ok(()),
                _ => self.add_unless_present(&self.storage.paths.folder.join(path), bytes),
            };
        let problems: Vec<Problem> =
            saved.0.iter().map(restore_file).filter_map(Result::err).collect();
        if take_settings {
            self.load_settings();
        }
        self.refresh();
        let new_games = self.games.all().len().saturating_sub(games_before);
        Restored { new_games, problems }
    }

    fn merge_json(&mut self, name: &str, bytes: &[u8], saved: &SavedHome) -> Result<()> {
        match name {
            "home.json" => {
                let theirs: OwnerFile = parse(name, bytes)?;
                self.owner.file.update(move |ours| {
                    theirs.homes().into_iter().for_each(|home| ours.claim(home));
                    ours.adopted.extend(&theirs.adopted);
                    ours.seen_ahead.extend(&theirs.seen_ahead);
                    ours.second_endings.extend(&theirs.second_endings);
                });
            }
            "scores.json" => {
                let theirs: ScoreFile = parse(name, bytes)?;
                self.scores
                    .file
                    .update(move |ours| theirs.results.iter().for_each(|it| ours.insert(it)));
            }
            "labels.json" => {
                let theirs: LabelFile = parse(name, bytes)?;
                self.games.labels.update(move |ours| {
                    for (id, label) in &theirs.games {
                        ours.games.entry(*id).or_default().merge(label);
                    }
                });
            }
            "tally.json" => {
                let theirs = with_closed_record(parse(name, bytes)?, saved);
                self.progress.file.update(move |ours| merge_progress(ours, &theirs));
            }
            _ if self.workspace.draft().is_empty() => {
                self.workspace.save_draft(&parse::<DraftFile>(name, bytes)?.text);
            }
            _ => {}
        }
        Ok(())
    }

    /// The settings that are replaced stay in a file whose name ends in `.old`.
    fn take_settings(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.storage.paths.settings.with_file_name(name);
        if let Some(old) = self.storage.read(&path).ok().filter(|old| old != bytes) {
            self.add_unless_present(&path.with_extension("toml.old"), &old)?;
        }
        self.storage.replace(&path, bytes)
    }

    /// A recording that has only grown since it was saved counts as present.
    fn add_unless_present(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut namesakes = numbered_names(path).map_while(|name| self.storage.read(&name).ok());
        if !namesakes.any(|ours| ours.starts_with(bytes)) {
            self.storage.save_new(path, bytes)?;
        }
        Ok(())
    }
}

/// If release 3 saved the home, its counts against the bot include all the matches that it has.
fn with_closed_record(mut progress: ProgressFile, saved: &SavedHome) -> ProgressFile {
    if !progress.levels.is_empty() {
        let owner = saved.file("home.json").and_then(|it| parse::<OwnerFile>("home.json", it).ok());
        let games = saved.0.iter().filter_map(|(path, bytes)| Summary::of_file(path, bytes));
        let last_match = games.filter(|game| game.versus.is_some()).map(|game| game.order).max();
        let before = last_match.map_or(0, |order| order.saturating_add(1));
        progress.close_release_3_record(&owner.unwrap_or_default().homes(), before);
    }
    progress
}

fn merge_progress(ours: &mut ProgressFile, theirs: &ProgressFile) {
    for (id, tries) in &theirs.puzzles {
        ours.puzzles.entry(*id).or_default().merge(tries);
    }
    for (lesson, &stars) in &theirs.stars {
        ours.raise_stars(lesson, stars);
    }
    ours.mistakes.extend(theirs.mistakes.iter().cloned());
    ours.mistakes.sort_by_key(|it| (it.game, it.piece, std::cmp::Reverse(it.tried_at)));
    ours.mistakes.dedup_by_key(|it| (it.game, it.piece));
    ours.matches_elsewhere.extend(theirs.matches_elsewhere.clone());
    for record in &theirs.release_3_records {
        ours.add_release_3_record(record.clone());
    }
}
