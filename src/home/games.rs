//! The home's games, with their names and stars from `labels.json`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::index::Index;
use super::json_file::{JsonFile, NewerFields};
use super::matches::{Found, Library, LibraryEntry, Search, commonest_first};
use super::owner::Owner;
use super::problem::{Problem, Result};
use super::saved_game::{Label, SavedGame, group};
use super::storage::Storage;
use super::summary::{Summary, WORTHWHILE_PIECES};
use crate::engine::{Mode, Rules, Setup};
use crate::replay::{Id, Origin, Replay};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct LabelFile {
    pub games: BTreeMap<Id, Label>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

/// The default lets everything through, even files that cannot be read.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Filter {
    /// The title of a kind of game, such as `sprint`.
    pub title: Option<&'static str>,
    pub rules: Option<Rules>,
    pub only_complete: bool,
    pub only_starred: bool,
    /// Whether to list only the drills, or only the other games. A drill with a label is a game.
    pub drills: Option<bool>,
}

impl Filter {
    pub(super) fn passes(self, game: &SavedGame) -> bool {
        let is_a_drill = game.summary().is_some_and(Summary::is_a_drill) && !game.is_labelled();
        self.title.is_none_or(|title| game.summary().is_some_and(|it| title == it.kind().title()))
            && self
                .rules
                .is_none_or(|rules| game.summary().is_some_and(|it| rules == it.kind().rules()))
            && (!self.only_complete || game.summary().is_some_and(Summary::is_complete))
            && (!self.only_starred || game.is_starred())
            && self.drills.is_none_or(|wanted| wanted == is_a_drill)
    }
}

/// Positions in the list of all games.
type Positions = Rc<[usize]>;

/// Some of the games, newest first.
pub(crate) struct GameList<'a> {
    all: &'a [SavedGame],
    positions: Positions,
}

impl<'a> GameList<'a> {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    pub fn get(&self, n: usize) -> Option<&'a SavedGame> {
        Some(&self.all[*self.positions.get(n)?])
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &'a SavedGame> + use<'a> {
        let (all, positions) = (self.all, Rc::clone(&self.positions));
        (0..positions.len()).map(move |n| &all[positions[n]])
    }

    pub fn summaries(&self) -> impl DoubleEndedIterator<Item = &'a Summary> + use<'a> {
        self.iter().filter_map(SavedGame::summary)
    }
}

pub(crate) struct Games {
    storage: Rc<Storage>,
    pub(super) index: Index,
    pub(super) labels: JsonFile<LabelFile>,
    all: Vec<SavedGame>,
    unfinished: Positions,
    own: Positions,
    /// The player's complete games on a chosen seed, such as the daily one.
    seeded: Positions,
    library: Library,
    revision: u64,
}

impl Games {
    pub(super) fn open(storage: &Rc<Storage>) -> Self {
        Self {
            storage: Rc::clone(storage),
            index: Index::default(),
            labels: JsonFile::open(storage, "labels.json"),
            all: Vec::new(),
            unfinished: Rc::default(),
            own: Rc::default(),
            seeded: Rc::default(),
            library: Library::default(),
            revision: 0,
        }
    }

    /// Returns every game, newest first, and an entry for each file that cannot be read.
    pub fn all(&self) -> &[SavedGame] {
        &self.all
    }

