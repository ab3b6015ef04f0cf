//! The list of recordings.

use super::shared::{BACK, RACE, WATCH, page, watch_or_race};
use crate::app::store::recordings::{self, Recording};
use crate::app::ui::context::Context;
use crate::app::ui::intent::Intent;
use crate::app::ui::list::List;
use crate::app::ui::screen::{Next, Screen};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};

const CHOOSE: &[Intent] = &[Intent::Up, Intent::Down, Intent::PageUp, Intent::PageDown];

pub(super) struct Replays {
    recordings: Vec<Recording>,
    list: List,
    /// Only those that have been shown are read.
    lines: Vec<Option<(Line, Line)>>,
}

impl Replays {
    pub fn new(context: &mut Context) -> Self {
        let recordings = context.outside.store.recordings().unwrap_or_else(|problem| {
            context.tell(&problem);
            Vec::new()
        });
        let mut screen =
            Self { lines: vec![None; recordings.len()], recordings, list: List::default() };
        screen.read_shown(context);
        screen
    }

    fn read_shown(&mut self, context: &Context) {
        for n in self.list.shown(self.recordings.len()) {
            self.lines[n].get_or_insert_with(|| line(&self.recordings[n], context));
        }
    }
}

/// Its line in the list, and more about it for when it is chosen.
fn line(recording: &Recording, context: &Context) -> (Line, Line) {
    let date = recording.date("%b %e %H:%M");
    let Ok(replay) = context.outside.store.load(&recording.path) else {
        return (Line::new(date, "unreadable").toned(Tone::Bad), Line::default());
    };
    let (game, title) = (replay.last(), replay.setup().kind().title());
    let about = Line::new(recordings::standing(&replay, &game), seconds(game.tick()));
    (Line::new(format!("{date} {title}"), game.score()), about.toned(Tone::Faint))
}

impl Screen for Replays {
    fn scene(&self, context: &Context) -> Scene {
        let len = self.recordings.len();
        let both = |n: usize| self.lines[n].clone().unwrap_or_default();
        let mut lines = self.list.lines(len, |n| both(n).0);
        match lines.iter().position(|line| line.tone == Tone::Selected) {
            Some(at) => lines.insert(at + 1, both(self.list.chosen).1),
            None => lines.push(Line::new("No games yet.", "").toned(Tone::Faint)),
        }
        let title = self.list.title("Replays", len);
        page(Some(&title), lines, &[("Choose", CHOOSE), WATCH, RACE, BACK], context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        context.notice = None;
        self.list.steer(intent, self.recordings.len());
        self.read_shown(context);
        match self.recordings.get(self.list.chosen) {
            _ if intent == Intent::Back => Next::Back,
            Some(recording) => watch_or_race(intent, &recording.path, context),
            None => Next::Stay,
        }
    }
}
