//! The minifb window.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use minifb::{InputCallback, ScaleMode, UseGPU, WindowOptions};

use super::bell::Bell;
use super::clipboard::Clipboard;
use super::front_end::{Front, Shape, Wait};
use super::mouse::{Pointing, PolledMouse};
use super::screen_size::open_to_fit;
use super::x11_watch;
use crate::home::problem::{Problem, Result};
use crate::home::settings::Key;
use crate::render::ScaledPicture;
use crate::render::scene::{Room, Scene};
use crate::ui::{Event, Keyboard};

/// minifb does not say when the window was uncovered, so a still picture is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);
/// The keys are read this often in a game, on a system where they cannot wake the loop.
const KEY_POLL: Duration = Duration::from_millis(3);
/// A Mac types these characters for its arrows and F keys.
const MAC_FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

/// Polling the keys loses taps; the callback sees every change, in order.
#[derive(Clone, Default)]
struct Inbox(Rc<RefCell<Vec<Event>>>);

impl InputCallback for Inbox {
    fn add_char(&mut self, code: u32) {
        let is_text = |it: &char| !it.is_control() && !MAC_FUNCTION_KEYS.contains(it);
        if let Some(character) = char::from_u32(code).filter(is_text) {
            self.0.borrow_mut().push(Event::Typed(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let key = Key::named(format!("{key:?}").trim_start_matches("Key"));
        self.0.borrow_mut().extend(key.map(|key| Event::new(key, down)));
    }
}

pub(super) struct Window {
    window: minifb::Window,
    inbox: Inbox,
    clipboard: Clipboard,
    bell: Bell,
    /// On X11, the mouse is reported here, and both it and the keys ring the bell.
    watched_mouse: Option<Receiver<Pointing>>,
    polled_mouse: PolledMouse,
    had_focus: bool,
    has_lost_focus: bool,

    /// The scene on screen, with the window's size and the time when it was sent.
    shown: Option<(Scene, (usize, usize), Instant)>,
    picture: ScaledPicture,
    /// The shape that the window was opened for, and the size that it had then.
    opened: (Shape, (usize, usize)),
}

impl Window {
    pub fn open(shape: Shape, bell: Bell) -> Result<Self> {
        open_to_fit(shape, |size| Self::open_at(shape, size, bell))
    }

    fn open_at(shape: Shape, (width, height): (usize, usize), bell: Bell) -> Result<Self> {
        // We scale the picture ourselves, so minifb only has to centre the result.
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::Center,
            use_gpu: UseGPU::Disabled,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new("blocktape", width, height, options).map_err(|error| {
            Problem::new(format!(
                "cannot open a window; is there a display? ({error}). Without one, add --terminal \
                 to play or replay; show, verify and the other commands need none"
            ))
        })?;
        // minifb's frame limiter is turned off: it drifts, and sleeps after reading the keys.
        window.set_target_fps(0);
        let inbox = Inbox::default();
        window.set_input_callback(Box::new(inbox.clone()));
        Ok(Self {
            polled_mouse: PolledMouse::default(),
            watched_mouse: x11_watch::start(&window, bell.clone()),
            bell,
            window,
            inbox,
            clipboard: Clipboard::default(),
            had_focus: false,
            has_lost_focus: false,

            shown: None,
            picture: ScaledPicture::default(),
            opened: (shape, (width, height)),
        })
    }

    /// Reports a loss of focus. Mere lack of focus does not count, since without a window manager
    /// keys arrive at a window that never has it.
    fn track_focus(&mut self) {
        // minifb inverts `is_active` on macOS.
        let has_focus = self.window.is_active() != cfg!(target_os = "macos");
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.inbox.0.borrow_mut().push(Event::FocusLost);
            self.has_lost_focus = true;
        }
        self.has_lost_focus &= !has_focus;
    }

    fn mouse_events(&mut self) -> Vec<Event> {
        let gestures: Vec<Pointing> = match &self.watched_mouse {
            Some(gestures) => gestures.try_iter().collect(),
            None => self.polled_mouse.look(&self.window).into_iter().collect(),
        };
        let Some((scene, size, _)) = &self.shown else { return Vec::new() };
        let event = |(gesture, point)| {
            Event::Mouse(
                gesture,
                self.picture.point_at(point, *size).and_then(|point| scene.target_at(point)),
            )
        };
        gestures.into_iter().map(event).collect()
    }
}

impl Front for Window {
    fn keyboard(&self) -> Keyboard {
        Keyboard::FULL
    }

    fn events(&mut self, Wait { mut timeout, is_live, plays_with_v, .. }: Wait) -> Vec<Event> {
        if is_live && self.watched_mouse.is_none() {
            timeout = timeout.min(KEY_POLL);
        }
        if self.shown.as_ref().is_some_and(|(scene, ..)| scene.takes_the_mouse()) {
            timeout = timeout.min(self.polled_mouse.until_the_next_look());
        }
        if self.inbox.0.borrow().is_empty() {
            self.bell.wait(timeout);
        }
        self.window.update();
        self.track_focus();
        let mut events = self.inbox.0.take();
        self.clipboard.find_pastes(&mut events, plays_with_v);
        events.extend(self.mouse_events());
        if !self.window.is_open() {
            events.push(Event::Close);
        }
        events
    }

    fn has_focus(&self) -> bool {
        !self.has_lost_focus
    }

    fn room(&self) -> Room {
        Room::of_a_window(self.window.get_size())
    }

    fn show(&mut self, scene: Scene) -> Result<()> {
        let size = self.window.get_size();
        let fresh =
            self.shown.as_mut().filter(|(_, old, since)| *old == size && since.elapsed() < REFRESH);
        if fresh.as_ref().is_some_and(|(shown, ..)| *shown == scene) {
            return Ok(());
        }
        // Sending a picture costs far more than drawing it, and most ticks change no pixel.
        let has_changed = self.picture.update(scene.to_picture(), size, scene.has_scan_lines);
        if let Some((shown, ..)) = fresh.filter(|_| !has_changed) {
            *shown = scene;
            return Ok(());
        }
        self.shown = Some((scene, size, Instant::now()));
        let (width, height) = self.picture.size;
        // The margins take the colour of the picture's corner, so that a narrow picture has no black bars.
        let [_, red, green, blue] = self.picture.pixels[0].to_be_bytes();
        self.window.set_background_color(red, green, blue);
        let sent = self.window.update_with_buffer(&self.picture.pixels, width, height);
        self.track_focus();
        sent.map_err(|error| Problem::new(format!("cannot draw in the window: {error}")))
    }

    /// minifb cannot resize a window, so a new one takes its place. A window that the player has
    /// sized stays, as long as it has room.
    fn set_shape(&mut self, shape: Shape) -> Result<bool> {
        let is_sized_by_hand = self.window.get_size() != self.opened.1;
        if is_sized_by_hand
            && shape.scale == self.opened.0.scale
            && shape.frames <= self.room().frames
        {
            return Ok(false);
        }
        let clipboard = std::mem::take(&mut self.clipboard).without_held_keys();
        *self = Self { clipboard, ..Self::open(shape, self.bell.clone())? };
        Ok(true)
    }

    fn copy(&mut self, text: &str) -> bool {
        self.clipboard.copy(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_macs_arrow_types_nothing() {
        let mut inbox = Inbox::default();
        inbox.add_char(0xf702);
        inbox.add_char(0xeb);
        assert_eq!(inbox.0.take(), [Event::Typed('ë')]);
    }
}
