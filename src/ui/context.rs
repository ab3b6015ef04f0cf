//! What every screen shares.

use std::collections::HashMap;
use std::sync::Arc;

use super::effect::Effect;
use super::job::{Job, Runner};
use super::keyboard::Keyboard;
use super::sketch::Sketchbook;
use crate::engine::Seat;
use crate::export::Export;
use crate::home::problem::{Problem, shown};
use crate::home::settings::{Bindings, Device, Settings};
use crate::home::{Messages, Shelf, Store, dates};
use crate::replay::Replay;
use crate::versus::Socket;

/// All that the interface knows of the world. Each front end, and each test, hands in its own.
pub(crate) struct Outside {
    pub store: Store,
    /// It gives seconds since 1970.
    pub clock: Box<dyn Fn() -> u64>,
    /// It gives random numbers, for the seeds and the ids of games.
    pub seeds: Box<dyn FnMut() -> u64>,
    pub runner: Box<dyn Runner>,
    /// `None` where there is no network.
    pub network: Option<Box<dyn Network>>,
}

/// The way to a player on another machine.
pub(crate) trait Network {
    /// Starts to listen, and returns the invitation with the socket on which the guest will be heard.
    fn host(&self) -> Result<(String, Box<dyn Socket>), String>;
    /// If the host cannot be reached, the socket says why.
    fn join(&self, invitation: &str) -> Box<dyn Socket>;
}

struct PendingExport {
    file_name: String,
    /// Text goes to the clipboard as well.
    is_text: bool,
    bytes: Job<Result<Vec<u8>, String>>,
}

pub(crate) struct Context {
    pub store: Store,
    pub(super) clock: Box<dyn Fn() -> u64>,
    pub(super) seeds: Box<dyn FnMut() -> u64>,
    pub(super) runner: Box<dyn Runner>,
    pub(super) network: Option<Box<dyn Network>>,
    pub settings: Settings,
    /// Those of two players at one keyboard. They are read when they are first wanted.
    seat_settings: Option<[Settings; 2]>,
    /// Each file of settings as it was when last read or written.
    pub(super) saved_settings: HashMap<Option<Seat>, Settings>,
    pub(super) keyboard: Keyboard,
    /// The device that was used last, which the hints are for.
    pub(super) device: Device,
    pub messages: Messages,
    /// The front end plays these, and empties the list.
    pub sounds: Vec<Effect>,
    /// The front end puts this on the clipboard.
    pub to_copy: Option<String>,
    /// Why a match was cut short. The program ends by reporting it.
    pub failure: Option<Problem>,
    /// The board editor's work, which lasts until the program ends.
    pub(super) sketchbook: Sketchbook,
    exports: Vec<PendingExport>,
    /// It says whether the index has missed a change to an old recording.
    index_check: Option<Job<bool>>,
    has_checked_the_index: bool,
}

impl Context {
    pub fn open(Outside { mut store, clock, seeds, runner, network }: Outside) -> Self {
        let settings = store.settings(None);
        store.empty_old_trash(clock());
        Self {
            messages: store.messages.clone(),
            store,
            clock,
            seeds,
            runner,
            network,
            seat_settings: None,
            to_copy: None,
            failure: None,
            saved_settings: HashMap::from([(None, settings.clone())]),
            settings,
            keyboard: Keyboard::FULL,
            device: Device::Keyboard,
            sounds: Vec::new(),
            sketchbook: Sketchbook::default(),
            exports: Vec::new(),
            index_check: None,
            has_checked_the_index: false,
        }
    }

    /// For when the files have been replaced.
    #[cfg(feature = "browser")]
    pub fn read_the_settings_again(&mut self) {
        (self.settings, self.seat_settings) = (self.store.settings(None), None);
        self.saved_settings = HashMap::from([(None, self.settings.clone())]);
    }

    /// A seat has its own only after [`read_seat_settings`](Self::read_seat_settings).
    pub(super) fn settings_of(&self, seat: Option<Seat>) -> &Settings {
        self.seat_settings.as_ref().zip(seat).map_or(&self.settings, |(both, seat)| &both[seat])
    }

    pub(super) fn settings_of_mut(&mut self, seat: Option<Seat>) -> &mut Settings {
        self.seat_settings
            .as_mut()
            .zip(seat)
            .map_or(&mut self.settings, |(both, seat)| &mut both[seat])
    }

    /// Reading them writes their files, which a player who plays alone has no use for.
    pub(super) fn read_seat_settings(&mut self) {
        if self.seat_settings.is_none() {
            let both = Seat::BOTH.map(|seat| self.store.settings(Some(seat)));
            self.saved_settings.extend(both.clone().map(|it| (it.seat, it)));
            self.seat_settings = Some(both);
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
                Some(Job::start(&*self.runner, self.store.look_at_older_files(shelf.clone())));
        }
        shelf
    }

    /// For when some of a game's pieces are about to be dealt again, with those that follow.
    pub(super) fn note_looking_ahead(&mut self, game: &Replay) {
        if game.header().is_fresh() && game.last().is_playing() {
            self.store.note_seen_ahead(game.setup().seed());
        }
    }

    pub fn export(&mut self, export: Export, replay: &Replay) {
        let began = replay.header().identity.map_or_else(&self.clock, |identity| identity.began);
        let file_name = format!(
            "{}_{}{}",
            dates::for_file_name(began),
            replay.setup().kind().title(),
            export.ending()
        );
        let is_text = export.is_text();
        let bytes = Job::start(&*self.runner, export.steps(replay.clone()));
        self.exports.push(PendingExport { file_name, is_text, bytes });
        self.messages.note("Saving...");
    }

    /// The text is on screen or in a file too, so nothing is lost.
    pub fn note_a_failed_copy(&self) {
        let news = self
            .messages
            .good_news()
            .unwrap_or_default()
            .replace("Copied, and saved", "It is saved as");
        self.messages.refuse(format!("The clipboard cannot be used. {news}"));
    }

    pub fn is_exporting(&self) -> bool {
        !self.exports.is_empty()
    }

    /// Sees to the results of the work that belongs to no screen.
    pub fn finish_jobs(&mut self) {
        for mut export in std::mem::take(&mut self.exports) {
            match export.bytes.result() {
                None => self.exports.push(export),
                Some(Ok(bytes)) => {
                    if export.is_text {
                        self.to_copy = Some(String::from_utf8_lossy(&bytes).trim_end().to_owned());
                    }
                    let verb = if export.is_text { "Copied, and saved" } else { "Saved" };
                    match self.store.save_export(&export.file_name, &bytes) {
                        Ok(path) => self.messages.note(format!("{verb} {}", shown(&path))),
                        Err(problem) => self.messages.warn(problem),
                    }
                }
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
        for settings in [&self.settings].into_iter().chain(self.seat_settings.iter().flatten()) {
            if let Some(saved) = self.saved_settings.get_mut(&settings.seat)
                && saved != settings
            {
                self.store.save_settings(saved, settings)?;
                saved.clone_from(settings);
            }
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
