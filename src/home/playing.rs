//! What the home does as a game starts, is continued and ends.

use std::path::{Path, PathBuf};

use super::Home;
use super::autosave::Autosave;
use super::problem::{Problem, Result};
use super::progress::bot_match;
use super::ranking::{Rank, RankFacts, why_unranked};
use super::recording_file::Destination;
use super::summary::Summary;
use crate::replay::{Header, Id, Identity, Recorder, Replay};

pub(crate) struct Continuation {
    pub past: Replay,
    /// Whether the game is the player's own, and its later pieces have not been seen.
    pub is_a_first_try: bool,
}

impl Home {
    /// Sends new games to the file that `--record` named.
    pub fn record_to(&mut self, destination: Destination) {
        self.session.destination = Some(destination);
    }

    /// `began` is in seconds since 1970.
    pub fn new_identity(&mut self, id: Id, began: u64, continues: Option<Id>) -> Identity {
        if self.games.revision() == 0 {
            // The game itself will say so if the recordings folder cannot be used.
            let _ = self.try_refresh();
        }
        Identity { id, home: self.owner.id(), began, continues, order: self.take_next_order(began) }
    }

    /// Returns an order that comes after all the player's games, even if the clock has gone back.
    pub(super) fn take_next_order(&mut self, now: u64) -> u64 {
        let newest = self.games.index.summaries().find(|game| self.owner.owns(game));
        let latest = newest.map_or(0, |game| game.order).max(self.session.latest_order);
        let order = now.max(latest.saturating_add(1));
        self.session.latest_order = order;
        if !self.progress.file.value.levels.is_empty() {
            let homes = self.owner.file.value.homes();
            self.progress.file.update_quietly(move |it| it.close_release_3_record(&homes, order));
        }
        order
    }

    /// `past_events` is how many events the game starts with.
    pub fn start_recording(
        &mut self,
        header: &Header,
        past_events: usize,
        is_continued: bool,
    ) -> Autosave {
        self.session.start(header, past_events, is_continued)
    }

    /// Saves a game and ranks it. What cannot be saved waits for [`retry_saves`](Self::retry_saves).
    pub fn finish_recording(&mut self, mut autosave: Autosave, recorder: &Recorder) -> Rank {
        let record = recorder.record();
        let id = record.header.identity.expect("only a game that has an id is recorded").id;
        let side = recorder.arena().game(record.header.players.own_seat);
        let game = Summary::new(id, &record.header, side, record.now().events);
        self.owner.claim_id();
        if !autosave.close(recorder) {
            return why_unranked(game.rank_facts(&self.owner)).map_or(Ok(None), Err);
        }
        // A failure is told below, when the save has been tried once more.
        let is_saved = autosave.save().is_ok();
        let path = autosave.file.path.clone();
        self.session.played.push((autosave, game.clone()));
        let is_in_folder = is_saved && path.parent() == Some(&self.storage.paths.replays);
        let name = path.strip_prefix(&self.storage.paths.replays).unwrap_or(&path);
        if is_in_folder {
            self.games.index.add(&self.storage, name);
        } else if let Some(result) = bot_match(&game) {
            self.progress
                .file
                .change(move |file| _ = file.matches_elsewhere.insert(id, result.clone()));
        }
        let rank = self.rank(&game, name);
        if let Some(problem) = self.retry_saves().first() {
            self.storage.messages.refuse(problem);
        }
        rank
    }

    fn rank(&mut self, game: &Summary, recording: &Path) -> Rank {
        let mut facts = game.rank_facts(&self.owner);
        if why_unranked(facts).is_none() {
            // Another running copy may have ended the same game. The next menu reports a failure.
            let _ = self.reload();
            facts = RankFacts { has_ended_before: self.has_another_ending(game), ..facts };
        }
        if facts.has_ended_before {
            let id = game.id();
            self.owner.file.change(move |file| _ = file.second_endings.insert(id));
        } else if why_unranked(facts).is_none() {
            self.scores.add(game, recording, self.owner.id());
        }
        self.rebuild();
        why_unranked(facts).map_or_else(|| Ok(self.scores.place_of(game)), Err)
    }

    fn has_another_ending(&self, game: &Summary) -> bool {
        let is_another_ending = |other: &Summary| {
            let is_same_game = other.seed == game.seed && other.origin.is_first_try();
            is_same_game && other.id() != game.id() && other.has_ended()
        };
        self.scores.has_another_ending_of(game)
            || self.games.index.summaries().any(is_another_ending)
    }

    /// Loads an unfinished game, unless another running copy has taken it meanwhile.
    pub fn continue_game(&mut self, id: Id) -> Result<Continuation> {
        self.try_refresh()?;
        let saved = self.games.unfinished().iter().find(|game| game.ids().any(|part| part == id));
        let Some((saved, game)) = saved.and_then(|saved| Some((saved, saved.summary()?))) else {
            return Err(Problem::new("That game has gone, or is being played."));
        };
        let was_seen_ahead = self.owner.file.value.seen_ahead.contains(&Id(game.seed))
            || self.games.index.summaries().any(|other| other.sees_ahead_of(game));
        let is_a_first_try = self.owner.owns(game) && !was_seen_ahead;
        Ok(Continuation { past: self.games.load(saved)?, is_a_first_try })
    }

    /// Notes that a fresh game's pieces are about to be dealt again, so that it can no longer rank.
    pub fn note_seen_ahead(&mut self, seed: u64) {
        self.owner.note_seen_ahead(vec![Id(seed)]);
    }

    /// Returns the games that have been played since the program started, with their files.
    pub fn saved_games(&self) -> Vec<(PathBuf, Summary)> {
        let saved = self.session.played.iter().filter(|(autosave, _)| autosave.is_on_disk());
        saved.map(|(autosave, game)| (autosave.file.path.clone(), game.clone())).collect()
    }
}
