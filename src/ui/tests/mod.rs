//! The controller, driven with neither a window nor a terminal.

mod analysing;
mod coaching;
mod commands;
mod course;
mod editing;
mod handling;
mod imports;
mod insights;
mod keys;
mod league;
mod library;
mod library_matches;
mod mouse;
mod opening;
mod pad;
mod playing;
mod practising;
mod racing;
mod ranking;
mod saving;
mod screens;
mod starting;
mod versus;
mod viewing;

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{
    Context, Controller, DeviceInput, Event, Gesture, Plan, Platform, Reply, Runner, Start,
    Viewing, steps_to_answer,
};
use crate::app::disk::{FileSystem, home_in};
use crate::engine::Game;
use crate::home::disk::Disk;
use crate::home::settings::{Control, Setting, SettingField, Settings, time};
use crate::home::settings::{Device, Key};
use crate::home::{Home, Paths};
use crate::render::scene::{
    BoardView, Line, List, Notice, Pane, Playhead, Room, Scene, Target, Tone,
};
use crate::render::{Effects, Style};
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

/// Each call does a step, and returns whether there is more to do.
type Work = Box<dyn FnMut() -> bool>;

struct WhenTold;

impl Runner for WhenTold {
    fn send(&self, request: Vec<u8>, reply: Reply) {
        let mut step = steps_to_answer(request);
        WORK.with_borrow_mut(|all| all.push(Box::new(move || reply.work(&mut step))));
    }

    fn workers(&self) -> usize {
        3
    }
}

/// Seeds count up from a fixed value. Each running copy has a range of seeds and an hour of its own.
fn context(home: Paths) -> Context {
    copy_number(COPIES.replace(COPIES.get() + 1), home)
}

