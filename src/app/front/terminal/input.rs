//! From a terminal's events to the controller's.

use std::sync::mpsc::{self, Receiver};

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::app::key::Key;
use crate::app::ui::Event;
use crate::render::scene::Page;

/// On its own thread, because crossterm can spin for ever on a terminal that has hung up.
pub(super) fn read_in_background() -> Receiver<event::Event> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(
        move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {},
    );
    receiver
}

pub(super) fn translate(event: &event::Event, reports_releases: bool) -> Vec<Event> {
    match *event {
        event::Event::FocusLost => vec![Event::FocusLost],
        event::Event::Key(key) => key_events(key, reports_releases),
        event::Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left) => {
                let fraction = Page::timeline_fraction(mouse.column.into(), mouse.row.into());
                fraction.map(Event::Scrub).into_iter().collect()
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn key_events(event: KeyEvent, reports_releases: bool) -> Vec<Event> {
    let pressed = event.kind == KeyEventKind::Press;
    if pressed
        && event.code == KeyCode::Char('c')
        && event.modifiers.contains(KeyModifiers::CONTROL)
    {
        return vec![Event::Close];
    }
    let Some(key) = key(event.code) else { return Vec::new() };
    match event.kind {
        // Each of the terminal's own repeats is then one more tap.
        _ if !reports_releases => vec![Event::Down(key), Event::Up(key)],
        KeyEventKind::Press => vec![Event::Down(key)],
        KeyEventKind::Repeat => Vec::new(),
        KeyEventKind::Release => vec![Event::Up(key)],
    }
}

fn key(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::Char(c) => Key::named(latin(c).encode_utf8(&mut [0; 4])),
        KeyCode::F(number) => Key::named(&format!("F{number}")),
        KeyCode::BackTab => Some(Key::TAB),
        KeyCode::Modifier(modifier) => Key::named(&format!("{modifier:?}")),
        other => Key::named(&format!("{other:?}")),
    }
}

/// The letter on the same key of a Russian keyboard. Most terminals send no Shift or Ctrl alone,
/// so without letters there would be no way to hold or to turn left.
fn latin(typed: char) -> char {
    let mut pairs =
        "йцукенгшщзфывапролдячсмитьбю".chars().zip("qwertyuiopasdfghjklzxcvbnm,.".chars());
    pairs.find(|(russian, _)| typed.to_lowercase().eq([*russian])).map_or(typed, |(_, latin)| latin)
}
