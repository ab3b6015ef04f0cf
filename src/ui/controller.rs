//! The stack of screens, and the events and time that drive it.

use std::time::Duration;

use super::help::Help;
use super::input::{DeviceInput, HeldInputs};
use super::retry_timer::RetryTimer;
use super::{AnalysisPlan, Incoming, MatchPlan, Plan, Viewing};
use super::{
    CommandTable, Context, Event, Gesture, MusicCue, Next, Route, Screen, Trigger, View, routes,
    watch,
};

use crate::formats::{self, OpenedGame};
use crate::home::settings::{Device, Key};
use crate::render::scene::{Room, Scene, Target};
use crate::replay::Stroke;

/// This is five ticks. Time lost to a longer stall is dropped, or the game would leap on unseen.
const LONGEST_STEP: Duration = Duration::from_micros(83_334);
/// Waking up is most of what the program costs, so it wakes once a tick, and less often when idle.
const BUSY_POLL: Duration = Duration::from_micros(16_667);
const IDLE_POLL: Duration = Duration::from_millis(50);
const IDLE_AFTER: Duration = Duration::from_millis(500);

/// Good news goes away by itself after this long, since it covers a heading. A warning waits for a key.
const NOTE_TIME: Duration = Duration::from_secs(6);

pub(crate) enum Start {
    Menu,
    Play(Plan),
    Watch(Viewing),
    Analyse(AnalysisPlan),
    /// There must be at least one round.
    Rounds(Vec<OpenedGame>),
    Versus(MatchPlan),
}

impl Start {
    /// How many frames wide the first screen is.
    pub fn frames(&self) -> usize {
        match self {
            Self::Menu | Self::Rounds(_) | Self::Play(_) => 1,
            Self::Watch(viewing) => viewing.replay.setup().seats().len(),
            Self::Analyse(_) => 3,
            Self::Versus(_) => 2,
        }
    }
}

pub(crate) struct Controller {
    pub context: Context,
    /// The last screen is the one in front. With none, the program is done.
    screens: Vec<Box<dyn Screen>>,
    held: HeldInputs,
    /// A letter or a digit that has run a command must not be typed as well.
    skips_next_character: bool,
    retry_timer: RetryTimer,
    note_age: Duration,
}

impl Controller {
    pub fn new(start: Start, mut context: Context) -> Self {
        let route = match start {
            Start::Menu => Route::Title,
            Start::Play(plan) if plan.waits_for_a_key() || plan.is_practice() => Route::Begin(plan),
            Start::Play(plan) => {
                context.home.refresh();
                Route::Play { plan, counts_down: false }
            }
            Start::Watch(viewing) => Route::Viewer(viewing),
            Start::Analyse(plan) => Route::Analysis(plan),
            Start::Rounds(rounds) => Route::Rounds(rounds),
            Start::Versus(plan) => Route::Versus(Box::new(plan)),
        };
        Self {
            screens: vec![routes::open(route, &mut context)],
            context,
            held: HeldInputs::default(),
            skips_next_character: false,
            retry_timer: RetryTimer::default(),
            note_age: Duration::ZERO,
        }
    }

    pub fn is_done(&self) -> bool {
        self.screens.is_empty()
    }

    /// Returns the commands of the screen in front.
    pub fn table(&self) -> CommandTable {
        self.screens.last().map(|screen| screen.commands(&self.context)).unwrap_or_default()
    }

    pub fn scene(&self, room: Room) -> Scene {
        let view = View { context: &self.context, room, table: &self.table() };
        let mut scene = self.screens.last().map_or(Scene::new(room), |screen| screen.scene(&view));
        scene.theme = self.context.look().theme;
        scene.has_scan_lines = self.context.settings().scan_lines;
        scene
    }

    /// Returns what the music should be doing just now.
    pub fn music(&mut self) -> MusicCue {
        let Some(screen) = self.screens.last_mut() else { return MusicCue::default() };
        if screen.previews_the_music() {
            return MusicCue { volume: self.context.settings().music, is_tense: false };
        }
        screen.live_game().map(|live| live.music(&self.context)).unwrap_or_default()
    }

    /// How many frames wide the window should be. It stays wide under a narrow screen, since a
    /// change of size takes a new window.
    pub fn frames(&self) -> usize {
        self.screens.iter().map(|screen| screen.frames()).max().unwrap_or(1)
    }

    /// How long the front end may wait for an event before it calls [`advance`](Self::advance).
    pub fn timeout(&self) -> Duration {
        let next_move = self.screens.last().and_then(|it| it.until_next_move(&self.context));
        let is_idle = self.context.idle_time >= IDLE_AFTER && !self.held.is_repeating();
        next_move.map_or(if is_idle { IDLE_POLL } else { BUSY_POLL }, |wait| wait.min(BUSY_POLL))
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let elapsed = elapsed.min(LONGEST_STEP);
        self.context.idle_time += elapsed;
        let has_only_good_news =
            self.context.messages.good_news().is_some() && self.context.warning().is_none();
        self.note_age = if has_only_good_news { self.note_age + elapsed } else { Duration::ZERO };
        if self.note_age.min(self.context.idle_time) > NOTE_TIME {
            self.context.messages.dismiss();
        }
        if self.retry_timer.advance(elapsed, self.table().has_moves()) {
            let _ = self.context.home.retry_saves();
        }
        self.context.finish_gifs();
        let repeat = self.held.advance(elapsed);
        self.advance_screens(elapsed);
        if let Some((trigger, count)) = repeat {
            self.context.repeats = count;
            self.go(Next::Run(trigger));
            self.context.repeats = 0;
        }
    }

