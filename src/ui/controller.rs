//! The stack of screens, and the keys and time that drive it.

use std::time::Duration;

use super::context::Context;
use super::event::{Event, Gesture};
use super::intent::Intent;
use super::keyboard::HeldKey;
use super::keymap::Keymap;
use super::match_plan::MatchPlan;
use super::opening::route_for;
use super::plan::Plan;
use super::retry_timer::RetryTimer;
use super::screen::{Next, Route, Screen, Viewing};
use super::screens;
use crate::engine::{Rules, Seat};
use crate::error::Error;
use crate::home::settings::{Control, Device, Key};
use crate::render::scene::{Scene, Target};
use crate::replay::Replay;
use crate::replay::Stroke;
use crate::word::Word;

/// This is five ticks. Time lost to a longer stall is dropped, or the game would leap on unseen.
const LONGEST_STEP: Duration = Duration::from_micros(83_334);
/// Waking up is most of what the program costs, so unless a key comes it does so once a
/// tick, and less when idle.
const BUSY_POLL: Duration = Duration::from_micros(16_667);
const IDLE_POLL: Duration = Duration::from_millis(50);
const IDLE_AFTER: Duration = Duration::from_millis(500);
const MENU_REPEAT_DELAY: Duration = Duration::from_millis(350);
const MENU_REPEAT_PERIOD: Duration = Duration::from_millis(60);

pub(crate) enum Start {
    Menu,
    Play(Plan),
    Watch(Viewing),
    /// There must be at least one.
    Rounds(Vec<Result<Replay, Error>>),
    Versus(MatchPlan),
}

impl Start {
    /// How many frames wide the first screen is.
    pub fn frames(&self) -> usize {
        match self {
            Self::Menu | Self::Rounds(_) | Self::Play(_) => 1,
            Self::Watch(viewing) => viewing.replay.setup().seats().len(),
            Self::Versus(plan) => plan.opponent.frames(),
        }
    }
}

pub(crate) struct Controller {
    pub context: Context,
    /// The last is the one shown. With none, the program is done.
    screens: Vec<Box<dyn Screen>>,
    /// They are in the order in which they were pressed.
    held: Vec<HeldKey>,
    /// What the screen wants repeated, and the time until it next is.
    repeating: Option<(Intent, Duration)>,
    /// A letter that opens a text field must not be typed into it.
    skips_a_character: bool,
    since_last_event: Duration,
    retry_timer: RetryTimer,
}

impl Controller {
    pub fn new(start: Start, mut context: Context) -> Self {
        let route = match start {
            Start::Menu => Route::Title,
            Start::Play(plan) if plan.waits_for_a_key() || plan.is_practice() => Route::Begin(plan),
            Start::Play(plan) => Route::Play(plan, Intent::Other),
            Start::Watch(viewing) => Route::Viewer(viewing),
            Start::Rounds(all) => Route::Rounds(all),
            Start::Versus(plan) => Route::Versus(Box::new(plan)),
        };
        let first = screens::open(route, &mut context);
        Self {
            context,
            screens: vec![first],
            held: Vec::new(),
            repeating: None,
            skips_a_character: false,
            since_last_event: Duration::ZERO,
            retry_timer: RetryTimer::default(),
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
        let next_move = self.screens.last().and_then(|it| it.until_next_move(&self.context));
        let is_idle = self.since_last_event >= IDLE_AFTER && self.repeating.is_none();
        next_move.map_or(if is_idle { IDLE_POLL } else { BUSY_POLL }, |wait| wait.min(BUSY_POLL))
    }

    /// Whether a game is being played, so that a sound may be wanted at any moment.
    pub fn is_live(&self) -> bool {
        self.screens
            .last()
            .is_some_and(|screen| matches!(screen.keymap(), Keymap::Game(_) | Keymap::TwoPlayers))
    }

    pub fn is_editing_a_board(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.keymap() == Keymap::Editor)
    }

