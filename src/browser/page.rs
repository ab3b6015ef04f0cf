//! The front end of a page: a browser's events in, and pixels, sounds and files out.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::disk::{BrowserDisk, HOME};
use super::host::Host;
use super::network::BrowserNetwork;
use super::workers::BrowserRunner;
use super::{home_file, keys};
use crate::formats::share;
use crate::home::disk::Disk;
use crate::home::settings::Key;
use crate::home::{Home, Paths, dates};
use crate::render::Picture;
use crate::render::scene::{Room, Scene};
use crate::replay::Id;
use crate::text::counted;
use crate::ui::pads::{Mapping, PadChange, PadReport};
use crate::ui::retry_timer::RetryTimer;
use crate::ui::{
    BROWSERS_KEYS, Context, Controller, Event, Gesture, Input, Platform, SharedGame, Start, synth,
};

pub struct Page {
    host: Arc<dyn Host>,
    controller: Controller,
    disk: BrowserDisk,
    runner: BrowserRunner,
    pads: Mapping,
    retry_timer: RetryTimer,
    shown: Option<Scene>,
    picture: Picture,
}

impl Page {
    pub const SAMPLE_RATE: usize = 44_100;

    pub fn new(host: Arc<dyn Host>) -> Self {
        let (disk, runner) = (BrowserDisk::new(host.clone()), BrowserRunner::new(host.clone()));
        // What is outside the home stays in memory, so an export takes none of the storage.
        let paths = Paths {
            exports: "Downloads".into(),
            ..Paths::new(HOME.as_ref(), HOME.as_ref(), "spare".into())
        };
        let (clock, dice) = (host.clone(), host.clone());
        let home = Home::open(Arc::new(disk.clone()), paths, Id(host.random()));
        let context = Context::new(
            home,
            Platform {
                clock: Box::new(move || clock.now()),
                random: Box::new(move || dice.random()),
                runner: Box::new(runner.clone()),
                network: Box::new(BrowserNetwork(host.clone())),
            },
        );
        Self {
            host,
            controller: Controller::new(Start::Menu, context),
            disk,
            runner,
            pads: Mapping::default(),
            retry_timer: RetryTimer::default(),
            shown: None,
            picture: Picture::default(),
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.controller.advance(elapsed);
        if self.retry_timer.advance(elapsed, self.controller.table().has_moves()) {
            self.disk.try_again();
        }
        self.flush_output();
    }

    fn handle(&mut self, event: Event) {
        self.controller.handle(event);
        self.flush_output();
    }

    fn flush_output(&mut self) {
        if self.controller.is_done() {
            self.controller.go_to_title();
        }
        let Context { sounds, to_copy, home, .. } = &mut self.controller.context;
        let settings = home.settings.own();
        sounds.dedup();
        for effect in sounds.drain(..).filter(|_| settings.volume > 0) {
            self.host.play(
                effect as u32,
                &synth::samples(effect, Self::SAMPLE_RATE),
                settings.volume as f32 / 100.0,
            );
        }
        to_copy.take().into_iter().for_each(|text| self.host.copy(&text));
        for path in home.exports.take_saved() {
            let bytes = self.disk.read(&path).ok().flatten().unwrap_or_default();
            self.host.download(
                &path.file_name().map(Path::new).unwrap_or(&path).to_string_lossy(),
                &bytes,
            );
            let _ = self.disk.remove(&path);
        }
    }

    /// Takes a worker's report on a question.
    pub fn hear(&mut self, id: u32, steps: u32, answer: Option<Vec<u8>>) {
        self.runner.hear(id, steps, answer);
    }

    /// Says whether the key is the game's, so that the browser must do nothing with it. `is_a_shortcut`
    /// is whether the keys that are held with it could make it one of the browser's.
    pub fn key_down(&mut self, code: &str, typed: Option<char>, is_a_shortcut: bool) -> bool {
        let key = keys::key_at(code);
        let is_ours_all_the_same =
            self.controller.table().plays_with_ctrl(&self.controller.context)
                || key.is_some_and(|it| it.is_modifier() || it == Key::Z || it == Key::Y);
        if (is_a_shortcut && !is_ours_all_the_same)
            || key.is_some_and(|it| BROWSERS_KEYS.contains(&it))
        {
            return false;
        }
        key.into_iter().for_each(|key| self.handle(Event::down(key)));
        typed.into_iter().filter(|_| !is_a_shortcut).for_each(|it| self.handle(Event::Typed(it)));
        key.is_some()
    }

    pub fn key_up(&mut self, code: &str) {
        keys::key_at(code).into_iter().for_each(|key| self.handle(Event::up(key)));
    }

    /// Presses or releases the touch button at a place among the [`touch_buttons`](Self::touch_buttons).
    pub fn touch(&mut self, place: usize, is_down: bool) {
        self.handle(Event::new(Input::TouchButton(place), is_down));
    }

    /// The point is in the picture. `button` is 0 for the left, 2 for the right, and none in a drag.
    pub fn point(&mut self, button: Option<u8>, point: (f32, f32)) {
        let gesture = match button {
            None => Gesture::Drag,
            Some(0) => Gesture::Click,
            Some(_) => Gesture::RightClick,
        };
        let is_inside = point.0 >= 0.0 && point.1 >= 0.0;
        self.handle(Event::Mouse(
            gesture,
            self.shown
                .as_ref()
                .filter(|_| is_inside)
                .and_then(|it| it.target_at((point.0 as usize, point.1 as usize))),
        ));
    }

    pub fn turn_the_wheel(&mut self, is_up: bool) {
        self.handle(Event::Mouse(if is_up { Gesture::WheelUp } else { Gesture::WheelDown }, None));
    }

    /// `state` is the pad's buttons and its left stick, or none once it is unplugged.
    pub fn pad(&mut self, pad: usize, state: Option<(u32, [f32; 2])>) {
        self.pads.has_two_players = self.controller.table().has_two_players();
        let changes: Vec<PadChange> = state
            .map_or(vec![PadChange::Unplugged], |(buttons, stick)| {
                keys::pad_changes(buttons, stick).collect()
            });
        for change in changes {
            self.pads
                .events(PadReport { pad, change })
                .into_iter()
                .for_each(|event| self.handle(event));
        }
    }

    pub fn paste(&mut self, text: String) {
        self.handle(Event::Pasted(text));
    }

    pub fn lose_focus(&mut self) {
        self.handle(Event::FocusLost);
    }

    /// Ends any game in play, so that its recording is whole, and goes back to the title.
    pub fn close(&mut self) {
        self.handle(Event::Close);
        self.controller.context.home.retry_saves();
        self.disk.try_again();
    }

    /// Opens a game, a fumen, an invitation or a saved home.
    pub fn open(&mut self, file: &[u8]) {
        if !home_file::is_one(file) {
            return self.controller.open(file);
        }
        let context = &mut self.controller.context;
        context.messages.dismiss();
        match home_file::read(file, &mut context.home) {
            Ok(count) => {
                context.messages.note(format!(
                    "Took in a home of {}: its games join yours, and its settings are in use.",
                    counted(count, "file")
                ));
                self.controller.go_to_title();
            }
            Err(why) => context.messages.refuse(format!("Not opened: {why}")),
        }
    }

    pub fn save_the_home(&mut self) {
        self.lose_focus();
        match home_file::write(&self.disk) {
            Ok(zip) => self.host.download(
                &format!("blocktape_{}.zip", dates::for_file_name(self.host.now())),
                &zip,
            ),
            Err(error) => {
                self.controller.context.messages.refuse(format!("The home was not saved: {error}"))
            }
        }
    }

    fn game_in_view(&mut self) -> Option<SharedGame> {
        self.lose_focus();
        let (game, messages) = (self.controller.shared_game(), &self.controller.context.messages);
        messages.dismiss();
        if game.is_none() {
            messages.refuse("First finish a game, watch one, or choose one in Replays.");
        }
        game
    }

    pub fn save_the_game(&mut self, as_a_gif: bool) {
        let Some(game) = self.game_in_view() else { return };
        let context = &mut self.controller.context;
        if as_a_gif { context.save_gif(&game) } else { context.save_recording(&game.replay) }
    }

    /// With the address of a page, it copies a link to the game, and otherwise only the code.
    pub fn copy_a_link(&mut self, page: Option<&str>) {
        let Some(game) = self.game_in_view() else { return };
        let messages = &self.controller.context.messages;
        match self.controller.context.sharing.code(&game.replay) {
            Ok(code) => {
                self.host.copy(&page.map_or(code.clone(), |page| share::link(page, &code)));
                messages.note(if page.is_some() {
                    "Copied a link to it."
                } else {
                    "Copied its share code."
                });
            }
            Err(error) => messages.refuse(error),
        }
    }

    /// Gives the picture as RGBA if it has changed. Where there is no room for two frames, a viewer makes do with one.
    pub fn draw(&mut self, is_narrow: bool) -> Option<Vec<u8>> {
        let scene = self.controller.scene(Room::pixels(if is_narrow { 1 } else { 2 }));
        if self.shown.as_ref() == Some(&scene) {
            return None;
        }
        let old = std::mem::replace(&mut self.picture, self.shown.insert(scene).to_picture());
        let rgba = |pixel: &u32| (pixel << 8 | 0xff).to_be_bytes();
        (self.picture != old).then(|| self.picture.pixels.iter().flat_map(rgba).collect())
    }

    /// The screen in words, for those who cannot see the picture.
    pub fn text(&self) -> String {
        self.controller.scene(Room::characters(2)).to_grid().text()
    }

    /// Returns the label of each touch button, in rows of five. An empty label is a gap.
    pub fn touch_buttons(&self) -> Vec<&'static str> {
        self.controller.table().touch_buttons().into()
    }

    pub fn is_live(&self) -> bool {
        self.controller.table().has_moves()
    }

    pub fn has_unstored_games(&self) -> bool {
        self.disk.has_unstored_games()
    }

    pub fn takes_text(&self) -> bool {
        self.controller.table().takes_text
    }

    /// Why something would be lost if the page were closed now.
    pub fn storage_trouble(&self) -> Option<String> {
        self.disk.trouble()
    }
}
