//! What every screen shares.

use std::sync::Arc;

use super::effect::Effect;
use super::job::{Job, Runner};
use super::keyboard::Keyboard;
use crate::export::Export;
use crate::home::problem::Problem;
use crate::home::settings::{Bindings, Device, Settings};
use crate::home::{Messages, Shelf, Store, dates};
use crate::replay::Replay;

/// All that the interface knows of the world. Each front end, and each test, hands in its own.
pub(crate) struct Outside {
    pub store: Store,
    /// It gives seconds since 1970.
    pub clock: Box<dyn Fn() -> u64>,
    /// It gives random numbers, for the seeds and the ids of games.
    pub seeds: Box<dyn FnMut() -> u64>,
    pub runner: Runner,
}

struct PendingExport {
    file_name: String,
    bytes: Job<Result<Vec<u8>, String>>,
}

pub(crate) struct Context {
    pub store: Store,
    pub(super) clock: Box<dyn Fn() -> u64>,
    pub(super) seeds: Box<dyn FnMut() -> u64>,
    pub(super) runner: Runner,
    pub settings: Settings,
    /// The settings as they were when last read or written.
    pub(super) saved_settings: Settings,
    pub(super) keyboard: Keyboard,
    /// The device that was used last, which the hints are for.
    pub(super) device: Device,
    pub messages: Messages,
    /// The front end plays these, and empties the list.
    pub sounds: Vec<Effect>,
    exports: Vec<PendingExport>,
    /// It says whether the index has missed a change to an old recording.
    index_check: Option<Job<bool>>,
    has_checked_the_index: bool,
}

impl Context {
    pub fn open(Outside { mut store, clock, seeds, runner }: Outside) -> Self {
        let settings = store.settings();
        store.empty_old_trash(clock());
        Self {
            messages: store.messages.clone(),
            store,
            clock,
            seeds,
            runner,
            saved_settings: settings.clone(),
            settings,
            keyboard: Keyboard::FULL,
            device: Device::Keyboard,
            sounds: Vec::new(),
            exports: Vec::new(),
            index_check: None,
            has_checked_the_index: false,
        }
    }

    pub(super) fn bindings(&self) -> &Bindings {
        self.settings.bindings(self.device)
    }

    pub(super) fn play(&mut self, effect: Option<Effect>) {
        self.sounds.extend(effect);
    }

    pub fn set_keyboard(&mut self, keyboard: Keyboard) {
        self.keyboard = keyboard;
        for problem in keyboard.unreachable(&self.settings.keys) {
            self.messages.warn(problem);
        }
    }

    pub(super) fn warning(&self) -> Option<String> {
        self.messages.bad_news().map(|text| self.store.paths.shortened(&text))
    }

    pub(super) fn note(&self) -> Option<String> {
        self.messages.good_news().map(|text| self.store.paths.shortened(&text))
    }

    /// If the recordings cannot be listed, it says why and gives none.
    pub(super) fn shelf(&mut self) -> Arc<Shelf> {
        let shelf =
            self.store.shelf().inspect_err(|it| self.messages.refuse(it)).unwrap_or_default();
        if !std::mem::replace(&mut self.has_checked_the_index, true) {
            self.index_check =
                Some(Job::start(&self.runner, self.store.look_at_older_files(shelf.clone())));
        }
        shelf
    }

    /// For when some of a game's pieces are about to be dealt again, with those that follow.
    pub(super) fn note_looking_ahead(&mut self, game: &Replay) {
        if game.header().is_fresh() && game.last().is_playing() {
            self.store.note_seen_ahead(game.setup().seed());
        }
    }

    pub(super) fn export(&mut self, export: Export, replay: &Replay) {
        let began = replay.header().identity.map_or_else(&self.clock, |identity| identity.began);
        let file_name = format!(
            "{}_{}{}",
            dates::for_file_name(began),
            replay.setup().kind().title(),
            export.ending()
        );
        let bytes = Job::start(&self.runner, export.steps(replay.clone()));
        self.exports.push(PendingExport { file_name, bytes });
        self.messages.note("Saving...");
    }

    pub fn is_exporting(&self) -> bool {
        !self.exports.is_empty()
    }

    /// Sees to the results of the work that belongs to no screen.
    pub fn finish_jobs(&mut self) {
        for export in std::mem::take(&mut self.exports) {
            match export.bytes.result() {
                None => self.exports.push(export),
                Some(Ok(bytes)) => self.store.save_export(&export.file_name, &bytes),
                Some(Err(why)) => self.messages.warn(why),
            }
        }
        if Job::finish(&mut self.index_check) == Some(true) {
            // The next menu will say so if the folder cannot be read.
            let _ = self.store.checked_shelf();
        }
    }

    pub(super) fn save_settings(&mut self) {
        if let Err(problem) = self.try_to_save_settings() {
            self.messages.refuse(problem);
        }
    }

    fn try_to_save_settings(&mut self) -> Result<(), Problem> {
        if self.settings != self.saved_settings {
            self.store.save_settings(&self.saved_settings, &self.settings)?;
            self.saved_settings = self.settings.clone();
        }
        Ok(())
    }

    /// Saves whatever could not be saved before, and returns why some of it still cannot be.
    pub fn try_again(&mut self) -> Vec<Problem> {
        let mut problems = self.store.try_again();
        problems.extend(self.try_to_save_settings().err());
        problems
    }
}
