//! The one door through which the program reaches its home.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::folders::Home;
use super::growing::{Destination, Growing, holds};
use super::index::{self, Listing};
use super::ledger::Ledger;
use super::scores::{Best, Scores};
use super::settings::{self, Settings};
use super::shelf::Shelf;
use super::summary::Summary;
use super::syncer::Syncer;
use super::tape::Tape;
use crate::app::problem::{Problem, Result};
use crate::app::{dates, files};
use crate::replay::{Header, Id, Identity, Recorder, Replay};

pub(crate) struct Store {
    pub home: Home,
    /// From `--record`.
    pub destination: Option<Destination>,
    /// Whether the next game is the one that `--record` named.
    is_first_game: bool,
    ledger: Ledger,
    ledger_is_saved: bool,
    shelf: Option<Rc<Shelf>>,
    syncer: Syncer,
    /// The greatest order that this copy has given or seen.
    latest_order: u64,
    /// What is waiting to be tried again.
    unsaved_games: Vec<(Tape, Summary)>,
    unsaved_results: Vec<Best>,
    saved: Vec<(PathBuf, Tape)>,
    /// For the caller to take and tell.
    pub news: Vec<Problem>,
}

impl Store {
    /// `spare_id` becomes the home's id if it has none. Nothing is written to a home that is new.
    pub fn open(home: Home, destination: Option<Destination>, spare_id: Id) -> Self {
        let (saved, problem) = match Ledger::load(&home.ledger) {
            Ok(saved) => (saved, None),
            Err(problem) => (None, Some(problem)),
        };
        let mut store = Self {
            destination,
            is_first_game: true,
            ledger_is_saved: saved.is_some(),
            ledger: saved.unwrap_or_else(|| Ledger::new(spare_id, [].into_iter())),
            shelf: None,
            syncer: Syncer::start(),
            latest_order: 0,
            unsaved_games: Vec::new(),
            unsaved_results: Vec::new(),
            saved: Vec::new(),
            news: problem.into_iter().collect(),
            home,
        };
        if !store.ledger_is_saved && store.home.has_been_used() {
            // Release 1 kept no ledger, and the scores have the id of one that was lost.
            let id = Scores::load(&store.home).0.home_id().unwrap_or(spare_id);
            if let Ok(shelf) = store.shelf() {
                store.ledger = Ledger::new(id, shelf.games().map(|(_, game)| game));
            }
            let _ = store.save_ledger();
        }
        store
    }

    fn save_ledger(&mut self) -> Result<()> {
        if !self.ledger_is_saved {
            self.news.extend(self.ledger.save(&self.home.ledger)?);
            self.ledger_is_saved = true;
        }
        Ok(())
    }

    /// The first call to write to a new home, which makes it one.
    pub fn settings(&mut self) -> (Settings, Vec<Problem>) {
        // In a read-only home, the first game will say that it cannot be saved.
        let _ = self.save_ledger();
        settings::load(&self.home.settings)
    }

    pub fn save_settings(&self, old: &Settings, new: &Settings) -> Result<()> {
        settings::save(&self.home.settings, old, new)
    }

    /// The recordings as they are now.
    pub fn shelf(&mut self) -> Result<Rc<Shelf>> {
        let (folder, cache) = (&self.home.replays, &self.home.index);
        let is_first = self.shelf.is_none();
        let (listing, cached) = rayon::join(
            || Listing::of(folder),
            || if is_first { index::load(cache) } else { Vec::new() },
        );
        let shelf = self
            .shelf
            .get_or_insert_with(|| Rc::new(Shelf { folder: folder.clone(), recordings: cached }));
        if let Some(recordings) = listing?.update(folder, &shelf.recordings) {
            index::save(cache, &recordings);
            *shelf = Rc::new(Shelf { folder: folder.clone(), recordings });
        }
        let latest = shelf.games().find(|(_, game)| game.home() == Some(self.ledger.id));
        self.latest_order = self.latest_order.max(latest.map_or(0, |(_, game)| game.order));
        Ok(Rc::clone(shelf))
    }

    pub fn load(&self, path: &Path) -> Result<Replay> {
        files::load_quietly(path)
    }

    pub fn trouble_with_scores(&self) -> Option<Problem> {
        Scores::load(&self.home).1
    }

    /// The best results, with any that the recordings have and the file lacks.
    pub fn scores(&mut self, shelf: &Shelf) -> (Scores, Option<Problem>) {
        let (mut scores, problem) = Scores::load(&self.home);
        let ours =
            shelf.games().filter(|(_, game)| game.has_a_result() && self.ledger.played(game));
        for best in scores.missing(ours, shelf, &self.home) {
            if !self.unsaved_results.contains(&best) {
                self.unsaved_results.push(best);
            }
        }
        self.unsaved_results.iter().for_each(|best| _ = scores.insert(best.clone()));
        // They are shown all the same, and are tried again later.
        let _ = self.save_results();
        (scores, problem)
    }

