//! The front end of a page: a browser's events in, and pixels, sounds and files out.

use std::sync::Arc;
use std::time::Duration;

use super::disk::{BrowserDisk, HOME};
use super::host::Host;
use super::keys::{self, KeyMeaning, Modifiers};
use super::network::BrowserNetwork;
use super::swipe::Swipe;
use super::workers::BrowserRunner;
use crate::home::disk::Disk;
use crate::home::{Home, Paths, SavedHome};
use crate::render::Picture;
use crate::render::scene::{Room, Scene};
use crate::replay::Id;
use crate::ui::pads::{Mapping, PadChange, PadReport};
use crate::ui::{
    Context, Controller, DeviceInput, Event, FileImport, Gesture, MusicPlayer, Platform, Start,
    synth,
};

/// The methods that open and save files are in `files.rs` and `import.rs`.
pub struct Page {
    pub(super) host: Arc<dyn Host>,
    pub(super) controller: Controller,
    pub(super) import: Option<FileImport>,
    /// The settings of a home that was opened wait here until the player takes or declines them.
    pub(super) offered_settings: Option<SavedHome>,
    runner: BrowserRunner,
    pads: Mapping,
    music: MusicPlayer,
    /// The finger that is on a list, or has just flung it.
    swipe: Option<Swipe>,
    shown: Option<Scene>,
    picture: Picture,
}

impl Page {
    pub const SAMPLE_RATE: usize = 44_100;

