//! The controller, driven with neither a window nor a terminal.

mod coaching;
mod keeping;
mod keys;
mod pad;
mod playing;
mod practising;
mod racing;
mod ranking;
mod screens;
mod shelf;
mod starting;
mod viewing;

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::{Context, Controller, Event, Outside, Plan, Start, Viewing};
use crate::app::files;
use crate::engine::Game;
use crate::home::key::{Device, Key};
use crate::home::settings::{Control, Setting, Unit, span};
use crate::home::{Home, Store};
use crate::render::scene::{Page, Scene, Tone};
use crate::replay::{Id, Replay};

const TICK: Duration = Duration::from_nanos(16_666_667);

struct Rig {
    controller: Controller,
    home: Home,
    _folder: std::rc::Rc<tempfile::TempDir>,
}

fn fresh(setup: &str) -> Start {
    Start::Play(Plan::Fresh(script(setup).setup().clone()))
}

fn taking_over(past: &Replay) -> Start {
    Start::Play(Plan::take_over(past, past.end()).unwrap())
}

fn key_for(action: crate::Action) -> &'static str {
    let control = Control::ALL.into_iter().rfind(|it| it.action() == Some(action));
    control.unwrap().default_keys(Device::Keyboard)[0].name()
}

fn script(text: &str) -> Replay {
    text.parse().unwrap()
}

thread_local!(static COPIES: Cell<u64> = const { Cell::new(0) });

/// Seeds and the clock count up from fixed values, and each running copy has a range of its own.
fn context(home: Home) -> Context {
    copy_number(COPIES.replace(COPIES.get() + 1), home)
}

fn copy_number(n: u64, home: Home) -> Context {
    let mut seed = 1000 * n;
    let seeds = Box::new(move || {
        seed += 1;
        seed
    });
    // 11:00 UTC, which has the same date in nearly every time zone.
    let seconds = Cell::new(1_800_010_800 + 3600 * n);
    let clock = Box::new(move || {
        SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.replace(seconds.get() + 1))
    });
    Context::open(Outside { store: Store::open(home, None, Id(n)), clock, seeds })
}

impl Rig {
    fn new(start: Start) -> Self {
        Self::inside(tempfile::tempdir().unwrap().into(), start)
    }

    /// With the same seeds and times whatever has run on this thread before.
    fn repeatable(start: Start) -> Self {
        COPIES.set(0);
        Self::new(start)
    }

    fn inside(folder: std::rc::Rc<tempfile::TempDir>, start: Start) -> Self {
        let home = Home::inside(folder.path());
        let mut context = context(home.clone());
        context.settings[Setting::Countdown] = 0;
        context.saved_settings = context.settings.clone();
        Self { controller: Controller::new(start, context), home, _folder: folder }
    }

    /// A second running copy.
    fn another(&self, start: Start) -> Self {
        Self::inside(self._folder.clone(), start)
    }

    fn playing(setup: &str) -> Self {
        Self::new(Start::Play(Plan::Seeded(script(setup).setup().clone())))
    }

    fn watching(replay: Replay) -> Self {
        Self::new(Start::Watch(Viewing::of(replay)))
    }

    /// A time is given in ticks.
    fn set(&mut self, setting: Setting, value: u32) -> &mut Self {
        let is_a_time = matches!(setting.spec().unit, Unit::Ticks | Unit::Seconds);
        self.controller.context.settings[setting] = value * if is_a_time { span::TICK } else { 1 };
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.controller.handle(event);
        self
    }

    /// `Left` taps, `+Left` holds, `-Left` lets go, and `~10` waits ten ticks.
    fn keys(&mut self, steps: &str) -> &mut Self {
        let key = |name: &str| Key::named(name).unwrap();
        for step in steps.split_whitespace() {
            match step.split_at(1) {
                ("~", ticks) => {
                    (0..ticks.parse().unwrap()).for_each(|_: u32| self.controller.advance(TICK))
                }
                ("+", name) => _ = self.send(Event::Down(key(name))),
                ("-", name) => _ = self.send(Event::Up(key(name))),
                _ => _ = self.send(Event::Down(key(step))).send(Event::Up(key(step))),
            }
        }
        self
    }

