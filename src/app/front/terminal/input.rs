//! From a terminal's events to the controller's.

use std::time::Instant;

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, MouseButton, MouseEventKind,
};

use super::reader::Arrival;
use super::taps::Taps;

use crate::app::front::front_end::Wait;
use crate::home::settings::Key;
use crate::render::scene::Scene;
use crate::ui::{Event, Gesture, Keyboard, Releases};

/// A terminal that has sent this many presses and no release is not going to.
const PRESSES_TO_GIVE_UP: u32 = 4;

/// Most terminals do not tell a key's place, and send no Shift or Ctrl alone. Without these
/// letters, each over the Latin one on its key, there would be no way to hold or to turn left.
const LAYOUTS: [(&str, &str); 3] = [
    ("йцукенгшщзфывапролдячсмитьбюі", "qwertyuiopasdfghjklzxcvbnm,.s"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("קראטוןםפשדגכעיחלךזסבהנמצתץ", "ertyuiopasdfghjklzxcvbnm,."),
];

pub(super) struct Translator {
    releases: Releases,
    presses: u32,
    taps: Taps,
    /// Whether the terminal has sent a Ctrl key by itself, and not yet its release.
    is_ctrl_down: bool,
    /// Whether Ctrl-Z has been pressed since this was last taken.
    pub wants_to_suspend: bool,
    pub has_focus: bool,
}

impl Translator {
    pub fn new(releases: Releases) -> Self {
        Self {
            releases,
            presses: 0,
            taps: Taps::default(),
            is_ctrl_down: false,
            wants_to_suspend: false,
            has_focus: true,
        }
    }

    pub fn keyboard(&self) -> Keyboard {
        Keyboard { releases: self.releases, is_a_terminal: true }
    }

    pub fn translate(
        &mut self,
        Arrival { event, text, when }: &Arrival,
        scene: Option<&Scene>,
        wait: Wait,
        events: &mut Vec<Event>,
    ) {
        match *event {
            event::Event::Paste(ref text) => events.push(Event::Pasted(text.clone())),
            event::Event::FocusGained => self.has_focus = true,
            event::Event::FocusLost => {
                self.has_focus = false;
                self.is_ctrl_down = false;
                events.push(Event::FocusLost);
            }
            event::Event::Key(key) => self.key(key, *when, wait, events),
            event::Event::Mouse(mouse) => {
                let gesture = match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
                    MouseEventKind::Down(MouseButton::Right) => Gesture::RightClick,
                    MouseEventKind::Drag(_) => Gesture::Drag,
                    MouseEventKind::ScrollUp => Gesture::WheelUp,
                    MouseEventKind::ScrollDown => Gesture::WheelDown,
                    _ => return,
                };
                let point = (mouse.column.into(), mouse.row.into());
                events.push(Event::Mouse(gesture, scene.and_then(|scene| scene.target_at(point))));
            }
            _ => {}
        }
        events.extend(text.chars().filter(|it| !it.is_control()).map(Event::Typed));
    }

    /// Zellij promises releases and sends none, so only seeing one proves anything.
    fn learn_from(&mut self, kind: KeyEventKind, events: &mut Vec<Event>) {
        self.presses = self.presses.saturating_add(1);
        let releases = match self.releases {
            _ if kind != KeyEventKind::Press => Releases::Reported,
            Releases::Promised if self.presses >= PRESSES_TO_GIVE_UP => Releases::Missing,
            known => known,
        };
        if releases != self.releases {
            self.releases = releases;
            events.push(Event::Keyboard(self.keyboard()));
        }
    }

    fn key(&mut self, event: KeyEvent, when: Instant, wait: Wait, events: &mut Vec<Event>) {
        let was_tapping = self.releases != Releases::Reported;
        self.learn_from(event.kind, events);
        let key = named(event);
        if key.is_some_and(Key::is_ctrl) {
            self.is_ctrl_down = event.kind != KeyEventKind::Release;
        }
        let is_press = event.kind == KeyEventKind::Press;
        if is_press
            && event.modifiers.contains(KeyModifiers::CONTROL)
            && !(self.is_ctrl_down && wait.plays_with_ctrl)
        {
            match event.code.as_char().map(latin) {
                Some('c') => return events.push(Event::Close),
                Some('z') if wait.undoes_with_ctrl_z => {
                    return events.extend([
                        Event::down(Key::LEFT_CTRL),
                        Event::down(Key::Z),
                        Event::up(Key::Z),
                        Event::up(Key::LEFT_CTRL),
                    ]);
                }
                Some('z') => return self.wants_to_suspend = true,
                _ => {}
            }
        }
        match (key, event.kind) {
            (None, _) => {}
            (Some(key), KeyEventKind::Release) => events.push(Event::up(key)),
            // The first key of all was taken for a tap, and is still held.
            (Some(key), KeyEventKind::Repeat) if was_tapping => events.push(Event::StillDown(key)),
            (Some(_), KeyEventKind::Repeat) => {}
            (Some(key), _) if !was_tapping => events.push(Event::down(key)),
            (Some(key), _) if self.taps.is_repeat(key, when) => events.push(Event::Repeat(key)),
            (Some(key), _) => events.extend([Event::down(key), Event::up(key)]),
        }
    }
}

fn named(event: KeyEvent) -> Option<Key> {
    let key = match event.code {
        KeyCode::Char(c) => Key::named(latin(c).encode_utf8(&mut [0; 4])),
        KeyCode::F(number) => Key::named(&format!("F{number}")),
        KeyCode::BackTab => Some(Key::TAB),
        KeyCode::Modifier(modifier) => Key::named(&format!("{modifier:?}")),
        other => Key::named(&format!("{other:?}")),
    }?;
    Some(if event.state.contains(KeyEventState::KEYPAD) { key.twin().unwrap_or(key) } else { key })
}

fn latin(typed: char) -> char {
    let mut pairs = LAYOUTS.iter().flat_map(|(other, latin)| other.chars().zip(latin.chars()));
    pairs.find(|(other, _)| typed.to_lowercase().eq([*other])).map_or(typed, |(_, latin)| latin)
}