    /// Whether an unfinished game could still rank if it were continued.
    pub fn may_rank(&self, game: &Summary, shelf: &Shelf) -> bool {
        self.ledger.played(game)
            && !self.ledger.has_tried(game.seed)
            && !shelf.has_seen_ahead_of(game)
    }

    /// For when a fresh game's pieces are about to be played again.
    pub fn note_tried(&mut self, seed: u64) {
        if self.ledger.note_tried(seed) {
            self.ledger_is_saved = false;
            let _ = self.save_ledger();
        }
    }

    /// `began` is in seconds since 1970.
    pub fn new_identity(&mut self, id: Id, began: u64, continues: Option<Id>) -> Identity {
        let noted =
            fs::read_to_string(&self.home.order).ok().and_then(|text| text.trim().parse().ok());
        self.latest_order = began.max(self.latest_order.max(noted.unwrap_or(0)).saturating_add(1));
        // Without this note, a wrong clock could only put a game in the wrong place in a list.
        let _ = fs::write(&self.home.order, self.latest_order.to_string());
        Identity { id, home: self.ledger.id, began, continues, order: self.latest_order }
    }

    /// `past` is how many inputs the game starts with. It is kept only if it gains one, unless it
    /// is a `sequel`, whose file marks the earlier game as continued, or `--record` named it.
    pub fn new_tape(&mut self, header: &Header, past: usize, is_sequel: bool) -> Tape {
        let chosen = self.destination.as_mut().filter(|_| !is_sequel).map(|destination| {
            // `--force` is for the file that was there before, not for the game just played.
            let replace = std::mem::take(&mut destination.replace);
            Destination { path: destination.path.clone(), replace }
        });
        let was_named = chosen.is_some() && std::mem::take(&mut self.is_first_game);
        let began = header.identity.map_or(0, |identity| identity.began);
        let name =
            format!("{}_{}.replay", dates::for_file_name(began), header.setup.kind().title());
        let file = Growing::new(chosen, self.home.replays.join(name), self.syncer.clone());
        Tape::new(header, file, if is_sequel || was_named { 0 } else { past + 1 })
    }

    /// Saves a game and ranks it, and returns the place that it won, if any. What cannot be saved
    /// is kept for [`try_again`](Self::try_again).
    pub fn keep(&mut self, mut tape: Tape, recorder: &Recorder) -> (Option<usize>, Result<()>) {
        let (record, game) = (recorder.record(), recorder.game());
        let Some(identity) = record.header.identity.filter(|_| tape.close(record, game)) else {
            return (None, Ok(()));
        };
        let summary = Summary::new(identity.id, &record.header, game, record.now().inputs);
        let place = Best::of(&summary, Path::new(""), &self.home).and_then(|best| {
            let mut scores = Scores::load(&self.home).0;
            self.unsaved_results.iter().for_each(|best| _ = scores.insert(best.clone()));
            scores.insert(best)
        });
        self.unsaved_games.push((tape, summary));
        (place, self.try_again())
    }

    /// Saves whatever is not saved yet, and tells of the first thing that still cannot be.
    pub fn try_again(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for (mut tape, summary) in std::mem::take(&mut self.unsaved_games) {
            match tape.save() {
                Ok(path) => {
                    self.news.extend(tape.take_news());
                    self.unsaved_results.extend(Best::of(&summary, &path, &self.home));
                    self.saved.push((path, tape));
                }
                Err(problem) => {
                    outcome = outcome.and(Err(problem));
                    self.unsaved_games.push((tape, summary));
                }
            }
        }
        let ledger = if self.saved.is_empty() { Ok(()) } else { self.save_ledger() };
        outcome.and(self.save_results()).and(ledger)
    }

    fn save_results(&mut self) -> Result<()> {
        if !self.unsaved_results.is_empty() {
            Scores::add(&self.home, self.ledger.id, &self.unsaved_results)?;
            self.unsaved_results.clear();
        }
        Ok(())
    }

    /// Waits for the disk, and returns the paths that hold this run's games now.
    pub fn saved_paths(&self) -> Vec<PathBuf> {
        self.syncer.wait();
        let held = self.saved.iter().filter(|(path, tape)| holds(path, tape.bytes()));
        held.map(|(path, _)| path.clone()).collect()
    }
}
