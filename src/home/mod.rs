//! What is kept between games: recordings, scores, progress and settings. The [`Home`] reaches its
//! files only through the [`Disk`] that it is handed.
//!
//! Screens read the home's parts as they draw. Each change that touches several parts is a method
//! of `Home`, and ends by working out again all that follows from the games.

mod autosave;
pub(crate) mod dates;
pub(crate) mod disk;
mod exports;
mod games;
mod imported;
mod index;
mod json_file;
mod library;
mod matches;
mod messages;
mod migrate;
mod owner;
pub(crate) mod paths;
mod playing;
pub(crate) mod problem;
mod progress;
mod puzzles;
mod ranking;
mod recording_file;
#[cfg(any(test, feature = "browser"))]
mod restore;
mod review_cache;
mod saved_game;
mod scores;
mod session;
pub(crate) mod settings;
mod storage;
mod summary;
#[cfg(all(test, feature = "app"))]
mod tests;
mod themes;
mod trash;
mod workspace;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use autosave::Autosave;
pub(crate) use games::{Filter, Games};
pub(crate) use imported::{ImportTally, Importer};
pub(crate) use matches::{LibraryEntry, MatchScore, Search, commonest_first};
pub(crate) use messages::Messages;
pub(crate) use paths::Paths;
pub(crate) use playing::Continuation;
pub(crate) use progress::{TryOutcome, bot_name};
pub(crate) use puzzles::{OwnPuzzle, puzzle_id, training_id};
pub(crate) use ranking::{Rank, RankFacts, TABLES, why_unranked};
pub(crate) use recording_file::Destination;
#[cfg(any(test, feature = "browser"))]
pub(crate) use restore::SavedHome;
pub(crate) use review_cache::ReviewCache;
pub(crate) use saved_game::{MAX_NAME_CHARACTERS, SavedGame};
pub(crate) use scores::Best;
pub(crate) use summary::{
    PuzzleResult, Summary, WORTHWHILE_PIECES, daily_setup, id_of, is_daily, name_with_rules,
};
pub(crate) use themes::Themes;
pub(crate) use trash::{Deleted, KEPT_DAYS};

use self::disk::Disk;
use self::json_file::JsonFile;
use self::problem::{Problem, Result};
use self::storage::Storage;
use crate::replay::Id;

pub(crate) struct Home {
    pub games: Games,
    pub scores: scores::Scores,
    pub progress: progress::Progress,
    pub settings: settings::SettingsFiles,
    pub themes: Themes,
    pub puzzles: puzzles::Puzzles,
    pub exports: exports::Exports,
    pub workspace: workspace::Workspace,
    pub verdicts: ReviewCache,
    pub digests: ReviewCache,
    storage: Rc<Storage>,
    owner: owner::Owner,
    session: session::PlayedGames,
    /// What the lists, the scores and the progress were last worked out from.
    built_from: Option<Sources>,
}

/// All that [`Home::rebuild`] depends on, besides the recordings in the index.
#[derive(PartialEq)]
struct Sources {
    file_revisions: [u64; 4],
    recordings_in_play: Vec<PathBuf>,
}

impl Home {
    /// `new_id` becomes the home's id if it has none. Nothing is written to a home that is new, and
    /// there are no games until the first [`refresh`](Self::refresh).
    pub fn open(disk: Arc<dyn Disk>, paths: Paths, new_id: Id) -> Self {
        let storage = Rc::new(Storage::new(disk, paths));
        let scores = scores::Scores { file: JsonFile::open(&storage, "scores.json") };
        let mut home = Self {
            owner: owner::Owner::open(&storage, new_id, &scores.file.value),
            scores,
            games: Games::open(&storage),
            progress: progress::Progress::open(&storage),
            settings: settings::SettingsFiles::new(&storage),
            themes: Themes::default(),
            puzzles: puzzles::Puzzles::new(&storage),
            exports: exports::Exports::new(&storage),
            workspace: workspace::Workspace::open(&storage),
            verdicts: ReviewCache::of_verdicts(&storage),
            digests: ReviewCache::of_digests(&storage),
            session: session::PlayedGames::new(&storage),
            storage,
            built_from: None,
        };
        home.session.fetch_spare_games(&mut home.owner);
        home
    }

