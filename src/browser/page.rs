//! The front end of a page: a browser's events in, and pixels, sounds and files out.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::disk::{BrowserDisk, HOME};
use super::host::Host;
use super::network::BrowserNetwork;
use super::workers::BrowserRunner;
use super::{home_file, keys};
use crate::export::Export;
use crate::formats::share;
use crate::home::disk::Disk;
use crate::home::settings::Key;
use crate::home::{Paths, Store, dates};
use crate::render::scene::{self, Scene};
use crate::render::{Frame, Picture};
use crate::replay::{Id, Replay};
use crate::text::counted;
use crate::ui::pads::{Mapping, PadChange, PadReport};
use crate::ui::retry_timer::RetryTimer;
use crate::ui::{BROWSERS_KEYS, Context, Controller, Event, Gesture, Outside, Start, synth};

pub struct Page {
    host: Arc<dyn Host>,
    controller: Controller,
    disk: BrowserDisk,
    runner: BrowserRunner,
    pads: Mapping,
    retry_timer: RetryTimer,
    shown: Option<Scene>,
    picture: Picture,
    frame: Frame,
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
        let context = Context::open(Outside {
            store: Store::open(Arc::new(disk.clone()), paths, Id(host.random())),
            clock: Box::new(move || clock.now()),
            seeds: Box::new(move || dice.random()),
            runner: Box::new(runner.clone()),
            network: Some(Box::new(BrowserNetwork(host.clone()))),
        });
        Self {
            host,
            controller: Controller::new(Start::Menu, context),
            disk,
            runner,
            pads: Mapping::default(),
            retry_timer: RetryTimer::default(),
            shown: None,
            picture: Picture::default(),
            frame: Frame::new(),
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.controller.advance(elapsed);
        if self.retry_timer.advance(elapsed, self.controller.is_live()) {
            self.disk.try_again();
        }
        self.pass_on_what_came_of_it();
    }

    fn handle(&mut self, event: Event) {
        self.controller.handle(event);
        self.pass_on_what_came_of_it();
    }

    fn pass_on_what_came_of_it(&mut self) {
        if self.controller.is_done() {
            self.controller.start_again();
        }
        let Context { sounds, settings, to_copy, store, .. } = &mut self.controller.context;
        sounds.dedup();
        for effect in sounds.drain(..).filter(|_| settings.volume > 0) {
            self.host.play(
                effect as u32,
                &synth::samples(effect, Self::SAMPLE_RATE),
                settings.volume as f32 / 100.0,
            );
        }
        to_copy.take().into_iter().for_each(|text| self.host.copy(&text));
        for path in store.exported.drain(..) {
            let bytes = self.disk.read(&path).ok().flatten().unwrap_or_default();
            self.host.download(
                &path.file_name().map(Path::new).unwrap_or(&path).to_string_lossy(),
                &bytes,
            );
            let _ = self.disk.remove(&path);
        }
    }

    /// Does one step of an export, and says whether there is more to do.
    pub fn work(&mut self) -> bool {
        self.runner.step()
    }

    /// Takes a worker's report on a question.
    pub fn hear(&mut self, id: u32, steps: u32, answer: Option<Vec<u8>>) {
        self.runner.hear(id, steps, answer);
    }

    /// Says whether the key is the game's, so that the browser must do nothing with it. `is_a_shortcut`
    /// is whether the keys that are held with it could make it one of the browser's.
    pub fn key_down(&mut self, code: &str, typed: Option<char>, is_a_shortcut: bool) -> bool {
        let key = keys::key_at(code);
        let is_ours_all_the_same = self.controller.plays_with_ctrl()
            || key.is_some_and(|it| it.is_modifier() || it == Key::Z || it == Key::Y);
        if (is_a_shortcut && !is_ours_all_the_same)
            || key.is_some_and(|it| BROWSERS_KEYS.contains(&it))
        {
            return false;
        }
        key.into_iter().for_each(|key| self.handle(Event::Down(key)));
        typed.into_iter().filter(|_| !is_a_shortcut).for_each(|it| self.handle(Event::Typed(it)));
        key.is_some()
    }

