//! The controller, driven with neither a window nor a terminal.

mod coaching;
mod editing;
mod handling;
mod imports;
mod keeping;
mod keys;
mod mouse;
mod pad;
mod playing;
mod practising;
mod racing;
mod ranking;
mod screens;
mod shelf;
mod starting;
mod versus;
mod viewing;

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Context, Controller, Event, Gesture, Outside, Plan, Runner, Start, Viewing, Work};
use crate::app::disk::{FileSystem, home_in};
use crate::engine::Game;
use crate::home::disk::Disk;
use crate::home::settings::{Control, Field, Setting, time};
use crate::home::settings::{Device, Key};
use crate::home::{Paths, Store};
use crate::render::Style;
use crate::render::scene::{Page, Scene, Target, Tone};
use crate::replay::{Id, Replay};
use crate::word::Word;

const TICK: Duration = Duration::from_nanos(16_666_667);

struct Rig {
    controller: Controller,
    home: Paths,
    _folder: std::rc::Rc<tempfile::TempDir>,
}

fn fresh(setup: &str) -> Start {
    Start::Play(Plan::Fresh(script(setup).setup().clone()))
}

fn taking_over(past: &Replay) -> Start {
    Start::Play(Plan::take_over(past, past.end()).unwrap())
}

fn key_for(action: crate::Action) -> &'static str {
    let control = Control::values().filter(|it| it.action() == Some(action)).last();
    control.unwrap().default_keys(Device::Keyboard, None)[0].name()
}

fn script(text: &str) -> Replay {
    text.parse().unwrap()
}

fn load(path: &Path) -> Replay {
    Replay::from_bytes(&fs::read(path).unwrap()).unwrap()
}

fn home(folder: &Path) -> Paths {
    home_in(folder, folder)
}

thread_local! {
static COPIES: Cell<u64> = const { Cell::new(0) };
/// No thread does the long work here, so a test decides when it moves on.
static WORK: RefCell<Vec<Work>> = const { RefCell::new(Vec::new()) };
}

struct WhenTold;

impl Runner for WhenTold {
    fn run(&self, work: Work) {
        WORK.with_borrow_mut(|all| all.push(work));
    }

    fn workers(&self) -> usize {
        3
    }
}

/// Seeds and the clock count up from fixed values, and each running copy has a range of its own.
fn context(home: Paths) -> Context {
    copy_number(COPIES.replace(COPIES.get() + 1), home)
}

fn copy_number(n: u64, home: Paths) -> Context {
    let mut seed = 1000 * n;
    let seeds = Box::new(move || {
        seed += 1;
        seed
    });
    // 11:00 UTC, which has the same date in nearly every time zone.
    let seconds = Cell::new(1_800_010_800 + 3600 * n);
    let clock = Box::new(move || seconds.replace(seconds.get() + 1));

    Context::open(Outside {
        store: Store::open(Arc::new(FileSystem::new()), home, Id(n)),
        clock,
        seeds,
        runner: Box::new(WhenTold),
        network: Some(Box::new(versus::Switchboard)),
    })
}

impl Rig {
    fn new(start: Start) -> Self {
        Self::inside(tempfile::tempdir().unwrap().into(), start)
    }

    /// It has the same seeds and times whatever has run on this thread before.
    fn repeatable(start: Start) -> Self {
        COPIES.set(0);
        Self::new(start)
    }

    fn inside(folder: std::rc::Rc<tempfile::TempDir>, start: Start) -> Self {
        let home = home(folder.path());
        let mut context = context(home.clone());
        context.settings.countdown = Duration::ZERO;
        context.saved_settings.insert(None, context.settings.clone());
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
        match self.controller.context.settings.field(setting) {
            Field::Delay(length) | Field::Countdown(length) => *length = time::ticks(value),
            Field::Scale(number) | Field::Percent(number) => *number = value,
            Field::Switch(is_on) => *is_on = value == 1,
            Field::Style(style) => *style = [Style::Modern, Style::Retro][value as usize],
            Field::Name(name) => *name = value.to_string(),
        }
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

    /// On the title, opens the group that has this line.
    fn open_the_group_of(&mut self, label: &str) {
        const GROUPS: [(&str, &[&str]); 3] = [
            (
                "More modes",
                &["Dig", "Marathon", "Ultra", "Endless", "Daily", "Sprint by level", "Classic"],
            ),
            ("Learn", &["Practice", "Board editor", "Puzzles", "Training", "My mistakes"]),
            ("Your games", &["Continue", "Replays", "Progress", "Scores"]),
        ];
        let wanted = GROUPS.iter().find(|(_, lines)| lines.contains(&label)).map(|it| it.0);
        let Some(shown) = self.scene().panel.map(|panel| panel.title) else { return };
        if shown.as_deref() != wanted
            && shown.as_ref().is_none_or(|title| GROUPS.iter().any(|it| it.0 == title))
        {
            shown.iter().for_each(|_| _ = self.keys("Esc"));
            wanted.iter().for_each(|group| _ = self.choose(group));
        }
    }

    /// Moves the highlight to the line that has this text.
    #[track_caller]
    fn highlight(&mut self, label: &str) -> &mut Self {
        self.open_the_group_of(label);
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

    /// Uses the mouse on the first character of this text, where a terminal shows it.
    #[track_caller]
    fn point(&mut self, gesture: Gesture, text: &str) -> &mut Self {
        let screen = self.text();
        let found = screen.lines().enumerate().find_map(|(y, row)| Some((row.find(text)?, y)));
        let point = found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"));
        self.send(Event::Mouse(gesture, Page::of(&self.scene()).target_at(point)))
    }

    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        self.point(Gesture::Click, text)
    }

    /// Goes from a game in play to the title.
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

    /// Does the long work a step at a time, with the game's clock stopped, until this is so.
    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        loop {
            if is_so(self) {
                return self;
            }
            assert!(
                WORK.with_borrow(|all| !all.is_empty()),
                "no work is left for\n{}",
                self.text()
            );
            WORK.with_borrow_mut(|all| all.retain_mut(|work| work()));
            self.controller.advance(Duration::ZERO);
        }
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
        Page::of(&self.scene()).text()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    /// Closes the program, and loads what it saved, in order.
    fn close(&mut self) -> Vec<Replay> {
        self.send(Event::Close).controller.context.try_again();
        self.saved().iter().map(|path| load(path)).collect()
    }

    fn saved(&self) -> Vec<PathBuf> {
        self.controller.context.store.saved().into_iter().map(|(path, _)| path).collect()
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
        let mut store = context(self.home.clone()).store;
        let shelf = store.shelf().unwrap();
        store.scores(&shelf).table(script(setup).setup().kind()).map(|best| best.result()).collect()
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
