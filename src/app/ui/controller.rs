//! The stack of screens, and the keys and time that drive it.

use std::time::Duration;

use super::screens::{self, Next, Screen};
use super::{Context, Key, Plan};
use crate::render::scene::Scene;
use crate::replay::Replay;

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
    Watch { replay: Replay, speed: f64 },
}

pub(crate) struct Controller {
    pub context: Context,
    /// The last is the one shown. With none, the program is done.
    screens: Vec<Box<dyn Screen>>,
    held: Vec<Key>,
    /// The key that the screen wants repeated, and the time until it next is.
    repeating: Option<(Key, Duration)>,
    since_last_event: Duration,
}

impl Controller {
    pub fn new(start: Start, mut context: Context) -> Self {
        let first = match start {
            Start::Menu => screens::title(&context),
            Start::Play(plan) => screens::begin(plan, &mut context),
            Start::Watch { replay, speed } => screens::viewer(replay, speed),
        };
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
    pub fn patience(&self) -> Duration {
        let next_tick = self.screens.last().and_then(|screen| screen.next_tick());
        let is_idle = self.since_last_event >= IDLE_AFTER && self.repeating.is_none();
        next_tick.map_or(if is_idle { IDLE_POLL } else { BUSY_POLL }, |wait| wait.min(BUSY_POLL))
    }

    /// Whether a game is being played, so that a sound may be wanted at any moment.
    pub fn is_live(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_live())
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let elapsed = elapsed.min(LONGEST_STEP);
        self.since_last_event += elapsed;
        self.on_screen(|screen, context| screen.advance(elapsed, context));
        if let Some((key, wait)) = self.repeating {
            self.repeating = Some((key, wait.checked_sub(elapsed).unwrap_or(MENU_REPEAT_PERIOD)));
            if wait < elapsed {
                self.on_screen(|screen, context| screen.press(key, context));
            }
        }
    }

    pub fn handle(&mut self, event: Event) {
        self.since_last_event = Duration::ZERO;
        match event {
            // The system's own repeat sends more downs with no ups.
            Event::Down(key) if self.held.contains(&key) => {}
            Event::Down(key) => {
                self.held.push(key);
                let repeats = self.screens.last().is_some_and(|screen| screen.repeats(key));
                self.repeating = repeats.then_some((key, MENU_REPEAT_DELAY));
                self.on_screen(|screen, context| screen.press(key, context));
            }
            Event::Up(key) => {
                self.held.retain(|held| *held != key);
                self.repeating = self.repeating.filter(|(repeating, _)| *repeating != key);
                self.screens.iter_mut().for_each(|screen| screen.release(key));
            }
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

    fn on_screen(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        let Some(screen) = self.screens.last_mut() else { return };
        let next = act(screen.as_mut(), &mut self.context);
        let under = self.screens.len() - 1;
        match next {
            Next::Stay => return,
            Next::Open(screen) => self.screens.push(screen),
            Next::Become(screen) => {
                self.close_down_to(under);
                self.screens.push(screen);
            }
            Next::Back => self.close_down_to(under),
            Next::Title => {
                self.close_down_to(0);
                self.screens.push(screens::title(&self.context));
            }
            Next::Quit => self.close_down_to(0),
        }
        self.repeating = None;
    }

    fn close_down_to(&mut self, depth: usize) {
        for mut screen in self.screens.drain(depth..).rev() {
            screen.close(&mut self.context);
        }
    }
}
