//! A list of recordings: all of them, or those that can be continued.

use std::rc::Rc;

use super::shared::{BACK, Hint, RACE, WATCH, continue_game, page, watch_or_race};
use crate::app::dates;
use crate::app::paths::shown;
use crate::app::store::{Shelf, Summary};
use crate::app::ui::context::Context;
use crate::app::ui::intent::Intent;
use crate::app::ui::list::List;
use crate::app::ui::screen::{Next, Screen};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};
use crate::text::counted;

const CHOOSE: Hint = ("Choose", &[Intent::Up, Intent::Down, Intent::PageUp, Intent::PageDown]);

pub(super) struct Replays {
    shelf: Rc<Shelf>,
    /// Places on the shelf.
    listed: Vec<usize>,
    is_for_continuing: bool,
    list: List,
}

impl Replays {
    pub fn all(context: &mut Context) -> Self {
        let shelf = context.shelf();
        let listed = (0..shelf.recordings.len()).collect();
        Self { shelf, listed, is_for_continuing: false, list: List::default() }
    }

    pub fn unfinished(context: &mut Context) -> Self {
        let shelf = context.shelf();
        Self { listed: shelf.unfinished(), shelf, is_for_continuing: true, list: List::default() }
    }

    fn game(&self, n: usize) -> Option<&Summary> {
        self.shelf.game(*self.listed.get(n)?)
    }

    fn line(&self, n: usize) -> Line {
        let name = || shown(self.shelf.recordings[self.listed[n]].name.as_ref());
        let Some(game) = self.game(n) else {
            return Line::new(name(), "unreadable").toned(Tone::Bad);
        };
        let date = game.began.map_or_else(
            || format!("{:12.12}", name()),
            |_| dates::local(game.began, "%b %e %H:%M"),
        );
        Line::new(format!("{date} {}", game.kind().title()), game.score)
    }

    /// More about the chosen one.
    fn about(&self) -> Line {
        let about = match self.game(self.list.chosen) {
            Some(game) if self.is_for_continuing => {
                Line::new(counted(game.pieces, "piece"), seconds(game.ticks))
            }
            Some(game) => Line::new(game.standing(), seconds(game.ticks)),
            None => Line::default(),
        };
        about.toned(Tone::Faint)
    }
}

impl Screen for Replays {
    fn scene(&self, context: &Context) -> Scene {
        let len = self.listed.len();
        let mut lines = self.list.lines(len, |n| self.line(n));
        match lines.iter().position(|line| line.tone == Tone::Selected) {
            Some(at) => lines.insert(at + 1, self.about()),
            None => lines.push(Line::new("No games yet.", "").toned(Tone::Faint)),
        }
        let (name, hints): (_, &[Hint]) = if self.is_for_continuing {
            ("Continue", &[CHOOSE, ("Play on", &[Intent::Confirm]), BACK])
        } else {
            ("Replays", &[CHOOSE, WATCH, RACE, BACK])
        };
        page(Some(&self.list.title(name, len)), lines, hints, context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        context.notice = None;
        self.list.steer(intent, self.listed.len());
        match (intent, self.listed.get(self.list.chosen), self.game(self.list.chosen)) {
            (Intent::Back, ..) => Next::Back,
            (Intent::Confirm, _, Some(game)) if self.is_for_continuing => {
                continue_game(game.id(), context)
            }
            (_, Some(&n), _) if !self.is_for_continuing => {
                watch_or_race(intent, &self.shelf.path(n), context)
            }
            _ => Next::Stay,
        }
    }
}
