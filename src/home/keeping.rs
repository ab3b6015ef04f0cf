//! Giving each game a file, and trying again until all that could not be saved is.

use std::path::{Path, PathBuf};

use super::dates;
use super::paths::is_game;
use super::problem::{Problem, Result};

use super::recording_file::{Destination, RecordingFile};
use super::results::Rank;
use super::store::Store;
use super::summary::Summary;
use super::tape::Tape;
use crate::replay::{Header, Id, Identity, Recorder, Replay};

impl Store {
    /// `began` is in seconds since 1970.
    pub fn new_identity(&mut self, id: Id, began: u64, continues: Option<Id>) -> Identity {
        let shelf = self.known_shelf();
        let latest = shelf
            .summaries()
            .find(|game| self.ledger.value.owns(game))
            .map_or(0, |game| game.order);
        // The clock may have gone back, and the new game must still come after the others.
        self.latest_order = began.max(self.latest_order.max(latest).saturating_add(1));
        Identity { id, home: self.id, began, continues, order: self.latest_order }
    }

    /// `past` is how many inputs the game starts with. It is kept only if it gains one, unless it
    /// is a sequel, whose file marks the earlier game as continued, or `--record` named it.
    pub fn new_tape(&mut self, header: &Header, past: usize, is_a_sequel: bool) -> Tape {
        let chosen = if is_a_sequel {
            None
        } else {
            self.destination.as_mut().map(Destination::take_for_a_game)
        };
        let was_named = chosen.as_ref().is_some_and(|it| it.is_for_the_first_game);
        let began = header.identity.map_or(0, |identity| identity.began);
        let name =
            format!("{}_{}.replay", dates::for_file_name(began), header.setup.kind().title());
        let file = RecordingFile::new(
            self.disk.clone(),
            self.messages.clone(),
            chosen,
            self.paths.replays.join(name),
        );
        Tape::new(header, file, if is_a_sequel || was_named { 0 } else { past + 1 })
    }

    /// Saves a game and ranks it. What cannot be saved waits for [`try_again`](Self::try_again).
    pub fn keep(&mut self, mut tape: Tape, recorder: &Recorder) -> Rank {
        let record = recorder.record();
        let game = recorder.arena().game(record.header.players.own_seat);
        let id = record.header.identity.expect("a tape is only made for a game that has an id").id;
        let summary = Summary::new(id, &record.header, game, record.now().events);
        let is_worth_keeping = tape.close(recorder);
        self.claim_our_id();
        if is_worth_keeping {
            // A failure is told below, when it has been tried once more.
            let _ = tape.save(&self.paths.spare_folders[0]);
        }
        let rank = self.rank(&summary, tape.path());
        if is_worth_keeping {
            self.played.push((tape, summary));
        }
        self.save_or_say_why_not();
        rank
    }

    pub(super) fn save_or_say_why_not(&mut self) {
        self.try_again().first().into_iter().for_each(|problem| self.messages.refuse(problem));
    }

    /// Saves whatever is not saved yet, and returns why some of it still cannot be.
    pub fn try_again(&mut self) -> Vec<Problem> {
        let spare = &self.paths.spare_folders[0];
        let mut outcomes: Vec<Result<()>> =
            self.played.iter_mut().map(|(tape, _)| tape.save(spare)).collect();
        self.fetch_spare_games();
        outcomes.extend([self.scores.save(), self.labels.save(), self.tally.save()]);
        // Until a game has been played, a ledger that cannot be written loses nothing.
        let ledger = self.ledger.save();
        if !self.played.is_empty() {
            outcomes.push(ledger);
        }
        outcomes.into_iter().filter_map(Result::err).collect()
    }

    /// Brings home the games that had to wait in a spare folder. Any that cannot come yet stays there.
    pub(super) fn fetch_spare_games(&mut self) {
        for folder in self.paths.spare_folders.clone() {
            for name in self.disk.names(&folder).unwrap_or_default() {
                let from = folder.join(&name);
                if is_game(&from)
                    && self.disk.stamp(&from).is_some()
                    && !self.disk.is_open(&from)
                    && let Some(to) = self.fetch(&from, &self.paths.replays.join(name))
                {
                    self.played.iter_mut().for_each(|(tape, _)| tape.note_move(&from, &to));
                }
            }
            // This removes it only if it is empty.
            let _ = self.disk.remove(&folder);
        }
    }

    fn fetch(&mut self, from: &Path, to: &Path) -> Option<PathBuf> {
        let game = self.disk.read(from).ok()??;
        self.disk.make_folder(&self.paths.replays).ok()?;
        // The home may have been unable to note the id that the game was played under.
        if let Some(identity) = Replay::from_bytes(&game).ok().and_then(|it| it.header().identity) {
            self.ledger.change(move |ledger| ledger.claim(identity.home));
            self.ledger.save().ok()?;
        }
        // What was written before the disk filled is replaced, and any other file is left alone.
        if !self.disk.read(to).is_ok_and(|start| start.is_some_and(|it| game.starts_with(&it))) {
            return self.disk.move_file(from, to).ok();
        }
        self.disk.replace(to, &game).and_then(|()| self.disk.remove(from)).ok()?;
        Some(to.to_owned())
    }

    /// The games that have been played since the program started, with the files that hold them now.
    pub fn saved(&self) -> Vec<(PathBuf, Summary)> {
        let saved = self.played.iter().filter(|(tape, _)| tape.is_on_disk());
        saved.map(|(tape, game)| (tape.path().to_owned(), game.clone())).collect()
    }
}