    /// Each character as a keyboard sends it: its key, if that has a name, and then the text.
    fn types(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            let key = Key::named(&character.to_string());
            key.into_iter().for_each(|key| _ = self.send(Event::Down(key)));
            self.send(Event::Typed(character));
            key.into_iter().for_each(|key| _ = self.send(Event::Up(key)));
        }
        self
    }

    /// Moves the highlight to the line that has this text.
    #[track_caller]
    fn highlight(&mut self, label: &str) -> &mut Self {
        for _ in 0..50 {
            let lines = self.scene().panel.map(|panel| panel.lines).unwrap_or_default();
            let selected = lines.iter().find(|line| line.tone == Tone::Selected);
            if selected.is_some_and(|line| format!("{} {}", line.left, line.right).contains(label))
            {
                return self;
            }
            self.keys("Down");
        }
        panic!("no {label:?} to choose in\n{}", self.text());
    }

    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut Self {
        self.highlight(label).keys("Enter")
    }

    /// From a game in play.
    fn leave(&mut self) -> &mut Self {
        self.keys("Esc").choose("Menu")
    }

    /// Stacks pieces in the middle until the game is over, and lets the results settle.
    fn lose(&mut self) -> &mut Self {
        self.keys("+Down");
        while self.game().is_playing() {
            self.keys("~1");
        }
        self.keys("-Down ~61")
    }

    /// Plays the game to its end as the tests' bot would, taking this many ticks over each piece.
    fn finish(&mut self, ticks_a_piece: u32) -> &mut Self {
        self.place(u32::MAX, ticks_a_piece).keys("~61")
    }

    fn place(&mut self, pieces: u32, ticks_a_piece: u32) -> &mut Self {
        while self.game().is_playing() && self.game().pieces() < pieces {
            self.keys(&format!("~{ticks_a_piece}"));
            for action in crate::bot::best_plan(&self.game()) {
                self.keys(key_for(action));
            }
        }
        self
    }

    /// Waits, with the game's clock stopped, for work on another thread to show.
    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..12_000 {
            if is_so(self) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(5));
            self.controller.advance(Duration::ZERO);
        }
        panic!("gave up waiting on\n{}", self.text());
    }

    #[track_caller]
    fn comes_to_show(&mut self, text: &str) -> &mut Self {
        self.until(|rig| rig.text().contains(text))
    }

    /// Presses and releases the keys for these strokes, with a tap for each repeat.
    fn strokes(&mut self, strokes: &[crate::replay::Stroke]) -> &mut Self {
        strokes.iter().for_each(|stroke| _ = self.keys(key_for(stroke.action)));
        self
    }

    fn scene(&self) -> Scene {
        self.controller.scene()
    }

    fn game(&self) -> Game {
        self.scene().game.unwrap()
    }

    fn column(&self) -> i32 {
        self.game().piece_cells().unwrap()[0].0
    }

    /// The screen as the terminal would show it.
    fn text(&self) -> String {
        let rows = Page::of(&self.scene())
            .0
            .map(|row| row.iter().map(|it| it.character).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").concat()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    /// Closes the program, and loads what it saved, in order.
    fn close(&mut self) -> Vec<Replay> {
        self.send(Event::Close).controller.context.try_again();
        self.saved().iter().map(|path| files::load_quietly(path).unwrap()).collect()
    }

    fn saved(&self) -> Vec<PathBuf> {
        self.controller.context.outside.store.saved().into_iter().map(|(path, _)| path).collect()
    }

    /// The files in the recordings folder, by name.
    fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.home.replays).into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort_by_key(|path| path.with_extension(""));
        paths
    }

    /// Ends this copy as a kill would, and starts another at the menu.
    fn killed(mut self) -> Self {
        self.controller = self.another(Start::Menu).controller;
        self.another(Start::Menu)
    }

    /// A kind's best results, as a copy that starts now finds them.
    fn ranked(&self, setup: &str) -> Vec<String> {
        let mut store = context(self.home.clone()).outside.store;
        let shelf = store.shelf().unwrap();
        let table = store.scores(&shelf).0.table(script(setup).setup().kind());
        table.iter().map(|best| best.result()).collect()
    }

    /// Closes the program, and lists its one recording's actions.
    fn recorded(&mut self) -> String {
        let [replay] = self.close().try_into().unwrap();
        replay.verify().unwrap();
        replay
            .inputs()
            .iter()
            .map(|it| format!("{}@{}", it.stroke, it.tick))
            .collect::<Vec<_>>()
            .join(" ")
    }
}
