//! The stack of screens, and the keys and time that drive it.

use std::time::Duration;

use super::context::Context;
use super::intent::{Intent, Keymap};
use super::plan::Plan;
use super::screen::{Next, Route, Screen, Viewing};
use super::screens;
use crate::app::key::Key;
use crate::render::scene::Scene;

/// Five ticks. Time lost to a longer stall is dropped, or the game would leap on unseen.
const LONGEST_STEP: Duration = Duration::from_micros(83_334);
/// Waking up is most of what the program costs, so it does so once a tick, and less when idle.
const BUSY_POLL: Duration = Duration::from_micros(16_667);
const IDLE_POLL: Duration = Duration::from_millis(50);
const IDLE_AFTER: Duration = Duration::from_millis(500);
const MENU_REPEAT_DELAY: Duration = Duration::from_millis(350);
const MENU_REPEAT_PERIOD: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Down(Key),
    Up(Key),
    FocusLost,
    /// The mouse is down on the timeline, this far along it from 0 to 1.
    Scrub(f32),
    Close,
}

pub(crate) enum Start {
    Menu,
    Play(Plan),
    Watch(Viewing),
}

pub(crate) struct Controller {
    pub context: Context,
    /// The last is the one shown. With none, the program is done.
    screens: Vec<Box<dyn Screen>>,
    /// Each with what it meant when it went down.
    held: Vec<(Key, Intent)>,
    /// What the screen wants repeated, and the time until it next is.
    repeating: Option<(Intent, Duration)>,
    since_last_event: Duration,
}

impl Controller {
    pub fn new(start: Start, mut context: Context) -> Self {
        let route = match start {
            Start::Menu => Route::Title,
            Start::Play(plan) => Route::Begin(plan),
            Start::Watch(viewing) => Route::Viewer(viewing),
        };
        let first = screens::open(route, &mut context);
        Self {
            context,
            screens: vec![first],
            held: Vec::new(),
            repeating: None,
            since_last_event: Duration::ZERO,
        }
    }

    pub fn is_done(&self) -> bool {
        self.screens.is_empty()
    }

    pub fn scene(&self) -> Scene {
        self.screens.last().map(|screen| screen.scene(&self.context)).unwrap_or_default()
    }

    /// How long the front end may wait for an event before it calls [`advance`](Self::advance).
    pub fn timeout(&self) -> Duration {
        let next_tick = self.screens.last().and_then(|screen| screen.next_tick());
        let is_idle = self.since_last_event >= IDLE_AFTER && self.repeating.is_none();
        next_tick.map_or(if is_idle { IDLE_POLL } else { BUSY_POLL }, |wait| wait.min(BUSY_POLL))
    }

    /// Whether a game is being played, so that a sound may be wanted at any moment.
    pub fn is_live(&self) -> bool {
        self.screens.last().is_some_and(|screen| matches!(screen.keymap(), Keymap::Game(_)))
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let elapsed = elapsed.min(LONGEST_STEP);
        self.since_last_event += elapsed;
        self.on_screen(|screen, context| screen.advance(elapsed, context));
        if let Some((intent, wait)) = self.repeating {
            self.repeating =
                Some((intent, wait.checked_sub(elapsed).unwrap_or(MENU_REPEAT_PERIOD)));
            if wait < elapsed {
                self.on_screen(|screen, context| screen.press(intent, context));
            }
        }
    }

    pub fn handle(&mut self, event: Event) {
        self.since_last_event = Duration::ZERO;
        match event {
            Event::Down(key) => self.press(key),
            Event::Up(key) => self.release(key),
            Event::FocusLost => {
                // Their releases will go to another window.
                self.held.clear();
                self.repeating = None;
                self.screens.last_mut().into_iter().for_each(|screen| screen.lose_focus());
            }
            Event::Scrub(fraction) => {
                self.screens.last_mut().into_iter().for_each(|screen| screen.scrub(fraction));
            }
            Event::Close => self.close_down_to(0),
        }
    }

    fn press(&mut self, key: Key) {
        let Some(screen) = self.screens.last() else { return };
        // The system's own repeat sends more downs with no ups.
        if self.held.iter().any(|(held, _)| *held == key) {
            return;
        }
        let intent = screen.keymap().intent(key, &self.context.settings.keys);
        self.held.push((key, intent));
        self.repeating =
            if screen.repeats(intent) { Some((intent, MENU_REPEAT_DELAY)) } else { None };
        self.on_screen(|screen, context| screen.press(intent, context));
        // The key may have ended a game, which must not wait for the next tick to say so.
        self.on_screen(|screen, context| screen.advance(Duration::ZERO, context));
    }

    fn release(&mut self, key: Key) {
        let Some(n) = self.held.iter().position(|(held, _)| *held == key) else { return };
        let (_, intent) = self.held.remove(n);
        if self.held.iter().all(|(_, other)| *other != intent) {
            self.repeating = self.repeating.filter(|(repeating, _)| *repeating != intent);
            self.screens.iter_mut().for_each(|screen| screen.release(intent));
        }
    }

    fn on_screen(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        let Some(screen) = self.screens.last_mut() else { return };
        let next = act(screen.as_mut(), &mut self.context);
        let under = self.screens.len() - 1;
        let (depth, route) = match next {
            Next::Stay => return,
            Next::Open(route) => (under + 1, Some(route)),
            Next::Become(route) => (under, Some(route)),
            Next::Back => (under, None),
            Next::Title => (0, Some(Route::Title)),
            Next::Quit => (0, None),
        };
        self.close_down_to(depth);
        if let Some(route) = route {
            self.screens.push(screens::open(route, &mut self.context));
        }
        self.repeating = None;
    }

    fn close_down_to(&mut self, depth: usize) {
        for mut screen in self.screens.drain(depth..).rev() {
            screen.close(&mut self.context);
        }
    }
}