    pub fn has_two_players(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.keymap() == Keymap::TwoPlayers)
    }

    /// How many frames wide the window should be. It stays wide under a narrow screen, since a
    /// change takes a new window.
    pub fn frames(&self) -> usize {
        self.screens.iter().map(|screen| screen.frames()).max().unwrap_or(1)
    }

    /// Whether Ctrl is a key of the game being played, so that Ctrl-C may be two moves.
    pub fn plays_with_ctrl(&self) -> bool {
        let keymap = self.screens.last().map(|screen| screen.keymap());
        let Some(Keymap::Game(rules) | Keymap::AfterGame(rules)) = keymap else {
            return false;
        };
        let controls = Control::values().filter(|control| control.is_used_in(rules));
        controls.flat_map(|control| self.context.settings.keys.of(control)).any(|key| key.is_ctrl())
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let elapsed = elapsed.min(LONGEST_STEP);
        self.since_last_event += elapsed;
        self.held.iter_mut().for_each(|held| held.age += elapsed);
        if self.retry_timer.advance(elapsed, self.is_live()) {
            let _ = self.context.try_again();
        }
        self.context.finish_jobs();
        let under = self.screens.len().saturating_sub(1);
        self.screens[..under].iter_mut().for_each(|screen| screen.advance_unseen(elapsed));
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
            Event::StillDown(key) if self.may_repeat(key) => self.press(key),
            Event::Repeat(key) if self.may_repeat(key) => self.tap(key),
            Event::StillDown(_) | Event::Repeat(_) => {}
            Event::Typed(_) if std::mem::take(&mut self.skips_a_character) => {}
            Event::Typed(character) => {
                if let Some(intent) =
                    self.screens.last().and_then(|it| it.keymap().typed(character))
                {
                    self.on_screen(|screen, context| screen.press(intent, context));
                }
            }
            Event::Pasted(text) => self.paste(&text),
            Event::SecondPad { key, is_down } => self.second_pad(key, is_down),
            Event::Keyboard(keyboard) => self.context.set_keyboard(keyboard),
            Event::FocusLost => {
                // Their releases will go to another window.
                self.held.clear();
                self.repeating = None;
                self.screens.last_mut().into_iter().for_each(|screen| screen.lose_focus());
            }
            Event::PadLost if self.is_live() && self.context.device == Device::Pad => {
                self.context.messages.refuse("The gamepad was unplugged.");
                self.screens.last_mut().into_iter().for_each(|screen| screen.lose_focus());
            }
            Event::PadLost => {}
            Event::Mouse(gesture, target) => self.point(gesture, target),
            Event::Close => self.close_down_to(0),
        }
    }

    fn paste(&mut self, text: &str) {
        self.dismiss_messages();
        let Some(screen) = self.screens.last_mut() else { return };
        match screen.keymap() {
            _ if screen.paste(text, &mut self.context) => {}
            Keymap::Text => text.trim().chars().for_each(|it| {
                self.on_screen(|screen, context| screen.press(Intent::Type(it), context))
            }),
            keymap if keymap.is_over_a_game() || keymap == Keymap::Binding => {}
            _ => self.open(text.as_bytes()),
        }
    }

    /// Shows a file in front of whatever is there. A game in play is paused first.
    pub fn open(&mut self, file: &[u8]) {
        self.handle(Event::FocusLost);
        self.context.messages.dismiss();
        match route_for(file) {
            Ok(route) => self.go(Next::Open(route)),
            Err(why) => self.context.messages.refuse(format!("Not opened: {why}")),
        }
    }

    /// Unless the screen has its own use for the mouse, that stands in for the keys of a menu.
    fn point(&mut self, gesture: Gesture, target: Option<Target>) {
        let Some(screen) = self.screens.last_mut() else { return };
        if let Some(next) = screen.point(gesture, target.as_ref(), &mut self.context) {
            return self.go(next);
        }
        let (is_typing, opens_at_once) = (
            matches!(screen.keymap(), Keymap::Text | Keymap::Binding),
            screen.opens_a_line_at_one_click(),
        );
        let (place, key) = match (gesture, target) {
            (Gesture::Click, Some(Target::Key { label, place })) => {
                (place, Key::labelled(&label, self.context.device))
            }
            _ if self.is_live() => return,
            (Gesture::RightClick, _) => (None, Some(Key::ESC)),
            _ if is_typing => return,
            (Gesture::Click, Some(Target::Line { place, is_chosen })) => {
                (Some(place), (is_chosen || opens_at_once).then_some(Key::ENTER))
            }
            (Gesture::WheelUp, _) => (None, Some(Key::UP)),
            (Gesture::WheelDown, _) => (None, Some(Key::DOWN)),
            (Gesture::Click | Gesture::Drag, _) => return,
        };
        if let Some(place) = place {
            self.on_screen(|screen, context| screen.press(Intent::GoTo(place), context));
        }
        key.into_iter().for_each(|key| self.tap(key));
    }

    fn tap(&mut self, key: Key) {
        self.press(key);
        self.release(key);
    }

    /// In and around a game, keys come too fast for a message to have been read.
    fn dismiss_messages(&self) {
        if self.screens.last().is_some_and(|screen| !screen.keymap().is_over_a_game()) {
            self.context.messages.dismiss();
        }
    }

    fn intent(&self, key: Key) -> Option<Intent> {
        let (keymap, bindings) =
            (self.screens.last()?.keymap(), self.context.settings.bindings(key.device()));
        let is_for_a_game =
            matches!(keymap, Keymap::Game(_) | Keymap::Ready(_) | Keymap::AfterGame(_));
        let key = if is_for_a_game { self.context.keyboard.resolve(key, bindings) } else { key };
        // Player 2's pad has events of its own, so any other pad is player 1's.
        let seats = if key.device() == Device::Pad { &[Seat::One][..] } else { &Seat::BOTH };
        let of_a_player = || seats.iter().find_map(|&seat| self.intent_of_player(seat, key));
        let usual = keymap.intent(key, bindings);
        Some(match keymap {
            Keymap::TwoPlayers => of_a_player().unwrap_or(if usual.action().is_some() {
                Intent::Other
            } else {
                usual
            }),
            Keymap::AfterTwoPlayers if of_a_player().is_some() => Intent::Other,
            _ => usual,
        })
    }

    /// Ctrl-Z and Ctrl-Y, unless the two keys are different moves of the game.
    fn chord(&self, key: Key) -> Option<Intent> {
        let ctrl = self.held.iter().find(|held| held.key.is_ctrl() || held.key.is_super())?;
        let control = match key {
            Key::Z if !self.held.iter().any(|held| held.key.is_shift()) => Control::Undo,
            Key::Z | Key::Y => Control::Redo,
            _ => return None,
        };
        let are_two_moves =
            ctrl.intent.action().zip(self.intent(key)?.action()).is_some_and(|(a, b)| a != b);
        (self.screens.last()?.has_undo() && !are_two_moves).then_some(Intent::Control(control))
    }

    fn intent_of_player(&self, seat: Seat, key: Key) -> Option<Intent> {
        let bindings = self.context.settings_of(Some(seat)).bindings(key.device());
        let key = self.context.keyboard.resolve(key, bindings);
        Some(Intent::OfPlayer(seat, bindings.control(key, Rules::Modern)?.action()?))
    }

    fn second_pad(&mut self, key: Key, is_down: bool) {
        let pauses =
            Some(Intent::Control(Control::Pause)).filter(|&it| self.intent(key) == Some(it));
        match self.intent_of_player(Seat::Two, key).or(pauses) {
            Some(intent) if is_down => {
                self.on_screen(|screen, context| screen.press(intent, context))
            }
            Some(intent) => self.screens.iter_mut().for_each(|screen| screen.release(intent)),
            None => {}
        }
    }

    fn is_repeated(&self, intent: Intent) -> bool {
        self.screens.last().is_some_and(|screen| screen.repeats(intent))
    }

    fn press(&mut self, key: Key) {
        // The system's own repeat sends more downs with no ups.
        if self.held.iter().any(|held| held.key == key) {
            return;
        }
        let Some(intent) = self.chord(key).or(self.intent(key)) else { return };
        self.dismiss_messages();
        self.context.device = key.device();
        self.held.push(HeldKey { key, intent, age: Duration::ZERO });
        self.repeating =
            if self.is_repeated(intent) { Some((intent, MENU_REPEAT_DELAY)) } else { None };
        self.skips_a_character =
            matches!(intent, Intent::Name | Intent::Queue) && key.is_a_letter();
        let starts_play = !self.is_live() || intent == Intent::Control(Control::Restart);
        self.on_screen(|screen, context| screen.press(intent, context));
        if starts_play && self.is_live() {
            self.apply_held_keys();
        }
        // The key may have ended a game, which must not wait for the next tick to say so.
        self.on_screen(|screen, context| screen.advance(Duration::ZERO, context));
    }

    /// All but the last, which is the one that began the play.
    fn apply_held_keys(&mut self) {
        for n in 0..self.held.len() - 1 {
            let HeldKey { key, age, .. } = self.held[n];
            if let Some((intent, screen)) = self.intent(key).zip(self.screens.last_mut()) {
                self.held[n].intent = intent;
                screen.hold(intent, age, &mut self.context);
            }
        }
    }

    fn may_repeat(&self, key: Key) -> bool {
        let moves = |intent: Intent| match intent {
            Intent::OfPlayer(_, action) => Stroke::can_repeat(action),
            _ => self.is_live() && intent.action().is_some_and(Stroke::can_repeat),
        };
        self.intent(key).is_some_and(|intent| self.is_repeated(intent) || moves(intent))
    }

    fn release(&mut self, key: Key) {
        let Some(n) = self.held.iter().position(|held| held.key == key) else { return };
        let intent = self.held.remove(n).intent;
        if self.held.iter().all(|other| other.intent != intent) {
            self.repeating = self.repeating.filter(|(repeating, _)| *repeating != intent);
            self.screens.iter_mut().for_each(|screen| screen.release(intent));
        }
    }

    fn on_screen(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        let Some(screen) = self.screens.last_mut() else { return };
        let next = act(screen.as_mut(), &mut self.context);
        self.go(next);
    }

    fn go(&mut self, next: Next) {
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

/// What only a page needs.
#[cfg(feature = "browser")]
impl Controller {
    /// Closes every screen, and shows the title.
    pub fn start_again(&mut self) {
        self.close_down_to(0);
        self.screens.push(screens::open(Route::Title, &mut self.context));
    }

    pub fn takes_text(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.keymap() == Keymap::Text)
    }

    pub fn game_in_view(&self) -> Option<Replay> {
        self.screens.last()?.game(&self.context)
    }

    pub fn touch_buttons(&self) -> Vec<super::touch::Button> {
        let buttons = |screen: &dyn Screen| {
            super::touch::buttons(screen.keymap(), screen.has_undo(), &self.context.settings.keys)
        };
        self.screens.last().map(|screen| buttons(screen.as_ref())).unwrap_or_default()
    }
}
