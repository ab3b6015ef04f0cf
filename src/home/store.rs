//! The one door through which the program reaches its home.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::best::Best;
use super::changes::Stamp;
use super::folders::Home;
use super::index;
use super::ledger::Ledger;
use super::recording_file::{Destination, Growing, holds};
use super::scores::Scores;
use super::settings::{self, Settings};
use super::shelf::Shelf;
use super::spare;
use super::summary::Summary;
use super::syncer::Syncer;
use super::tape::Tape;
use crate::app::files;
use crate::home::dates;
use crate::home::problem::{Problem, Result};
use crate::replay::{Header, Id, Identity, Recorder, Replay};

pub(crate) struct Store {
    pub home: Home,
    /// From `--record`.
    pub destination: Option<Destination>,
    /// Whether the next game is the one that `--record` named.
    is_first_game: bool,
    pub(super) ledger: Ledger,
    ledger_is_saved: bool,
    shelf: Option<Rc<Shelf>>,
    /// The recordings folder's, when the shelf was last brought up to date.
    folder_stamp: Option<Stamp>,
    syncer: Syncer,
    /// The greatest order that this copy has given or seen.
    latest_order: u64,
    /// What is waiting to be tried again.
    unsaved_games: Vec<(Tape, Summary)>,
    unsaved_results: Vec<Best>,
    saved: Vec<(PathBuf, Tape, Summary)>,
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
            ledger: saved.unwrap_or_else(|| Ledger::new(spare_id)),
            shelf: None,
            folder_stamp: None,
            syncer: Syncer::start(),
            latest_order: 0,
            unsaved_games: Vec::new(),
            unsaved_results: Vec::new(),
            saved: Vec::new(),
            news: problem.into_iter().collect(),
            home,
        };
        spare::bring_home(&store.home);
        if store.home.has_been_used() {
            store.take_stock();
        }
        store
    }

    /// Works out what the ledger should say, if it is lost or release 1 has been here.
    fn take_stock(&mut self) {
        let scores = Scores::load(&self.home).0;
        let mark = scores.mark_of_release_1();
        if self.ledger_is_saved && (mark.is_none() || mark == self.ledger.adopted_with) {
            return;
        }
        let shelf = self.shelf().unwrap_or_default();
        if !self.ledger_is_saved {
            let had_an_id = self.home.ledger.exists() || self.home.order.exists();
            let old_id = scores.home_id().or_else(|| shelf.commonest_home().filter(|_| had_an_id));
            self.ledger.id = old_id.unwrap_or(self.ledger.id);
        }
        self.ledger.adopt(shelf.games().map(|(_, game)| game), mark);
        self.ledger_is_saved = false;
        let _ = self.save_ledger();
        if let Some((_, latest)) = shelf.games().find(|(_, game)| self.ledger.played(game)) {
            self.note_order(latest.order);
        }
    }

    fn save_ledger(&mut self) -> Result<()> {
        if !(self.ledger_is_saved && self.home.ledger.exists()) {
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
        let shelf = self.shelf.get_or_insert_with(|| {
            let recordings;
            (self.folder_stamp, recordings) = index::load(cache);
            Rc::new(Shelf { folder: folder.clone(), recordings })
        });
        let stamp = Stamp::of_folder(folder);
        let has_the_same_names = stamp.is_some() && stamp == self.folder_stamp;
        if let Some(recordings) = index::update(folder, &shelf.recordings, has_the_same_names)? {
            index::save(cache, stamp.filter(|_| index::is_large(&recordings)), &recordings);
            *shelf = Rc::new(Shelf { folder: folder.clone(), recordings });
        } else if stamp != self.folder_stamp && index::is_large(&shelf.recordings) {
            index::save(cache, stamp, &shelf.recordings);
        }
        self.folder_stamp = stamp;
        let latest = shelf.games().find(|(_, game)| self.ledger.played(game));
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
        self.scores_but_for(None, shelf)
    }

    fn scores_but_for(&mut self, left_out: Option<Id>, shelf: &Shelf) -> (Scores, Option<Problem>) {
        let (mut scores, problem) = Scores::load(&self.home);
        let counts = |game: &Summary| game.has_a_result() && Some(game.id()) != left_out;
        let ours = shelf.games().filter(|(_, game)| counts(game) && self.ledger.played(game));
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

    /// For when a fresh game's pieces are about to be played again.
    pub fn note_tried(&mut self, seed: u64) {
        if self.ledger.note_tried(seed) {
            self.ledger_is_saved = false;
            let _ = self.save_ledger();
        }
    }

    /// `began` is in seconds since 1970.
    pub fn new_identity(&mut self, id: Id, began: u64, continues: Option<Id>) -> Identity {
        let noted = fs::read_to_string(&self.home.order).ok();
        let noted = noted.and_then(|text| text.trim().parse().ok()).unwrap_or(0);
        self.note_order(began.max(self.latest_order.max(noted).saturating_add(1)));
        Identity { id, home: self.ledger.id, began, continues, order: self.latest_order }
    }

    fn note_order(&mut self, order: u64) {
        self.latest_order = self.latest_order.max(order);
        // Without this note, a wrong clock could only put a game in the wrong place in a list.
        let _ = fs::write(&self.home.order, self.latest_order.to_string());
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
        let file = Growing::new(
            chosen,
            self.home.replays.join(name),
            self.home.spare.clone(),
            self.syncer.clone(),
        );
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
            // Only a result that seems to win a place is worth reading the shelf for.
            Scores::load(&self.home).0.insert(best.clone())?;
            let shelf = self.shelf().unwrap_or_default();
            self.scores_but_for(Some(identity.id), &shelf).0.insert(best)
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
                    self.saved.push((path, tape, summary));
                }
                Err(problem) => {
                    outcome = outcome.and(Err(problem));
                    self.unsaved_games.push((tape, summary));
                }
            }
        }
        for (from, to) in spare::bring_home(&self.home) {
            self.saved
                .iter_mut()
                .filter(|(path, ..)| *path == from)
                .for_each(|it| it.0 = to.clone());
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

    /// Waits for the disk, and returns this run's games with the paths that hold them now.
    pub fn saved(&self) -> Vec<(PathBuf, Summary)> {
        self.syncer.wait();
        let held = self.saved.iter().filter(|(path, tape, _)| holds(path, tape.bytes()));
        held.map(|(path, _, game)| (path.clone(), game.clone())).collect()
    }
}
