//! What every screen shares.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::app::paths::shown;
use crate::app::problem::Problem;
use crate::app::sound::Effect;
use crate::app::store::settings::Settings;
use crate::app::store::{Home, Store, Tape};
use crate::replay::Recorder;

/// All that the interface knows of the world. It is handed in, so that a test can supply its own.
pub(crate) struct Outside {
    pub store: Store,
    pub clock: Box<dyn Fn() -> SystemTime>,
    pub seeds: Box<dyn FnMut() -> u64>,
}

pub(crate) struct Context {
    pub outside: Outside,
    pub settings: Settings,
    /// Shown until the player has had a chance to read it.
    pub notice: Option<String>,
    /// These three collect for the front end, which empties them.
    pub sounds: Vec<Effect>,
    pub warnings: Vec<Problem>,
    pub saved: Vec<PathBuf>,
}

impl Context {
    pub fn open(outside: Outside) -> Self {
        let (settings, mut problems) = outside.store.settings();
        problems.extend(outside.store.scores().1);
        let mut context = Self {
            outside,
            settings,
            notice: None,
            sounds: Vec::new(),
            warnings: Vec::new(),
            saved: Vec::new(),
        };
        problems.into_iter().for_each(|problem| context.warn(problem));
        if let (Some(notice), total @ 2..) = (&mut context.notice, context.warnings.len()) {
            notice.insert_str(0, &format!("1 of {total}: "));
        }
        context
    }

    pub(super) fn play(&mut self, effect: Option<Effect>) {
        if let Some(effect) = effect {
            self.sounds.push(effect);
        }
    }

    /// Closes a game's recording and ranks it. Returns the place that it won, if any.
    pub(super) fn keep(&mut self, tape: Tape, recorder: &Recorder) -> Option<usize> {
        let saved = tape.close(recorder.record(), recorder.game());
        if let Some(problem) = saved.problem {
            self.warn(problem);
        }
        let (path, now) = (saved.path?, (self.outside.clock)());
        let place = self.outside.store.rank(&recorder.record().header, recorder.game(), &path, now);
        self.saved.push(path);
        place.unwrap_or_else(|problem| {
            self.warn(problem);
            None
        })
    }

    pub(super) fn save_settings(&mut self, old: &Settings) {
        let store = &self.outside.store;
        match store.save_settings(old, &self.settings) {
            Ok(None) => {}
            Ok(Some(aside)) => {
                let message = format!("written afresh; the old one is {}", shown(&aside));
                self.warn(Problem::at(&store.home.settings, message));
            }
            Err(problem) => self.warn(problem),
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
        let Home { settings, scores, replays } = &self.outside.store.home;
        let folders = [Some(replays.as_path()), settings.parent(), scores.parent()];
        let prefixes = folders.into_iter().flatten().map(|folder| shown(&folder.join("")));
        self.notice = Some(prefixes.fold(problem.to_string(), |text, it| text.replace(&it, "")));
    }
}
