//! Adding the files of another home to this one, so that neither loses anything.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::json_file::JsonFile;
use super::ledger::Ledger;
use super::paths::{is_hidden, numbered_names};
use super::problem::{Problem, Result};
use super::scores::Scores;
use super::store::Store;
use crate::text::decode;

const FOLDERS: [&str; 4] = ["replays", "puzzles", "openers", "trash"];

impl Store {
    /// The path is the file's in some copy of a home, and may start with folders above that home.
    /// Says whether a home has any such file.
    pub fn take_in(&mut self, path: &Path, bytes: &[u8]) -> Result<bool> {
        let folder = path
            .iter()
            .collect::<Vec<_>>()
            .iter()
            .rposition(|part| FOLDERS.iter().any(|it| part == it));
        match (folder, path.file_name().and_then(|name| name.to_str()).unwrap_or_default()) {
            _ if is_hidden(path) => return Ok(false),
            (Some(depth), _) => self.add_unless_it_is_there(
                &self.paths.folder.join(path.iter().skip(depth).collect::<PathBuf>()),
                bytes,
            )?,
            (_, "home.json") => {
                let theirs: Ledger = parse(path, bytes)?;
                self.ledger.change(move |ours| ours.take_in(&theirs));
                self.ledger.save()?;
            }
            (_, "scores.json") => {
                let theirs: Scores = parse(path, bytes)?;
                self.scores
                    .change(move |ours| theirs.results.iter().for_each(|best| ours.insert(best)));
                self.scores.save()?;
            }
            (_, name @ ("labels.json" | "tally.json")) => {
                let (theirs, mut file): (Value, _) =
                    (parse(path, bytes)?, JsonFile::new(&self.disk, self.paths.of(name)));
                file.change(move |ours| merge(ours, &theirs));
                file.save()?;
            }
            (_, name @ ("settings.toml" | "player1.toml" | "player2.toml")) => {
                let ours = self.paths.settings.with_file_name(name);
                if let Ok(Some(old)) = self.disk.read(&ours)
                    && old != bytes
                {
                    self.add_unless_it_is_there(&ours.with_extension("toml.old"), &old)?;
                }
                self.disk.replace(&ours, bytes).map_err(|error| Problem::writing(&ours, &error))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A recording that has only grown since then counts as being there.
    fn add_unless_it_is_there(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let is_there = numbered_names(path)
            .map_while(|name| self.disk.read(&name).ok()?)
            .any(|ours| ours.starts_with(bytes));
        if is_there { Ok(()) } else { self.save_a_new_file(path, bytes).map(drop) }
    }
}

fn parse<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(&decode(bytes))
        .map_err(|_| Problem::at(path, "it is damaged, so it is left out"))
}

/// Both keep all their entries. Of two counts the greater stays, so taking in a home twice changes nothing.
fn merge(ours: &mut Value, theirs: &Value) {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            theirs
                .iter()
                .for_each(|(name, value)| merge(ours.entry(name).or_insert(Value::Null), value));
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            let new: Vec<Value> = theirs.iter().filter(|it| !ours.contains(it)).cloned().collect();
            ours.extend(new);
        }
        (Value::Number(ours), Value::Number(theirs)) if ours.as_f64() < theirs.as_f64() => {
            ours.clone_from(theirs)
        }
        (Value::Bool(ours), Value::Bool(theirs)) => *ours |= theirs,
        (ours @ Value::Null, _) => ours.clone_from(theirs),
        _ => {}
    }
}
