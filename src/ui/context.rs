//! What every screen shares.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use super::keyboard::Keyboard;
use crate::app::paths::shown;
use crate::export::Keepsake;
use crate::home::dates;
use crate::home::key::Device;
use crate::home::problem::{Problem, Result};
use crate::home::settings::{Bindings, Settings};
use crate::home::{Home, Shelf, Store, Tally, Tape};
use crate::replay::{Recorder, Replay};
use crate::ui::Effect;
use crate::ui::job::Job;

/// All that the interface knows of the world. It is handed in, so that a test can supply its own.
pub(crate) struct Outside {
    pub store: Store,
    pub clock: Box<dyn Fn() -> SystemTime>,
    /// For ids too.
    pub seeds: Box<dyn FnMut() -> u64>,
}

pub(crate) struct Context {
    pub outside: Outside,
    pub settings: Settings,
    /// As they were when last read or written.
    pub(super) saved_settings: Settings,
    pub(super) keyboard: Keyboard,
    /// The one that was used last, which hints are for.
    pub(super) device: Device,
    /// Shown until the player has had a chance to read it.
    pub notice: Option<String>,
    /// Like the notice, but it is good news.
    pub note: Option<String>,
    /// As it was when a puzzle was last listed, opened or ended.
    pub(super) tally: Tally,
    exports: Vec<Job<Result<PathBuf>>>,
    /// What has been saved from the viewer.
    pub exported: Vec<PathBuf>,
    /// These two collect for the front end, which empties them.
    pub sounds: Vec<Effect>,
    pub warnings: Vec<Problem>,
}

impl Context {
    pub fn open(mut outside: Outside) -> Self {
        let (settings, mut problems) = outside.store.settings();
        problems.append(&mut outside.store.news);
        problems.extend(outside.store.trouble_with_scores());
        let mut context = Self {
            outside,
            saved_settings: settings.clone(),
            settings,
            keyboard: Keyboard::FULL,
            device: Device::Keyboard,
            notice: None,
            note: None,
            tally: Tally::default(),
            exports: Vec::new(),
            exported: Vec::new(),
            sounds: Vec::new(),
            warnings: Vec::new(),
        };
        problems.into_iter().for_each(|problem| context.warn(problem));
        if let (Some(notice), total @ 2..) = (&mut context.notice, context.warnings.len()) {
            notice.insert_str(0, &format!("1 of {total}: "));
        }
        context
    }

    pub(super) fn bindings(&self) -> &Bindings {
        self.settings.bindings(self.device)
    }

    pub(super) fn play(&mut self, effect: Option<Effect>) {
        if let Some(effect) = effect {
            self.sounds.push(effect);
        }
    }

    pub fn set_keyboard(&mut self, keyboard: Keyboard) {
        self.keyboard = keyboard;
        for problem in keyboard.unreachable(&self.settings.keys) {
            self.warn(problem);
        }
    }

    /// The recordings, or with a notice of why not, none.
    pub(super) fn shelf(&mut self) -> Rc<Shelf> {
        self.outside.store.shelf().unwrap_or_else(|problem| {
            self.tell(&problem);
            Rc::default()
        })
    }

    /// Hands a game to the store, and returns the place that it won, if any.
    pub(super) fn keep(&mut self, tape: Tape, recorder: &Recorder) -> Option<usize> {
        let (place, saved) = self.outside.store.keep(tape, recorder);
        self.pass_on_news();
        if let Err(problem) = saved {
            self.tell(&problem);
        }
        place
    }

    pub(super) fn load_tally(&mut self) {
        match Tally::load(&self.outside.store.home.tally) {
            Ok(tally) => self.tally = tally,
            Err(problem) => self.tell(&problem),
        }
    }

    /// For when some of a game's pieces are about to be dealt again, with those that follow.
    pub(super) fn note_looking_ahead(&mut self, game: &Replay) {
        if game.header().is_fresh() && game.last().is_playing() {
            self.outside.store.note_tried(game.setup().seed());
        }
    }

    pub(super) fn export(&mut self, keepsake: Keepsake, replay: &Replay) {
        let began = replay.header().identity.map(|identity| identity.began);
        let date =
            dates::for_file_name(began.unwrap_or_else(|| dates::seconds((self.outside.clock)())));
        let stem = format!("{date}_{}", replay.setup().kind().title());
        let (replay, folder) = (replay.clone(), self.outside.store.home.exports.clone());
        self.exports.push(Job::start(move |_| keepsake.save(&replay, &folder, &stem)));
        self.note = Some("Saving...".into());
    }

    pub fn is_exporting(&self) -> bool {
        !self.exports.is_empty()
    }

    /// Tells of each export that has ended; with `waits`, that is all of them.
    pub fn finish_exports(&mut self, waits: bool) {
        for mut job in std::mem::take(&mut self.exports) {
            match if waits { job.wait() } else { job.take() } {
                None => self.exports.push(job),
                Some(Ok(path)) => {
                    self.note = Some(format!("Saved {}", shown(&path)));
                    self.exported.push(path);
                }
                Some(Err(problem)) => {
                    self.note = None;
                    self.warn(problem);
                }
            }
        }
    }

    pub(super) fn save_settings(&mut self) {
        if let Err(problem) = self.try_to_save_settings() {
            self.tell(&problem);
        }
    }

    fn try_to_save_settings(&mut self) -> Result<()> {
        if self.settings != self.saved_settings {
            self.outside.store.save_settings(&self.saved_settings, &self.settings)?;
            self.saved_settings = self.settings.clone();
        }
        Ok(())
    }

    /// Saves whatever could not be saved before, and returns why some of it still cannot be.
    pub fn try_again(&mut self) -> Vec<Problem> {
        let outcomes = [self.outside.store.try_again(), self.try_to_save_settings()];
        self.pass_on_news();
        outcomes.into_iter().filter_map(Result::err).collect()
    }

    fn pass_on_news(&mut self) {
        for problem in std::mem::take(&mut self.outside.store.news) {
            self.warn(problem);
        }
    }

    /// Tells of a problem on screen, and again on standard error.
    pub fn warn(&mut self, problem: Problem) {
        if self.notice.is_none() {
            self.tell(&problem);
        }
        if !self.warnings.contains(&problem) {
            self.warnings.push(problem);
        }
    }

    /// The screen is narrow, so the home's own folders are left out of the message.
    pub fn tell(&mut self, problem: &Problem) {
        let Home { settings, scores, replays, puzzles, .. } = &self.outside.store.home;
        let folders =
            [Some(replays.as_path()), Some(puzzles.as_path()), settings.parent(), scores.parent()];
        let prefixes = folders.into_iter().flatten().map(|folder| shown(&folder.join("")));
        self.notice = Some(prefixes.fold(problem.to_string(), |text, it| text.replace(&it, "")));
    }
}
