//! Forwarders for the screens that have not moved to [`Home`] yet. The file goes when they have.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::Arc;

use super::disk::Disk;
use super::problem::{Problem, Result};
use super::progress::{DrilledMistake, Tries};
use super::ranking::Unranked;
use super::settings::{self, Settings};
use super::*;
use crate::engine::{Kind, Seat, Setup, Winner};
use crate::replay::{Header, Id, Recorder, Replay};
use crate::study::Opener;
use crate::versus::BotLevel;

pub(crate) type Tape = Autosave;

crate::word::words!(Unranked {
    PlayedElsewhere => "it is not yours", EndedBefore => "it had ended already",
    Practice => "it is practice", NoTable => "it has no table", Raced => "it is a race",
    TakenOver => "it was taken over", KnownSeed => "its seed is known",
    HigherLevel => "not from level 1", Diverges => "it diverges",
    Unfinished => "it was not finished", NoInputs => "no key was pressed",
});

pub(crate) struct Store {
    home: Home,
    pub paths: Paths,
    pub messages: Messages,
    pub destination: Option<Destination>,
    pub exported: Vec<PathBuf>,
}

impl Deref for Store {
    type Target = Home;

    fn deref(&self) -> &Home {
        &self.home
    }
}

impl DerefMut for Store {
    fn deref_mut(&mut self) -> &mut Home {
        &mut self.home
    }
}

#[derive(Clone)]
pub(crate) struct Recording {
    pub name: OsString,
    pub summary: Option<Summary>,
    game: SavedGame,
}

#[derive(Default)]
pub(crate) struct Shelf {
    pub recordings: Vec<Recording>,
}

impl Shelf {
    pub fn game(&self, place: usize) -> Option<&Summary> {
        self.recordings[place].summary.as_ref()
    }

    fn places(&self, list: GameList) -> Vec<usize> {
        let names: std::collections::HashSet<_> = list.iter().map(SavedGame::file_name).collect();
        (0..self.recordings.len())
            .filter(|&n| names.contains(self.recordings[n].game.file_name()))
            .collect()
    }
}

pub(crate) struct Scores(Vec<(Kind, Best)>);

impl Scores {
    pub fn table(&self, kind: Kind) -> impl Iterator<Item = &Best> {
        self.0.iter().filter(move |it| it.0 == kind).map(|it| &it.1)
    }