    pub fn key_up(&mut self, code: &str) {
        keys::key_at(code).into_iter().for_each(|key| self.handle(Event::Up(key)));
    }

    /// For a touch button, which names its key as the settings do.
    pub fn touch(&mut self, key: &str, is_down: bool) {
        Key::named(key)
            .into_iter()
            .for_each(|key| self.handle(if is_down { Event::Down(key) } else { Event::Up(key) }));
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
            self.shown.as_ref().filter(|_| is_inside).and_then(|it| it.target_at(point)),
        ));
    }

    pub fn turn_the_wheel(&mut self, is_up: bool) {
        self.handle(Event::Mouse(if is_up { Gesture::WheelUp } else { Gesture::WheelDown }, None));
    }

    /// `state` is the pad's buttons and its left stick, or none once it is unplugged.
    pub fn pad(&mut self, pad: usize, state: Option<(u32, [f32; 2])>) {
        self.pads.has_two_players = self.controller.has_two_players();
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
        self.controller.context.try_again();
        self.disk.try_again();
    }

    /// Opens a game, a fumen, an invitation or a saved home.
    pub fn open(&mut self, file: &[u8]) {
        if !home_file::is_one(file) {
            return self.controller.open(file);
        }
        let context = &mut self.controller.context;
        context.messages.dismiss();
        match home_file::read(file, &mut context.store) {
            Ok(count) => {
                context.messages.note(format!(
                    "Took in a home of {}: its games join yours, and its settings are in use.",
                    counted(count, "file")
                ));
                context.read_the_settings_again();
                self.controller.start_again();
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

    fn game_in_view(&mut self) -> Option<Replay> {
        self.lose_focus();
        let (game, messages) = (self.controller.game_in_view(), &self.controller.context.messages);
        messages.dismiss();
        if game.is_none() {
            messages.refuse("First finish a game, watch one, or choose one in Replays.");
        }
        game
    }

    pub fn save_the_game(&mut self, as_a_gif: bool) {
        let Some(game) = self.game_in_view() else { return };
        let context = &mut self.controller.context;
        context.export(
            if as_a_gif { Export::Gif(None, context.settings.look()) } else { Export::Recording },
            &game,
        );
    }

    /// With the address of a page, it copies a link to the game, and otherwise only the code.
    pub fn copy_a_link(&mut self, page: Option<&str>) {
        let Some(game) = self.game_in_view() else { return };
        let messages = &self.controller.context.messages;
        match share::write(&game) {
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
        let scene = self.controller.scene();
        let scene = if is_narrow && scene.timeline.is_some() { scene.narrowed() } else { scene };
        if self.shown.as_ref() == Some(&scene) {
            return None;
        }
        let old = self.picture.clone();
        self.shown.insert(scene).draw_whole(&mut self.picture, &mut self.frame);
        let rgba = |pixel: &u32| (pixel << 8 | 0xff).to_be_bytes();
        (self.picture != old).then(|| self.picture.pixels.iter().flat_map(rgba).collect())
    }

    /// The screen in words, for those who cannot see the picture.
    pub fn text(&self) -> String {
        scene::Page::of(&self.controller.scene()).text()
    }

    /// Each label is followed by the name of its key, which is empty for a gap.
    pub fn touch_buttons(&self) -> Vec<&'static str> {
        self.controller
            .touch_buttons()
            .into_iter()
            .flat_map(|(label, key)| [label, key.map_or("", Key::name)])
            .collect()
    }

    pub fn is_live(&self) -> bool {
        self.controller.is_live()
    }

    pub fn has_unstored_games(&self) -> bool {
        self.disk.has_unstored_games()
    }

    pub fn takes_text(&self) -> bool {
        self.controller.takes_text()
    }

    /// Why something would be lost if the page were closed now.
    pub fn storage_trouble(&self) -> Option<String> {
        self.disk.trouble()
    }
}
