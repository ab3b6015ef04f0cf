//! The list of recordings.

use super::choice::{Choice, PAGE};
use super::{Next, Screen, WATCH_OR_RACE_KEYS, page, watch_or_race};
use crate::app::files;
use crate::app::store::recordings::{self, Recording};
use crate::app::ui::{Context, Key};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};

struct Replays {
    recordings: Vec<Recording>,
    choice: Choice,
    /// Only the page on show is read, so ten thousand games open as fast as ten.
    lines: Vec<(Line, Line)>,
}

pub(super) fn replays(context: &mut Context) -> Box<dyn Screen> {
    let recordings = recordings::newest_first(&context.home).unwrap_or_else(|problem| {
        context.tell(&problem);
        Vec::new()
    });
    let mut screen = Replays { recordings, choice: Choice::default(), lines: Vec::new() };
    screen.read_page();
    Box::new(screen)
}

impl Replays {
    fn page(&self) -> usize {
        self.choice.0 / PAGE
    }

    fn read_page(&mut self) {
        self.lines = self.recordings.iter().skip(self.page() * PAGE).take(PAGE).map(line).collect();
    }
}

/// Its line in the list, and more about it for when it is chosen.
fn line(recording: &Recording) -> (Line, Line) {
    let date = recording.date("%b %e %H:%M");
    let Ok(replay) = files::load_quietly(&recording.path) else {
        return (Line::new(date, "unreadable").toned(Tone::Bad), Line::default());
    };
    let game = replay.last();
    let about = Line::new(recordings::standing(&replay, &game), seconds(game.tick()));
    (Line::new(format!("{date} {}", replay.setup.title()), game.score()), about.toned(Tone::Faint))
}

impl Screen for Replays {
    fn scene(&self, context: &Context) -> Scene {
        let title = match self.recordings.len().div_ceil(PAGE) {
            0 | 1 => "Replays".to_owned(),
            pages => format!("Replays {}/{pages}", self.page() + 1),
        };
        let chosen = Choice(self.choice.0 % PAGE);
        let mut lines = chosen.mark(self.lines.iter().map(|(line, _)| line.clone()).collect());
        match self.lines.get(chosen.0) {
            Some((_, about)) => lines.insert(chosen.0 + 1, about.clone()),
            None => lines.push(Line::new("No games yet.", "").toned(Tone::Faint)),
        }
        let keys = [&[("Choose", "Up, Down, PgUp, PgDn")], &WATCH_OR_RACE_KEYS[..]].concat();
        page(Some(&title), lines, &keys, context)
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Next {
        context.notice = None;
        let page = self.page();
        self.choice.steer(key, self.recordings.len());
        if self.page() != page {
            self.read_page();
        }
        match self.recordings.get(self.choice.0) {
            _ if key == Key::ESC => Next::Back,
            Some(recording) => watch_or_race(key, &recording.path, context),
            None => Next::Stay,
        }
    }
}