    pub fn place_of(&self, game: &Summary) -> Option<usize> {
        self.table(game.kind()).position(|best| best.is_of(game)).map(|n| n + 1)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Label {
    pub name: String,
    pub starred: bool,
}

pub(crate) struct Labels(BTreeMap<Id, Label>);

impl Labels {
    pub fn name(&self, id: Id) -> Option<&str> {
        self.0.get(&id).map(|label| label.name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn is_starred(&self, id: Id) -> bool {
        self.0.get(&id).is_some_and(|label| label.starred)
    }
}

pub(crate) struct Catalogue {
    pub shelf: Arc<Shelf>,
    pub scores: Scores,
    pub labels: Labels,
}

impl Catalogue {
    pub fn filtered(&self, filter: Filter) -> Vec<usize> {
        let passes = |&n: &usize| {
            let mut game = self.shelf.recordings[n].game.clone();
            let label = self.shelf.game(n).and_then(|it| self.labels.0.get(&it.id()));
            Label { name: game.label.name, starred: game.label.starred } =
                label.cloned().unwrap_or_default();
            filter.passes(&game)
        };
        (0..self.shelf.recordings.len()).filter(passes).collect()
    }

    pub fn is_labelled(&self, game: &Summary) -> bool {
        self.labels.0.contains_key(&game.id())
    }
}

impl MenuChoices {
    pub fn change_option(&mut self, label: &str, options: &[u32], default: u32, step: isize) {
        let now = self.option(label, options, default);
        let place = options.iter().position(|&it| it == now).unwrap_or(0);
        if let Some(&next) = options.get(place.saturating_add_signed(step)) {
            self.options.insert(label.to_owned(), next);
            self.options.insert(format!("+{label}"), next);
        }
    }
}

impl Store {
    pub fn open(disk: Arc<dyn Disk>, paths: Paths, new_id: Id) -> Self {
        Self::from(Home::open(disk, paths, new_id))
    }

    pub fn from(home: Home) -> Self {
        let (paths, messages) = (home.paths().clone(), home.messages().clone());
        Self { home, paths, messages, destination: None, exported: Vec::new() }
    }

    pub fn settings(&mut self, seat: Option<Seat>) -> Settings {
        self.owner.claim_id();
        settings::load(&self.storage, seat)
    }

    pub fn save_settings(&self, old: &Settings, new: &Settings) -> Result<()> {
        settings::save(&self.storage, old, new).map(drop)
    }

    pub fn menu_choices(&mut self) -> MenuChoices {
        self.workspace.menu_choices().clone()
    }

    /// An option whose label starts with a plus sign is one that this copy of the choices has changed.
    pub fn save_menu_choices(&mut self, choices: &MenuChoices) {
        self.workspace.choose_menu_line(&choices.chosen);
        for (label, &value) in &choices.options {
            if let Some(label) = label.strip_prefix('+') {
                self.workspace.step_menu_option(label, &[value], value, 0);
            }
        }
    }

    pub fn shelf(&mut self) -> Result<Arc<Shelf>> {
        self.try_refresh()?;
        let recording = |game: &SavedGame| Recording {
            name: game.file_name().into(),
            summary: game.summary().cloned(),
            game: game.clone(),
        };
        Ok(Arc::new(Shelf { recordings: self.games.all().iter().map(recording).collect() }))
    }

    pub fn checked_shelf(&mut self) -> Result<Arc<Shelf>> {
        self.shelf()
    }

    pub fn look_at_older_files(
        &self,
        _: Arc<Shelf>,
    ) -> impl FnMut() -> Option<bool> + Send + use<> {
        || Some(false)
    }

    pub fn path_of(&self, recording: &Recording) -> PathBuf {
        self.games.path_of(&recording.game)
    }

    pub fn game(&mut self, id: Id) -> Result<Replay> {
        self.games.load_by_id(id)
    }

    pub fn game_in(&self, recording: &Recording) -> Result<Replay> {
        self.games.load(&recording.game)
    }

    pub fn is_being_played(&self, recording: &Recording) -> bool {
        self.games.is_in_play(&recording.game)
    }

    pub fn unfinished(&self, shelf: &Shelf) -> Vec<usize> {
        shelf.places(self.games.unfinished())
    }

    pub fn own_games<'a>(
        &self,
        shelf: &'a Shelf,
    ) -> impl Iterator<Item = (&'a Summary, &'a Recording)> + use<'a> {
        let places = shelf.places(self.games.own()).into_iter();
        places.filter_map(|n| Some((shelf.game(n)?, &shelf.recordings[n])))
    }

    pub fn quickest_on_seed(&self, setup: &Setup, _: &Shelf) -> Option<&Summary> {
        self.games.quickest_on_seed(setup)
    }

    pub fn is_still_a_first_try(&mut self, game: &Summary, _: &Shelf) -> bool {
        self.continue_game(game.id()).is_ok_and(|it| it.is_a_first_try)
    }

    pub fn scores(&mut self, _: &Shelf) -> Scores {
        let table = |kind: Kind| self.home.scores.table(kind).map(move |best| (kind, best.clone()));
        Scores(TABLES.into_iter().flat_map(table).collect())
    }

    pub fn game_of_result(&mut self, best: &Best) -> Option<Replay> {
        self.load_result(best).ok()
    }

    pub fn catalogue(&mut self, shelf: Arc<Shelf>) -> Catalogue {
        Catalogue { labels: self.labels_of(&shelf), scores: self.scores(&shelf), shelf }
    }

    pub fn labels_of(&mut self, _: &Shelf) -> Labels {
        let label = |game: &SavedGame| {
            let label = Label { name: game.label.name.clone(), starred: game.label.starred };
            Some((game.summary()?.id(), label))
        };
        Labels(self.games.all().iter().filter(|it| it.is_labelled()).filter_map(label).collect())
    }

    pub fn change_label(&mut self, id: Id, shelf: &Shelf, change: impl Fn(&mut Label)) {
        let mut label = self.labels_of(shelf).0.remove(&id).unwrap_or_default();
        change(&mut label);
        self.games.rename(id, &label.name);
        self.games.set_starred(id, label.starred);
    }

    pub fn delete(&mut self, recordings: &[&Recording], _: &Shelf, now: u64) -> Vec<Problem> {
        self.home.delete(&recordings.iter().map(|it| it.game.clone()).collect::<Vec<_>>(), now)
    }

    pub fn has_deletions(&self) -> bool {
        self.trash().has(Deleted::Games)
    }

    pub fn undo_deletion(&mut self) -> Result<usize> {
        self.undelete(Deleted::Games)
    }

    pub fn empty_old_trash(&self, now: u64) {
        self.trash().remove_expired(now);
    }

    pub fn new_tape(&mut self, header: &Header, past: usize, is_a_sequel: bool) -> Tape {
        if let Some(destination) = self.destination.take() {
            self.record_to(destination);
        }
        self.start_recording(header, past, is_a_sequel)
    }

    pub fn keep(&mut self, tape: Tape, recorder: &Recorder) -> Rank {
        self.finish_recording(tape, recorder)
    }

    pub fn try_again(&mut self) -> Vec<Problem> {
        self.retry_saves()
    }

    pub fn saved(&self) -> Vec<(PathBuf, Summary)> {
        self.saved_games()
    }

    pub fn save_export(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.exports.save(name, bytes)?;
        self.exported.extend(self.home.exports.take_saved());
        Ok(path)
    }

    pub fn save_puzzle(&mut self, name: &str, puzzle: &Replay) -> Result<PathBuf> {
        self.puzzles.save(name, puzzle)
    }

    pub fn own_puzzles(&self) -> Result<Vec<(String, Result<Replay>)>> {
        let puzzles = puzzles::Puzzles::new(&self.storage);
        Ok(puzzles.own().iter().map(|it| (it.name.clone(), it.replay.clone())).collect())
    }

    pub fn openers(&self) -> Arc<[Opener]> {
        puzzles::Puzzles::new(&self.storage).openers()
    }

    pub fn load_tally(&mut self) {
        self.progress.file.reload();
    }

    pub fn tries(&self, puzzle: Id) -> Tries {
        self.progress.tries(puzzle)
    }

    pub fn add_to_the_tally(&mut self, puzzle: Id, change: impl Fn(&mut Tries)) {
        let mut added = Tries::default();
        change(&mut added);
        let [is_new_try, is_solved, is_helped] =
            [added.tried, added.solved, added.helped].map(|it| it > 0);
        self.progress.count_try(puzzle, TryOutcome { is_new_try, is_solved, is_helped });
    }

    pub fn recalls(&mut self) -> Vec<DrilledMistake> {
        self.progress.drilled_mistakes().to_vec()
    }

    pub fn note_a_drill(&mut self, game: Id, piece: u32, is_solved: bool, now: u64) {
        self.progress.count_mistake_drill(game, piece, is_solved, now);
    }

    /// The record is worked out from the recordings.
    pub fn count_a_match(&mut self, _: BotLevel, _: Winner) {}

    pub fn level_record(&mut self, level: BotLevel) -> LevelRecord {
        self.progress.level_record(level)
    }

    pub fn suggested_level(&mut self) -> BotLevel {
        self.refresh();
        self.progress.suggested_level()
    }

    pub fn accuracies(&mut self) -> BTreeMap<Id, Accuracy> {
        let ids = self.games.index.summaries().map(Summary::id);
        ids.filter_map(|id| Some((id, self.progress.accuracy(id)?.clone()))).collect()
    }

    pub fn keep_accuracy(&mut self, game: Id, accuracy: Accuracy) {
        self.progress.save_accuracy(game, accuracy);
    }
}