    fn advance_screens(&mut self, elapsed: Duration) {
        let Some((front, under)) = self.screens.split_last_mut() else { return };
        under.iter_mut().for_each(|screen| screen.advance_unseen(elapsed));
        let next = front.advance(elapsed, &mut self.context);
        self.go(next);
        self.apply_held_moves();
    }

    pub fn handle(&mut self, event: Event) {
        self.context.idle_time = Duration::ZERO;
        match event {
            Event::Down(input) => self.press(input),
            Event::Up(input) => self.release(input),
            Event::StillDown(key) if self.may_repeat(key) => self.press(key.into()),
            Event::Repeat(key) if self.may_repeat(key) => {
                self.press(key.into());
                self.release(key.into());
            }
            Event::StillDown(_) | Event::Repeat(_) => {}
            Event::Typed(_) if std::mem::take(&mut self.skips_next_character) => {}
            Event::Typed(character) => self.call(self.table().on_typed, character),
            Event::Pasted(text) => self.paste(&text),
            Event::Keyboard(keyboard) => self.context.set_keyboard(keyboard),
            Event::FocusLost => self.lose_focus(),
            Event::PadLost
                if self.table().has_moves() && self.context.device == Some(Device::Pad) =>
            {
                self.context.messages.refuse("The gamepad was unplugged.");
                self.lose_focus();
            }
            Event::PadLost => {}
            Event::Mouse(gesture, target) => self.point(gesture, target),
            Event::Scroll(lines) => self.scroll(lines),
            Event::Close => self.close_down_to(0),
        }
        // The event may have ended a game, which must not wait for the next tick to say so.
        self.advance_screens(Duration::ZERO);
    }

    /// The releases of the held keys will go to another window, so they are let go now.
    fn lose_focus(&mut self) {
        for input in self.held.inputs() {
            self.release(input);
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.lose_focus();
        }
    }

    fn press(&mut self, input: DeviceInput) {
        // The system's own key repeat sends more downs with no ups.
        if self.held.contains(input) {
            return;
        }
        let table = self.table();
        self.context.device = input.device();
        if table.ignores(input, &self.context) {
            return self.held.press(input, None);
        }
        // In play, keys come too fast for a message to have been read.
        if !table.has_moves() {
            self.context.messages.dismiss();
        }
        let own_command = table.for_input(input, &self.context);
        let shortcut = self.held.undo_shortcut(input, own_command);
        let command = shortcut
            .and_then(|control| table.for_trigger(Trigger::Control(control)))
            .or(own_command);
        self.held.press(input, command);
        self.skips_next_character = command.is_some()
            && input.key().is_some_and(|key| key.is_a_letter() || key.digit().is_some());
        match (command, input.key()) {
            (Some(command), _) => {
                let live = self.screens.last_mut().and_then(|it| it.live_game());
                match (command.trigger().and_then(Trigger::as_move), live) {
                    (Some((seat, action)), Some(live)) => {
                        live.press(seat, action, Duration::ZERO, &mut self.context)
                    }
                    _ => {
                        self.call(Some(command.run.clone()), ());
                        if let Some((trigger, screen)) =
                            command.trigger().zip(self.screens.last_mut())
                        {
                            screen.hold(trigger);
                        }
                    }
                }
            }
            (None, Some(key)) => self.call(table.on_other_key, key),
            (None, None) => {}
        }
    }

    fn release(&mut self, input: DeviceInput) {
        let Some(trigger) = self.held.release(input) else { return };
        for screen in &mut self.screens {
            screen.release(trigger);
            if let Some(((seat, action), live)) = trigger.as_move().zip(screen.live_game()) {
                live.release(seat, action);
            }
        }
    }

    /// Passes the keys that are already down to a game that has just started or resumed.
    fn apply_held_moves(&mut self) {
        let live = self.screens.last_mut().and_then(|screen| screen.live_game());
        if live.is_some_and(|live| live.take_has_just_started()) {
            for (seat, action, age) in self.held.moves(&self.table(), &self.context) {
                if let Some(live) = self.screens.last_mut().and_then(|it| it.live_game()) {
                    live.press_held(seat, action, age, &mut self.context);
                }
            }
        }
    }

    /// Whether a terminal's own repeat of this key should act.
    fn may_repeat(&self, key: Key) -> bool {
        self.table().for_input(key.into(), &self.context).is_some_and(|command| {
            let action = command.trigger().and_then(Trigger::as_move).map(|(_, action)| action);
            command.repeats || action.is_some_and(Stroke::can_repeat)
        })
    }

