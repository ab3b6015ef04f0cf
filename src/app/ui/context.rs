//! What every screen shares.

use std::path::PathBuf;

use crate::app::problem::{Problem, shown};
use crate::app::sound::Effect;
use crate::app::store::scores::Scores;
use crate::app::store::settings::{self, Settings};
use crate::app::store::{Destination, Home};

pub(crate) struct Context {
    pub home: Home,
    pub settings: Settings,
    /// From `--record`.
    pub destination: Option<Destination>,
    /// Shown until the player has had a chance to read it.
    pub notice: Option<String>,
    /// These three collect for the front end, which empties them.
    pub sounds: Vec<Effect>,
    pub warnings: Vec<Problem>,
    pub saved: Vec<PathBuf>,
}

impl Context {
    pub fn open(home: Home, destination: Option<Destination>) -> Self {
        let (settings, mut problems) = settings::load(&home.settings);
        problems.extend(Scores::load(&home).1);
        let mut context = Self {
            home,
            settings,
            destination,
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
        let Home { settings, scores, replays } = &self.home;
        let folders = [Some(replays.as_path()), settings.parent(), scores.parent()];
        let prefixes = folders.into_iter().flatten().map(|folder| shown(&folder.join("")));
        self.notice = Some(prefixes.fold(problem.to_string(), |text, it| text.replace(&it, "")));
    }
}