fn copy_number(n: u64, home: Paths) -> Context {
    let mut seed = 1000 * n;
    let random = Box::new(move || {
        seed += 1;
        seed
    });
    // 11:00 UTC, which has the same date in nearly every time zone.
    let clock = Box::new(move || 1_800_010_800 + 3600 * n);

    let platform = Platform {
        clock,
        random,
        runner: Box::new(WhenTold),
        network: Box::new(versus::Switchboard),
        files: Some(Box::new(crate::app::local_files::LocalFiles)),
    };
    Context::new(Home::open(Arc::new(FileSystem::new()), home, Id(n)), platform)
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
        context.home.settings.change(None, |settings| settings.countdown = Duration::ZERO);
        // A player who has chosen a mode before is not offered the course.
        if context.home.workspace.menu_choices().chosen.is_empty() {
            context.home.workspace.choose_menu_line("Sprint");
        }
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
        self.change_settings(|settings| match settings.field(setting) {
            SettingField::Delay(length) | SettingField::Countdown(length) => {
                *length = time::ticks(value)
            }
            SettingField::Scale(number) | SettingField::Percent(number) => *number = value,
            SettingField::Switch(is_on) => *is_on = value == 1,
            SettingField::Style(style) => *style = [Style::Modern, Style::Retro][value as usize],
            SettingField::Effects(effects) => *effects = Effects::WORDS[value as usize].0,
            SettingField::Name(name) | SettingField::Theme(name) => *name = value.to_string(),
        })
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
                ("+", name) => _ = self.send(Event::down(key(name))),
                ("-", name) => _ = self.send(Event::up(key(name))),
                _ => _ = self.send(Event::down(key(step))).send(Event::up(key(step))),
            }
        }
        self
    }

    /// Each character as a keyboard sends it: its key, if that has a name, and then the text.
    fn types(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            let key = Key::named(&character.to_string());
            if let Some(key) = key {
                self.send(Event::down(key));
            }
            self.send(Event::Typed(character));
            if let Some(key) = key {
                self.send(Event::up(key));
            }
        }
        self
    }

    /// On the title, opens the group that has this line.
    fn open_the_group_of(&mut self, label: &str) {
        const GROUPS: [(&str, &[&str]); 3] = [
            ("More modes", &["Dig", "Marathon", "Ultra", "Endless", "Daily", "Classic"]),
            ("Learn", &["Practice", "Board editor", "Course", "My mistakes"]),
            ("Your games", &["Continue", "Replays", "Insights", "Scores", "Last opened"]),
        ];
        let wanted = GROUPS.iter().find(|(_, lines)| lines.contains(&label)).map(|it| it.0);
        if self.list().is_none() {
            return;
        }
        let shown =
            self.pane(
                |pane| if let Pane::Title { text, .. } = pane { Some(text.clone()) } else { None },
            );
        if shown.as_deref() != wanted
            && shown.as_ref().is_none_or(|title| GROUPS.iter().any(|it| it.0 == title))
        {
            for _ in shown.iter() {
                self.keys("Esc");
            }
            for group in wanted.iter() {
                self.choose(group);
            }
        }
    }

    /// Moves the highlight to the line that has this text.
    #[track_caller]
    fn highlight(&mut self, label: &str) -> &mut Self {
        self.open_the_group_of(label);
        for _ in 0..50 {
            let selected = self.list().map(|list| list.lines[list.chosen - list.first].clone());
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
        self.send(Event::Mouse(
            gesture,
            self.controller.scene(Room::characters(2)).target_at(point),
        ))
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

    /// Does all the long work that has been asked for.
    fn work(&mut self) -> &mut Self {
        self.until(|_| WORK.with_borrow(Vec::is_empty))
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
        for stroke in strokes.iter() {
            self.keys(key_for(stroke.action));
        }
        self
    }

    fn scene(&self) -> Scene {
        self.controller.scene(Room::pixels(self.controller.frames()))
    }

    /// Returns what `pick` finds in the first pane that it finds anything in.
    fn pane<T>(&self, pick: impl Fn(&Pane) -> Option<T>) -> Option<T> {
        self.scene().panes.iter().find_map(|(_, pane)| pick(pane))
    }

    fn boards(&self) -> Vec<BoardView> {
        let board =
            |(_, pane)| if let Pane::Board(it) | Pane::Field(it) = pane { Some(*it) } else { None };
        self.scene().panes.into_iter().filter_map(board).collect()
    }

    fn board(&self) -> BoardView {
        self.boards().remove(0)
    }

    fn game(&self) -> Game {
        self.board().game
    }

    fn second_game(&self) -> Option<Game> {
        self.boards().into_iter().nth(1).map(|board| board.game)
    }

    fn outlined(&self, tone: Tone) -> Vec<(i32, i32)> {
        self.board().outlines.iter().filter(|it| it.1 == tone).map(|it| it.0).collect()
    }

    fn list(&self) -> Option<List> {
        self.pane(|pane| if let Pane::List(list) = pane { Some(list.clone()) } else { None })
    }

    fn playhead(&self) -> Option<Playhead> {
        self.pane(|pane| if let Pane::Timeline(it) = pane { Some(it.clone()) } else { None })
    }

    fn message(&self) -> Option<Notice> {
        self.pane(|pane| if let Pane::Message(it) = pane { Some(it.clone()) } else { None })
    }

    fn is_live(&self) -> bool {
        self.controller.table().has_moves()
    }

    /// Opens the analysis board from the viewer, and waits for all of its verdicts.
    fn reviewing(replay: Replay) -> Self {
        let mut rig = Self::watching(replay);
        rig.keys("V").work();
        rig
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) -> &mut Self {
        self.controller.context.home.settings.change(None, change);
        self
    }

    fn bind(&mut self, control: Control, key: &str) -> &mut Self {
        self.change_settings(|it| _ = it.keys.bind(control, vec![Key::named(key).unwrap()]))
    }

    fn column(&self) -> i32 {
        self.game().piece_cells().unwrap()[0].0
    }

    /// The screen as the terminal would show it.
    fn text(&self) -> String {
        self.controller.scene(Room::characters(2)).to_grid().text()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    /// Closes the program, and loads what it saved, in order.
    fn close(&mut self) -> Vec<Replay> {
        self.send(Event::Close).controller.context.home.retry_saves();
        self.saved().iter().map(|path| load(path)).collect()
    }

    fn saved(&self) -> Vec<PathBuf> {
        self.controller.context.home.saved_games().into_iter().map(|(path, _)| path).collect()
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
        let mut home = context(self.home.clone()).home;
        home.refresh();
        home.scores.table(script(setup).setup().kind()).map(|best| best.result()).collect()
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
