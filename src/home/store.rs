//! The one door through which the program reaches its home.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::accuracy::Accuracies;
use super::disk::Disk;
use super::index::{self, Index, QUICK_LOOK};
use super::json_file::{FileState, JsonFile};
use super::labels::Labels;
use super::ledger::Ledger;
use super::menu_choices::MenuChoices;
use super::messages::Messages;
use super::migrate;
use super::paths::Paths;
use super::problem::{Problem, Result};
use super::recording_file::Destination;
use super::scores::Scores;
use super::settings::{self, Settings};
use super::shelf::{Recording, Shelf};
use super::summary::Summary;
use super::tally::Tally;
use super::tape::Tape;
use crate::engine::Seat;
use crate::replay::{Id, Replay};

/// A second copy of the home's id, so that a lost `home.json` does not make its games a stranger's.
const ID_FILE: &str = "home.id";

pub(crate) struct Store {
    pub(super) disk: Arc<dyn Disk>,
    pub paths: Paths,
    pub messages: Messages,
    /// Where `--record` sends games.
    pub destination: Option<Destination>,
    pub(super) id: Id,
    pub(super) ledger: JsonFile<Ledger>,
    pub(super) scores: JsonFile<Scores>,
    pub(super) labels: JsonFile<Labels>,
    pub(super) tally: JsonFile<Tally>,
    pub(super) accuracies: JsonFile<Accuracies>,
    menu: JsonFile<MenuChoices>,
    /// It is read when the shelf is first wanted.
    index: Option<Index>,
    /// The greatest order that this copy has given or seen.
    pub(super) latest_order: u64,
    /// The games that have been played since the program started, and the files that it has exported.
    pub(super) played: Vec<(Tape, Summary)>,
    pub exported: Vec<PathBuf>,
}

impl Store {
    /// `new_id` becomes the home's id if it has none. Nothing is written to a home that is new.
    pub fn open(disk: Arc<dyn Disk>, paths: Paths, new_id: Id) -> Self {
        let mut store = Self {
            ledger: JsonFile::new(&disk, paths.of("home.json")),
            scores: JsonFile::new(&disk, paths.of("scores.json")),
            labels: JsonFile::new(&disk, paths.of("labels.json")),
            tally: JsonFile::new(&disk, paths.of("tally.json")),
            accuracies: JsonFile::new(&disk, paths.of("accuracy.cache")),
            menu: JsonFile::new(&disk, paths.of("menu.cache")),
            disk,
            paths,
            messages: Messages::default(),
            destination: None,
            id: new_id,
            index: None,
            latest_order: 0,
            played: Vec::new(),
            exported: Vec::new(),
        };
        store.find_out_who_we_are();
        store.fetch_spare_games();
        store
    }

    fn find_out_who_we_are(&mut self) {
        let (ledger_id, adopted_with) = (self.ledger.load().id, self.ledger.value.adopted_with);
        let checksum = migrate::checksum_of_release_1(self.scores.load());
        let problems = [self.ledger.problem(), self.scores.problem()];
        problems.into_iter().flatten().for_each(|problem| self.messages.warn(problem));
        let copy = self.copy_of_the_id();
        let has_been_used =
            [&self.paths.settings, &self.paths.of("scores.json"), &self.paths.of("home.json")]
                .iter()
                .any(|file| self.disk.exists(file));
        if !has_been_used && copy.is_none() {
            return;
        }
        let is_lost = ledger_id.is_none() && !matches!(self.ledger.state, FileState::Unreadable(_));
        let mut id = ledger_id.or(copy).or(self.scores.value.home);
        if is_lost || (ledger_id.is_some() && checksum.is_some() && checksum != adopted_with) {
            let shelf = self.shelf().unwrap_or_default();
            id = id.or_else(|| {
                migrate::id_of_a_release_2_home(&*self.disk, &self.paths, shelf.summaries())
            });
            self.ledger.change(migrate::adoption(shelf.summaries(), checksum));
        }
        self.id = id.unwrap_or(self.id);
        for id in [Some(self.id), copy].into_iter().flatten().filter(|&id| Some(id) != ledger_id) {
            self.ledger.change(move |ledger| ledger.claim(id));
        }
        // In a read-only home, the first game will say that it cannot be saved.
        let _ = self.save_the_ledger();
    }

    fn copy_of_the_id(&self) -> Option<Id> {
        let text = self.disk.read(&self.paths.of(ID_FILE)).ok()??;
        u64::from_str_radix(str::from_utf8(&text).ok()?.trim(), 16).ok().map(Id)
    }

    pub(super) fn save_the_ledger(&mut self) -> Result<()> {
        let saved = self.ledger.save();
        if self.copy_of_the_id().is_none() {
            // It is only a second copy, and a failure to write the first is told.
            let _ = self.disk.replace(&self.paths.of(ID_FILE), format!("{}\n", self.id).as_bytes());
        }
        saved
    }