    pub fn filtered(&self, filter: Filter) -> GameList<'_> {
        self.list(&(0..self.all.len()).filter(|&n| filter.passes(&self.all[n])).collect())
    }

    /// Returns every match and every other game, newest first.
    pub fn library(&self) -> &[Rc<LibraryEntry>] {
        &self.library.entries
    }

    pub fn search(&self, search: &Search) -> Found {
        self.library.search(search, &self.all)
    }

    /// Counts the player's own matches that have any of these games as a round.
    pub fn own_matches_among(&self, games: impl Iterator<Item = Id>) -> usize {
        let games: HashSet<Id> = games.collect();
        let is_among = |&round: &usize| self.all[round].ids().any(|id| games.contains(&id));
        let matches = self.library().iter().filter(|it| it.is_own && it.score.is_some());
        matches.filter(|entry| entry.rounds.iter().any(is_among)).count()
    }

    /// Returns the imported games that are not the player's own, each with the names in it.
    fn unclaimed_imports(&self) -> impl Iterator<Item = (Id, &[String])> {
        let rounds = self.library().iter().filter(|it| !it.is_own).flat_map(|it| &it.rounds);
        let games = rounds.filter_map(|&round| self.all[round].summary());
        games.filter_map(|game| Some((game.id(), &game.import.as_ref()?.names[..])))
    }

    /// Says whether there is an imported game that the player could claim by its name.
    pub fn has_unclaimed_imports(&self) -> bool {
        self.unclaimed_imports().any(|(_, names)| !names.is_empty())
    }

    /// Returns the names in those games, each with how many it is in, the commonest first.
    pub fn unclaimed_names(&self) -> Vec<(String, usize)> {
        commonest_first(self.unclaimed_imports().flat_map(|(_, names)| names))
    }

    pub fn unclaimed_games_of(&self, name: &str) -> Vec<Id> {
        let has_it = |names: &[String]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        self.unclaimed_imports().filter(|(_, names)| has_it(names)).map(|(id, _)| id).collect()
    }

    /// Returns the games that are worth offering to continue.
    pub fn unfinished(&self) -> GameList<'_> {
        self.list(&self.unfinished)
    }

    /// Returns the games that were played in this home from their own start, and are not in play.
    pub fn own(&self) -> GameList<'_> {
        self.list(&self.own)
    }

    /// Returns the player's quickest game on this setup's seed, such as their best daily game.
    pub fn quickest_on_seed(&self, setup: &Setup) -> Option<&Summary> {
        let wanted = (setup.seed(), setup.level(), setup.kind());
        let games = self.list(&self.seeded).summaries();
        games.filter(|it| (it.seed, it.level, it.kind()) == wanted).min_by_key(|game| game.ticks)
    }

    /// Returns a number that changes whenever the games may have. It is 0 until they are first read.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Finds a game by the id of any of its parts.
    pub fn find(&self, id: Id) -> Option<&SavedGame> {
        self.all.iter().find(|game| game.ids().any(|part| part == id))
    }

    /// Says whether a game may have this name, without reading any recording.
    pub fn knows_name(&self, name: &str) -> bool {
        self.labels.value.games.values().any(|label| label.name == name)
    }

    /// Finds the newest game that has this name.
    pub fn named(&self, name: &str) -> Option<&SavedGame> {
        self.all.iter().find(|game| game.name() == Some(name))
    }

    pub fn path_of(&self, game: &SavedGame) -> PathBuf {
        self.storage.paths.replays.join(game.file_name())
    }

    pub fn load(&self, game: &SavedGame) -> Result<Replay> {
        self.storage.read_game(&self.path_of(game))
    }

    pub fn load_by_id(&self, id: Id) -> Result<Replay> {
        self.load(self.find(id).ok_or_else(|| Problem::new("That game has gone."))?)
    }

    /// An empty name takes the game's name away.
    pub fn rename(&mut self, id: Id, name: &str) {
        let name = name.trim().to_owned();
        self.change_labels(&[id], move |label| label.name.clone_from(&name));
    }

    pub fn set_starred(&mut self, games: &[Id], is_starred: bool) {
        self.change_labels(games, move |label| label.starred = is_starred);
    }

    /// Every part of a game gets the change, or an earlier part would bring the old label back.
    fn change_labels(&mut self, games: &[Id], change: impl Fn(&mut Label) + 'static) {
        let parts_of = |&id: &Id| self.find(id).map_or(vec![id], |game| game.ids().collect());
        let ids: Vec<Id> = games.iter().flat_map(parts_of).collect();
        self.labels.update(move |file| {
            for &id in &ids {
                change(file.games.entry(id).or_default());
            }
            file.games.retain(|_, label| *label != Label::default());
        });
        self.apply_labels();
    }

    /// Gives each game the labels of all its parts, and saves them under its latest part's id, so
    /// that they outlast the earlier files.
    fn apply_labels(&mut self) {
        let (labels, mut inherited) = (&self.labels.value.games, Vec::new());
        for game in &mut self.all {
            let Some(id) = game.summary().map(Summary::id) else { continue };
            let own = labels.get(&id).cloned().unwrap_or_default();
            let mut label = own.clone();
            for earlier in game.ids().filter_map(|id| labels.get(&id)) {
                label.merge(earlier);
            }
            if label != own {
                inherited.push((id, label.clone()));
            }
            game.label = label;
        }
        if !inherited.is_empty() {
            self.labels.update_quietly(move |file| {
                for (id, label) in &inherited {
                    file.games.entry(*id).or_default().merge(label);
                }
            });
        }
        self.library.forget_the_last_search();
        self.revision += 1;
    }

    /// Works the games and their lists out again from the index.
    pub(super) fn rebuild(&mut self, owner: &Owner) {
        if !std::mem::replace(&mut self.index.is_grouped, true) {
            self.all = group(&self.index.recordings);
        }
        self.library = Library::of(&self.all, owner);
        self.apply_labels();
        let mut kinds = HashSet::new();
        self.unfinished = self.select(|game| {
            let is_solo = game.puzzle.is_none() && game.versus.is_none() && game.import.is_none();
            let was_left = is_solo && !game.has_ended();
            // Every retry and drill leaves a short practice game.
            let is_latest_of_its_kind =
                was_left && kinds.insert(game.kind()) && game.kind().mode() != Mode::Practice;
            is_latest_of_its_kind || (was_left && game.pieces >= WORTHWHILE_PIECES)
        });
        self.own = self.select(|game| game.origin != Origin::TakenOver && owner.owns(game));
        self.seeded =
            self.select(|it| it.origin == Origin::Seeded && it.is_complete() && owner.owns(it));
    }

    /// Picks among the games that have an input, play as they were recorded and are not in play.
    fn select(&self, mut is_wanted: impl FnMut(&Summary) -> bool) -> Positions {
        let is_selected = |&n: &usize| {
            self.all[n].summary().is_some_and(|game| {
                let is_sound = game.inputs > 0 && game.plays_as_recorded;
                is_sound && !self.is_in_play(&self.all[n]) && is_wanted(game)
            })
        };
        (0..self.all.len()).filter(is_selected).collect()
    }

    /// Says whether any running copy is still writing one of the game's files.
    pub(super) fn is_in_play(&self, game: &SavedGame) -> bool {
        let Storage { disk, paths, .. } = &*self.storage;
        game.recordings().any(|file| {
            file.summary.as_ref().is_none_or(|summary| summary.is_cut_off)
                && disk.is_open(&paths.replays.join(&file.name))
        })
    }

    fn list(&self, positions: &Positions) -> GameList<'_> {
        GameList { all: &self.all, positions: Rc::clone(positions) }
    }
}