    pub fn new(host: Arc<dyn Host>) -> Self {
        // What is outside the home stays in memory, so an export takes none of the storage.
        let paths = Paths {
            exports: "Downloads".into(),
            ..Paths::new(HOME.as_ref(), HOME.as_ref(), "spare".into())
        };
        let home = Home::open(Arc::new(BrowserDisk(host.clone())), paths, Id(host.random()));
        let (clock, dice, runner) = (host.clone(), host.clone(), BrowserRunner::new(host.clone()));
        let platform = Platform {
            clock: Box::new(move || clock.now()),
            random: Box::new(move || dice.random()),
            runner: Box::new(runner.clone()),
            network: Box::new(BrowserNetwork(host.clone())),
            files: None,
        };
        Self {
            music: MusicPlayer::new(host.now()),
            host,
            controller: Controller::new(Start::Menu, Context::new(home, platform)),
            import: None,
            swipe: None,
            offered_settings: None,
            runner,
            pads: Mapping::default(),
            shown: None,
            picture: Picture::default(),
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        match self.swipe.as_mut().and_then(|swipe| swipe.advance(elapsed)) {
            Some(lines) => self.scroll(lines),
            None => self.swipe = None,
        }
        self.controller.advance(elapsed);
        self.flush_output();
    }

    pub(super) fn handle(&mut self, event: Event) {
        self.swipe = None;
        self.controller.handle(event);
        self.flush_output();
    }

    /// Hands the sounds, the copied text and the exports to the browser.
    fn flush_output(&mut self) {
        if self.controller.is_done() {
            self.controller.go_to_title();
        }
        let Context { sounds, to_copy, home, .. } = &mut self.controller.context;
        let volume = home.settings.own().volume as f32 / 100.0;
        sounds.dedup();
        for effect in sounds.drain(..).filter(|_| volume > 0.0) {
            self.host.play(effect as u32, &synth::samples(effect, Self::SAMPLE_RATE), volume);
        }
        if let Some(text) = to_copy.take() {
            self.host.copy(&text);
        }
        for path in home.exports.take_saved() {
            let disk = BrowserDisk(self.host.clone());
            let bytes = disk.read(&path).ok().flatten().unwrap_or_default();
            self.host.download(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
            let _ = disk.remove(&path);
        }
    }

    /// Takes a worker's report on a request.
    pub fn take_report(&mut self, id: u32, steps: u32, answer: Option<Vec<u8>>) {
        self.runner.take_report(id, steps, answer);
    }

    /// Returns whether the key is the game's, so that the browser must do nothing with it.
    pub fn key_down(&mut self, code: &str, typed: Option<char>, held: Modifiers) -> bool {
        let key = keys::key_at(code);
        match keys::meaning_of(key, typed, held, &self.controller) {
            KeyMeaning::ForTheBrowser => return false,
            KeyMeaning::UndoShortcut(letter) => {
                self.handle(Event::down(letter));
                self.handle(Event::up(letter));
            }
            KeyMeaning::ForTheGame => {
                if let Some(key) = key {
                    self.handle(Event::down(key));
                }
                if let Some(character) = typed.filter(|_| held == Modifiers::default()) {
                    self.handle(Event::Typed(character));
                }
            }
        }
        key.is_some()
    }

    pub fn key_up(&mut self, code: &str) {
        if let Some(key) = keys::key_at(code) {
            self.handle(Event::up(key));
        }
    }

    /// Makes the hints name no keys until one is pressed.
    pub fn assume_a_touch_screen(&mut self) {
        self.controller.context.device = None;
    }

    /// Presses or releases the button at a place among the [`touch_buttons`](Self::touch_buttons).
    pub fn touch(&mut self, place: usize, is_down: bool) {
        self.handle(Event::new(DeviceInput::TouchButton(place), is_down));
    }

    /// The point is in the picture. `button` is 0 for the left, 2 for the right, and none in a drag.
    pub fn point(&mut self, button: Option<u8>, (x, y): (f32, f32)) {
        let gesture = match button {
            None => Gesture::Drag,
            Some(0) => Gesture::Click,
            Some(_) => Gesture::RightClick,
        };
        let scene = self.shown.as_ref().filter(|_| x >= 0.0 && y >= 0.0);
        let target = scene.and_then(|scene| scene.target_at((x as usize, y as usize)));
        self.handle(Event::Mouse(gesture, target));
    }

    /// A finger on a list may be starting a swipe, so there it clicks only when it is lifted.
    pub fn put_finger_down(&mut self, (x, y): (f32, f32)) {
        self.assume_a_touch_screen();
        let scene = self.shown.as_ref().filter(|_| x >= 0.0 && y >= 0.0);
        let Some(line_height) =
            scene.and_then(|it| it.line_height_of_the_list_at((x as usize, y as usize)))
        else {
            return self.point(Some(0), (x, y));
        };
        // A touch that stops a coasting list chooses nothing.
        let was_still = self.swipe.is_none();
        self.swipe.insert(Swipe::new((x, y), line_height)).is_a_tap = was_still;
    }

    pub fn move_finger(&mut self, point: (f32, f32)) {
        match self.swipe.as_mut().map(|swipe| swipe.move_to(point.1)) {
            Some(lines) => self.scroll(lines),
            None => self.point(None, point),
        }
    }

    pub fn lift_finger(&mut self) {
        let Some(swipe) = &mut self.swipe else { return };
        swipe.is_held = false;
        if let Some(point) = swipe.is_a_tap.then_some(swipe.start) {
            self.point(Some(0), point);
        }
    }

    fn scroll(&mut self, lines: isize) {
        if lines != 0 {
            self.controller.handle(Event::Scroll(lines));
        }
    }

    pub fn turn_the_wheel(&mut self, is_up: bool) {
        self.handle(Event::Mouse(if is_up { Gesture::WheelUp } else { Gesture::WheelDown }, None));
    }

    /// `state` is the pad's buttons and its left stick, or none once it is unplugged.
    pub fn pad(&mut self, pad: usize, state: Option<(u32, [f32; 2])>) {
        self.pads.has_two_players = self.controller.table().has_two_players();
        let changes = match state {
            Some((buttons, stick)) => keys::pad_changes(buttons, stick).collect(),
            None => vec![PadChange::Unplugged],
        };
        for change in changes {
            for event in self.pads.events(PadReport { pad, change }) {
                self.handle(event);
            }
        }
    }

    pub fn lose_focus(&mut self) {
        self.handle(Event::FocusLost);
    }

    /// Ends any game in play, so that its recording is whole, and goes back to the title.
    pub fn go_to_title(&mut self) {
        self.controller.go_to_title();
    }

    /// Takes in the games and settings that have come from the storage or from another tab.
    pub fn refresh(&mut self) {
        let home = &mut self.controller.context.home;
        home.load_settings();
        home.refresh();
    }

    /// Erases the oldest deletion in the trash, and returns whether there was one.
    pub fn make_room(&self) -> bool {
        self.controller.context.home.make_room()
    }

    pub fn warn(&self, text: &str) {
        self.controller.context.messages.refuse(text);
    }

    /// Returns the picture as RGBA if it has changed. The size is that of the canvas.
    pub fn draw(&mut self, size: (usize, usize)) -> Option<Vec<u8>> {
        let scene = self.controller.scene(Room::of_a_window(size));
        if self.shown.as_ref() == Some(&scene) {
            return None;
        }
        let old = std::mem::replace(&mut self.picture, self.shown.insert(scene).to_picture());
        let rgba = |pixel: &u32| (pixel << 8 | 0xff).to_be_bytes();
        (self.picture != old).then(|| self.picture.pixels.iter().flat_map(rgba).collect())
    }

    pub fn has_scan_lines(&self) -> bool {
        self.controller.context.settings().scan_lines
    }

    pub fn set_reduced_motion(&mut self, is_preferred: bool) {
        self.controller.context.prefers_reduced_motion = is_preferred;
    }

    /// Returns the next samples of the music, or none while it is silent.
    pub fn music(&mut self, samples: usize) -> Option<Vec<f32>> {
        self.music.cue = self.controller.music();
        let is_playing = !self.music.is_silent();
        is_playing
            .then(|| (0..samples).map(|_| self.music.next_sample(Self::SAMPLE_RATE)).collect())
    }

    /// Returns the screen in words, for those who cannot see the picture.
    pub fn text(&self) -> String {
        self.controller.scene(Room::characters(2)).to_grid().text()
    }

    /// Returns the label of each touch button, in rows of five. An empty label is a gap.
    pub fn touch_buttons(&self) -> Vec<&'static str> {
        self.controller.table().touch_buttons().into()
    }

    /// Returns how many screens are open, one in front of another.
    pub fn depth(&self) -> usize {
        self.controller.depth()
    }

    pub fn is_live(&self) -> bool {
        self.controller.table().has_moves()
    }

    pub fn takes_text(&self) -> bool {
        self.controller.table().takes_text
    }
}