    fn point(&mut self, gesture: Gesture, target: Option<Target>) {
        let table = self.table();
        if gesture != Gesture::Drag && !table.has_moves() {
            self.context.messages.dismiss();
        }
        let Some(screen) = self.screens.last_mut() else { return };
        let next = match (screen.point(gesture, target, &mut self.context), gesture, target) {
            (Some(next), ..) => next,
            (_, Gesture::Click, Some(Target::Command(number))) => {
                return self.call(table.commands.get(number).map(|it| it.run.clone()), ());
            }
            (_, Gesture::Click, Some(Target::Item(item))) => return self.call(table.on_item, item),
            (_, Gesture::Click, Some(Target::LeftArrow)) => Next::Run(Trigger::Left),
            (_, Gesture::Click, Some(Target::RightArrow)) => Next::Run(Trigger::Right),
            (_, Gesture::RightClick, _) => Next::Run(Trigger::Back),
            (_, Gesture::WheelUp, _) => Next::Run(Trigger::Up),
            (_, Gesture::WheelDown, _) => Next::Run(Trigger::Down),
            (_, Gesture::Click | Gesture::Drag, _) => Next::Stay,
        };
        self.go(next);
    }

    /// A screen that steers its list by itself is told of a swipe as of so many steps up or down.
    fn scroll(&mut self, lines: isize) {
        self.context.messages.dismiss();
        if let Some(handler) = self.table().on_scroll {
            return self.call(Some(handler), lines);
        }
        for _ in 0..lines.unsigned_abs() {
            self.go(Next::Run(if lines < 0 { Trigger::Up } else { Trigger::Down }));
        }
    }

    fn paste(&mut self, text: &str) {
        let table = self.table();
        let Some(screen) = self.screens.last_mut() else { return };
        self.context.messages.dismiss();
        match screen.paste(text, &mut self.context) {
            Some(next) => self.go(next),
            None if table.has_moves() => {}
            None if text.is_empty() => {
                self.context.messages.refuse("No text came from the clipboard.")
            }
            None if table.takes_text => {
                for character in text.trim().chars().take(1000) {
                    self.call(
                        table.on_typed.clone(),
                        if character.is_control() { ' ' } else { character },
                    );
                }
            }
            None => self.open(text.as_bytes()),
        }
    }

    /// Shows a file in front of whatever is there. A game in play is paused first.
    pub fn open(&mut self, file: &[u8]) {
        self.lose_focus();
        self.context.messages.dismiss();
        if self.screens.last().is_some_and(|it| it.imports_files())
            && formats::looks_like_games(file)
        {
            return self.go(Next::Open(Route::Import(Incoming::Bytes(file.to_vec()))));
        }
        let next =
            watch::open_file(file, &mut self.context).map_err(|why| format!("Not opened: {why}"));
        self.go(next.into());
    }

    fn call<T>(&mut self, handler: Option<super::commands::Handler<T>>, value: T) {
        if let Some((handler, screen)) = handler.zip(self.screens.last_mut()) {
            let next = handler(screen.as_mut(), value, &mut self.context);
            self.go(next);
        }
    }

    fn go(&mut self, next: Next) {
        let under = self.screens.len().saturating_sub(1);
        let (depth, route) = match next {
            Next::Stay => return,
            Next::Refuse(why) => return self.context.messages.refuse(why),
            Next::Run(trigger) => {
                return self.call(self.table().for_trigger(trigger).map(|it| it.run.clone()), ());
            }
            Next::Help => {
                return self.screens.push(Box::new(Help::new(&self.table(), &self.context)));
            }
            Next::BackAndRun(trigger) => {
                self.close_down_to(under);
                return self.go(Next::Run(trigger));
            }
            Next::Open(route) => (under + 1, Some(route)),
            Next::Replace(route) => (under, Some(route)),
            Next::Back => (under, None),
            Next::Title => (0, Some(Route::Title)),
            Next::Quit => (0, None),
        };
        self.close_down_to(depth);
        match route {
            Some(route) => self.screens.push(routes::open(route, &mut self.context)),
            None if self.is_done() => {}
            None => self.context.home.refresh(),
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        self.held.stop_repeating();
        self.context.idle_time = Duration::ZERO;
        for mut screen in self.screens.drain(depth..).rev() {
            if let Some(live) = screen.live_game() {
                live.finish(&mut self.context);
            }
        }
    }
}

#[cfg(any(test, feature = "browser"))]
#[cfg_attr(not(feature = "browser"), allow(dead_code))]
impl Controller {
    /// Closes every screen, and shows the title.
    pub fn go_to_title(&mut self) {
        self.go(Next::Title);
    }

    /// Shows a screen in front of whatever is there. A game in play is paused first.
    pub fn show(&mut self, route: Route) {
        self.lose_focus();
        self.go(Next::Open(route));
    }

    /// Returns how many screens are open.
    pub fn depth(&self) -> usize {
        self.screens.len()
    }

    pub fn shared_game(&self) -> Option<super::sharing::SharedGame> {
        self.screens.last()?.shared_game(&self.context)
    }
}