    /// Makes sure that the ledger has our id, as it must before any game is saved under that.
    pub(super) fn claim_our_id(&mut self) {
        let id = self.id;
        if self.ledger.load().id != Some(id) {
            self.ledger.change(move |ledger| ledger.claim(id));
            // A failure is told when a game is saved, and tried again until then.
            let _ = self.save_the_ledger();
        }
    }

    /// This is the first call to write to a new home, which makes it one.
    pub fn settings(&mut self, seat: Option<Seat>) -> Settings {
        self.claim_our_id();
        let (settings, problems) = settings::load(&*self.disk, &self.path_of_settings(seat), seat);
        problems.iter().for_each(|problem| self.messages.warn(problem));
        settings
    }

    pub fn save_settings(&self, old: &Settings, new: &Settings) -> Result<()> {
        settings::save(&*self.disk, &self.path_of_settings(new.seat), old, new)
    }

    fn path_of_settings(&self, seat: Option<Seat>) -> PathBuf {
        let own = &self.paths.settings;
        seat.map_or_else(|| own.clone(), |seat| own.with_file_name(format!("player{seat}.toml")))
    }

    pub fn menu_choices(&mut self) -> MenuChoices {
        self.menu.load().clone()
    }

    pub fn save_menu_choices(&mut self, choices: &MenuChoices) {
        let choices = choices.clone();
        self.menu.change(move |saved| saved.take_in(&choices));
        // Losing them costs a few key presses, so no failure is told.
        let _ = self.menu.save();
    }

    /// The recordings as they are now, after a quick look at the folder.
    pub fn shelf(&mut self) -> Result<Arc<Shelf>> {
        self.shelf_looking_at(QUICK_LOOK)
    }

    /// The same, after a look at every file.
    pub fn checked_shelf(&mut self) -> Result<Arc<Shelf>> {
        self.shelf_looking_at(usize::MAX)
    }

    fn shelf_looking_at(&mut self, files: usize) -> Result<Arc<Shelf>> {
        let index = self.index.get_or_insert_with(|| Index::load(&*self.disk, &self.paths));
        index.refresh(&*self.disk, &self.paths, files)?;
        Ok(Arc::clone(&index.shelf))
    }

    /// A job, in steps, that looks at the files which a quick look leaves out. It ends by saying
    /// whether any has changed, so that [`checked_shelf`](Self::checked_shelf) is called for.
    pub fn look_at_older_files(
        &self,
        shelf: Arc<Shelf>,
    ) -> impl FnMut() -> Option<bool> + Send + use<> {
        let (disk, folder, mut next) =
            (Arc::clone(&self.disk), self.paths.replays.clone(), QUICK_LOOK);
        move || {
            let Some(recording) = shelf.recordings.get(next) else { return Some(false) };
            next += 1;
            if index::is_unchanged(&*disk, &folder, recording) { None } else { Some(true) }
        }
    }

    /// The shelf as it was last read, or if it never has been, as it is now.
    pub(super) fn known_shelf(&mut self) -> Arc<Shelf> {
        match &self.index {
            Some(index) => Arc::clone(&index.shelf),
            None => self.shelf().unwrap_or_default(),
        }
    }

    pub fn path_of(&self, recording: &Recording) -> PathBuf {
        self.paths.replays.join(&recording.name)
    }

    pub(super) fn read_game(&self, path: &Path) -> Result<Replay> {
        let file = self.disk.read(path).map_err(|error| Problem::reading(path, &error))?;
        let file = file.ok_or_else(|| Problem::at(path, "it has gone"))?;
        let game =
            Replay::from_bytes(&file).map_err(|error| Problem::in_game_file(path, &error))?;
        Ok(game.seen_from_its_own_seat())
    }

    pub fn game(&mut self, id: Id) -> Result<Replay> {
        let shelf = self.shelf()?;
        self.game_in(shelf.find(id).ok_or_else(|| Problem::new("That game has gone."))?.1)
    }

    /// For one file of the shelf, which may be one of several copies, or have no id to ask by.
    pub fn game_in(&self, recording: &Recording) -> Result<Replay> {
        self.read_game(&self.path_of(recording))
    }

    pub fn is_being_played(&self, recording: &Recording) -> bool {
        self.disk.is_open(&self.path_of(recording))
    }

    /// The places on the shelf of the games that are worth offering to continue, newest first.
    pub fn unfinished(&self, shelf: &Shelf) -> Vec<usize> {
        shelf.unfinished(|recording| self.is_being_played(recording))
    }

    /// For when a fresh game's pieces are about to be played again.
    pub fn note_seen_ahead(&mut self, seed: u64) {
        if !self.ledger.value.tried.contains(&Id(seed)) {
            self.ledger.change(move |ledger| _ = ledger.tried.insert(Id(seed)));
            // A failure is tried again later, and told then.
            let _ = self.ledger.save();
        }
    }
}
