//! Importing several dropped or picked files into Replays, one file at a time.

use crate::formats::{self, OpenedGame};
use crate::home::problem::{Problem, Result};
use crate::home::{Home, Importer};
use crate::text::counted;

/// What has become of the games so far.
#[derive(Default)]
pub(super) struct Import {
    new: usize,
    already_here: usize,
    refusals: Vec<Problem>,
}

/// A file in a folder is named from that folder on, and may be anything. Any other file was chosen.
fn was_chosen(name: &str) -> bool {
    !name.contains('/')
}

/// Returns whether the page should read a file of this name.
pub fn is_worth_importing(name: &str) -> bool {
    was_chosen(name) || formats::may_hold_games(name)
}

/// `file` is `None` if the browser could not read it.
fn games_in(name: &str, file: Option<&[u8]>) -> Result<Vec<OpenedGame>> {
    let refusal = |why: &str| Problem::at(name.as_ref(), why);
    let file = file.ok_or_else(|| refusal("the browser cannot read it"))?;
    match formats::open_if_games(name, file) {
        Some(_) if file.trim_ascii().is_empty() => Err(refusal("it is empty")),
        Some(opened) => Ok(opened.map_err(|error| refusal(&error.to_string()))?.games),
        None if was_chosen(name) => Err(refusal("it is no game")),
        None => Ok(Vec::new()),
    }
}

impl Import {
    pub fn add_file(&mut self, name: &str, file: Option<&[u8]>, home: &mut Home, now: u64) {
        if let Err(problem) = games_in(name, file).and_then(|it| self.keep(name, it, home, now)) {
            self.refusals.push(problem);
        }
    }

    fn keep(
        &mut self,
        name: &str,
        games: Vec<OpenedGame>,
        home: &mut Home,
        now: u64,
    ) -> Result<()> {
        let mut importer = Importer::new(home, "")?;
        for OpenedGame { replay, played_at, round, .. } in games {
            let replay = replay.map_err(|error| Problem::at(name.as_ref(), error));
            match replay.and_then(|game| importer.keep(game, played_at.unwrap_or(now), round)) {
                Ok(imported) if imported.is_new => self.new += 1,
                Ok(_) => self.already_here += 1,
                Err(problem) => self.refusals.push(problem),
            }
        }
        Ok(())
    }

    /// Tells the player the counts, and the first reason for a refusal. `unstored` counts the new
    /// games that the storage would not take, and `unread` the files that Stop left.
    pub fn report(self, unstored: usize, unread: usize, home: &Home) {
        let kept = counted(self.new.saturating_sub(unstored), "game");
        let (old, refused) = (self.already_here, self.refusals.len());
        let mut text = format!("Kept {kept}; {old} there already; {refused} refused");
        if unstored > 0 {
            text += &format!("; {unstored} did not fit");
        }
        if unread > 0 {
            text += &format!("; {} not read", counted(unread, "file"));
        }
        match self.refusals.first() {
            Some(first) => home.messages().refuse(format!("{text}. {first}")),
            None => home.messages().note(format!("{text}.")),
        }
    }
}
