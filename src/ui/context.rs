//! What every screen shares.

use std::time::Duration;

use super::editor::Sketchbook;
use super::sharing::Sharing;
use super::{Effect, FileAccess, Keyboard, Runner};
use crate::home::problem::Problem;
use crate::home::settings::{Device, Settings};
use crate::home::{Home, Messages};
use crate::render::{Effects, Look};
use crate::replay::Replay;
use crate::versus::Socket;

/// All that the interface knows of the world besides its home. Each front end, and each test, has its own.
pub(crate) struct Platform {
    /// It gives seconds since 1970.
    pub clock: Box<dyn Fn() -> u64>,
    /// It gives random numbers, for the seeds and the ids of games.
    pub random: Box<dyn FnMut() -> u64>,
    pub runner: Box<dyn Runner>,
    pub network: Box<dyn NetworkAccess>,
    /// A page has no files but those that the player hands to it.
    pub files: Option<Box<dyn FileAccess>>,
}

/// The way to a player on another machine.
pub(crate) trait NetworkAccess {
    /// Starts to listen, and returns the invitation with the socket on which the guest will be heard.
    fn host(&self) -> Result<(String, Box<dyn Socket>), String>;
    /// If the host cannot be reached, the socket says why.
    fn join(&self, invitation: &str) -> Box<dyn Socket>;
}

pub(crate) struct Context {
    pub home: Home,
    pub platform: Platform,
    pub keyboard: Keyboard,
    /// Hints name the keys of the device that was used last. `None` is a touch screen.
    pub device: Option<Device>,
    /// The player has asked their browser for less movement.
    pub prefers_reduced_motion: bool,
    /// How many times the running command has been repeated by a held key.
    pub(super) repeats: u32,
    /// The time since the last event, or the last change of screen.
    pub(super) idle_time: Duration,
    pub messages: Messages,
    /// The front end plays these sounds, and empties the list.
    pub sounds: Vec<Effect>,
    /// The front end puts this text on the clipboard.
    pub to_copy: Option<String>,
    /// The page then shows the browser's file picker.
    pub wants_the_file_picker: bool,
    /// Why a match was cut short. The program ends by reporting it.
    pub failure: Option<Problem>,
    pub sharing: Sharing,
    /// The board editor's drawing, which practice can replace.
    pub(super) sketchbook: Sketchbook,
}

impl Context {
    pub fn new(mut home: Home, platform: Platform) -> Self {
        home.load_settings();
        home.trash().remove_expired((platform.clock)());
        Self {
            messages: home.messages().clone(),
            sketchbook: Sketchbook::from_text(home.workspace.draft()),
            home,
            platform,
            keyboard: Keyboard::FULL,
            device: Some(Device::Keyboard),
            prefers_reduced_motion: false,
            repeats: 0,
            idle_time: Duration::ZERO,
            sounds: Vec::new(),
            to_copy: None,
            wants_the_file_picker: false,
            failure: None,
            sharing: Sharing::default(),
        }
    }

    pub fn now(&self) -> u64 {
        (self.platform.clock)()
    }

    pub(super) fn random(&mut self) -> u64 {
        (self.platform.random)()
    }

    pub(super) fn runner(&self) -> &dyn Runner {
        &*self.platform.runner
    }

    pub fn settings(&self) -> &Settings {
        self.home.settings.own()
    }

    pub(super) fn look(&self) -> Look {
        let Settings { style, ghost, colour_blind: patterns, effects, ref theme, .. } =
            *self.settings();
        let effects =
            if self.prefers_reduced_motion { effects.min(Effects::Gentle) } else { effects };
        let theme = self.home.themes.get(theme).unwrap_or_default();
        Look { style, ghost, patterns, effects, ..Look::default() }.with_theme(theme)
    }

    pub fn set_keyboard(&mut self, keyboard: Keyboard) {
        self.keyboard = keyboard;
        for problem in keyboard.unreachable(&self.settings().keys) {
            self.messages.warn(problem);
        }
    }

    pub(super) fn warning(&self) -> Option<String> {
        self.messages.bad_news().map(|text| self.home.paths().shortened(&text))
    }

    pub(super) fn note(&self) -> Option<String> {
        let news = self.messages.good_news().map(|text| self.home.paths().shortened(&text));
        news.or_else(|| self.gif_progress())
    }

    /// Keeps an unfinished game from ranking, because its later pieces are about to be dealt in another game.
    pub(super) fn note_looking_ahead(&mut self, game: &Replay) {
        if game.header().is_fresh() && game.last().is_playing() {
            self.home.note_seen_ahead(game.setup().seed());
        }
    }
}
