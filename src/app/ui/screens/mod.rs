//! One module a screen.

mod choice;
mod play;
mod ready;
mod replays;
mod results;
mod scores;
mod settings;
mod title;
mod viewer;

use std::path::Path;
use std::time::Duration;

pub(super) use title::title;
pub(super) use viewer::viewer;
pub(crate) use viewer::{MAX_SPEED, MIN_SPEED};

use super::{Context, Key, Plan};
use crate::app::files;
use crate::render::scene::{Line, Panel, Scene};

/// What a screen wants after a key or some time.
pub(super) enum Next {
    Stay,
    /// Show this one until it goes back.
    Open(Box<dyn Screen>),
    Become(Box<dyn Screen>),
    /// To the screen underneath; from the first screen, out of the program.
    Back,
    Title,
    Quit,
}

pub(super) trait Screen {
    fn scene(&self, context: &Context) -> Scene;

    fn press(&mut self, key: Key, context: &mut Context) -> Next;

    fn release(&mut self, _: Key) {}

    /// Whether holding this key should press it again and again.
    fn repeats(&self, key: Key) -> bool {
        matches!(key, Key::UP | Key::DOWN | Key::PAGE_UP | Key::PAGE_DOWN)
    }

    fn advance(&mut self, _: Duration, _: &mut Context) -> Next {
        Next::Stay
    }

    /// `None` while nothing moves.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    fn is_live(&self) -> bool {
        false
    }

    fn lose_focus(&mut self) {}

    fn scrub(&mut self, _: f32) {}

    fn close(&mut self, _: &mut Context) {}
}

pub(super) fn begin(plan: Plan, context: &mut Context) -> Box<dyn Screen> {
    if plan.waits_for_a_key() {
        Box::new(ready::Ready::new(plan))
    } else {
        Box::new(play::Play::new(&plan, context))
    }
}

/// A screen that is all panel.
fn page(title: Option<&str>, lines: Vec<Line>, keys: &[(&str, &str)], context: &Context) -> Scene {
    let panel = Panel { title: title.map(str::to_owned), lines, keys: key_lines(keys) };
    Scene { panel: Some(panel), warning: context.notice.clone(), ..Scene::default() }
}

fn key_lines(keys: &[(&str, &str)]) -> Vec<Line> {
    keys.iter().map(|(meaning, key)| Line::new(meaning, key)).collect()
}

/// What Enter and the race key do to a listed recording.
fn watch_or_race(key: Key, path: &Path, context: &mut Context) -> Next {
    if !(key.is_enter() || key == Key::R || key == Key::TAB) {
        return Next::Stay;
    }
    match files::load_quietly(path) {
        Ok(replay) if key.is_enter() => Next::Open(viewer(replay, 1.0)),
        Ok(replay) => Next::Open(begin(Plan::Race(replay), context)),
        Err(problem) => {
            context.tell(&problem);
            Next::Stay
        }
    }
}

const WATCH_OR_RACE_KEYS: [(&str, &str); 3] =
    [("Watch", "Enter"), ("Race it", "R, Tab"), ("Back", "Esc")];

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