    pub fn load_themes(&mut self) {
        self.themes = Themes::load(&self.storage);
    }

    pub fn messages(&self) -> &Messages {
        &self.storage.messages
    }

    pub fn paths(&self) -> &Paths {
        &self.storage.paths
    }

    pub fn trash(&self) -> &trash::Trash {
        &self.storage.trash
    }

    /// Reads the settings. In a new home it writes them, together with the home's id.
    pub fn load_settings(&mut self) -> &settings::Settings {
        self.owner.claim_id();
        self.settings.load();
        self.load_themes();
        if let Err(why) = self.themes.find(&self.settings.own().theme) {
            self.messages().warn(Problem::at(&self.paths().settings, why));
        }
        self.settings.own()
    }

    /// Takes in whatever other programs have changed, and tells the player of any failure.
    pub fn refresh(&mut self) {
        let refreshed = self.try_refresh();
        self.storage.report(refreshed);
    }

    /// Refreshes the home. It fails, leaving no games, if the recordings cannot be listed.
    pub fn try_refresh(&mut self) -> Result<()> {
        let listed = self.reload();
        if !self.games.index.is_grouped || self.built_from != Some(self.sources()) {
            self.rebuild();
        }
        listed
    }

    /// Saves whatever could not be saved before, and returns why some of it still cannot be.
    pub fn retry_saves(&mut self) -> Vec<Problem> {
        let had_unsaved_games = self.session.has_unsaved_games();
        let mut results = self.session.save();
        let were_games_saved = had_unsaved_games && !self.session.has_unsaved_games();
        if self.session.fetch_spare_games(&mut self.owner) || were_games_saved {
            self.refresh();
        }
        results.extend([
            self.scores.file.save(),
            self.games.labels.save(),
            self.progress.file.save(),
        ]);
        results.extend([self.workspace.draft.save(), self.settings.save()]);
        // Until a game has been played, an id that cannot be written loses nothing.
        let id_saved = self.owner.file.save();
        results.extend((!self.session.played.is_empty()).then_some(id_saved));
        results.into_iter().filter_map(Result::err).collect()
    }

    /// Erases the oldest deletion in the trash, for a storage that says only afterwards that it is full.
    #[cfg(feature = "browser")]
    pub fn make_room(&self) -> bool {
        self.storage.make_room()
    }

    fn reload(&mut self) -> Result<()> {
        self.owner.file.reload();
        self.scores.file.reload();
        self.games.labels.reload();
        self.progress.file.reload();
        self.storage.trash.reload();
        self.puzzles = puzzles::Puzzles::new(&self.storage);
        self.games.index.refresh(&self.storage)
    }

    /// Works out again all that follows from the recordings in the index.
    fn rebuild(&mut self) {
        self.games.rebuild(&self.owner);
        self.scores.rebuild(&self.games, &self.owner);
        self.progress.rebuild(&self.games, &self.owner);
        self.built_from = Some(self.sources());
    }

    fn sources(&self) -> Sources {
        let in_play = self.games.all().iter().filter(|game| self.games.is_in_play(game));
        Sources {
            file_revisions: [
                self.owner.file.revision,
                self.scores.file.revision,
                self.games.labels.revision,
                self.progress.file.revision,
            ],
            recordings_in_play: in_play.map(|game| game.file_name().to_owned()).collect(),
        }
    }

    /// Says whether to ask the player which name in the imported games is theirs. They are asked
    /// only if none of those games is theirs yet, and only until they answer.
    pub fn should_ask_for_the_name(&self) -> bool {
        !self.owner.file.value.has_answered_the_name_question
            && !self.games.own().summaries().any(|game| game.import.is_some())
            && self.games.has_unclaimed_imports()
    }

    /// The name picks out the player's games from now on. `None` says that no name is theirs.
    pub fn answer_the_name_question(&mut self, name: Option<&str>) {
        if let Some(name) = name {
            self.settings.change(None, |settings| name.clone_into(&mut settings.name));
        }
        self.owner.file.update_quietly(|file| file.has_answered_the_name_question = true);
    }
}
