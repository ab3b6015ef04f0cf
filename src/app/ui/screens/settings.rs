//! Changing settings in the game. Each change is saved at once.

use super::choice::Choice;
use super::{Next, Screen, page};
use crate::app::problem::{Problem, shown};
use crate::app::sound::Effect;
use crate::app::store::settings::{Control, Dial, Settings, save};
use crate::app::ui::{Context, Key};
use crate::render::scene::{Line, Scene};
use crate::text::counted;

const VOLUME_STEP: u32 = 10;

#[derive(Clone, Copy)]
enum Row {
    Dial(Dial),
    Keys(Control),
}

struct Editor {
    rows: Vec<Row>,
    choice: Choice,
    /// While waiting for a new key: the keys that the control keeps beside it.
    capturing: Option<Vec<Key>>,
}

pub(super) fn settings() -> Box<dyn Screen> {
    let rows = Dial::ALL.map(Row::Dial).into_iter().chain(Control::ALL.map(Row::Keys)).collect();
    Box::new(Editor { rows, choice: Choice::default(), capturing: None })
}

fn describe(dial: Dial, value: u32) -> String {
    match (dial, value) {
        _ if dial.is_switch() => if value == 1 { "on" } else { "off" }.to_owned(),
        (Dial::Scale, _) => format!("{value}x"),
        (Dial::Volume, _) => format!("{value}%"),
        (_, 0) => "instant".to_owned(),
        _ => counted(value, "tick"),
    }
}

fn turn(settings: &mut Settings, dial: Dial, key: Key) {
    let (value, range) = (settings[dial], dial.spec().range);
    let step = if dial == Dial::Volume { VOLUME_STEP } else { 1 };
    settings[dial] = match key {
        Key::DELETE | Key::BACKSPACE => dial.spec().default,
        _ if dial.is_switch() && (key.is_enter() || key == Key::LEFT || key == Key::RIGHT) => {
            1 - value
        }
        Key::LEFT => value.saturating_sub(step).max(*range.start()),
        Key::RIGHT => (value + step).min(*range.end()),
        _ => value,
    };
}

/// A control that loses its only key gets the freed ones, so two keys swap in one go.
fn rebind(context: &mut Context, control: Control, keys: Vec<Key>) {
    let settings = &mut context.settings;
    let mut freed = settings.keys.of(control).to_vec();
    freed.retain(|key| !keys.contains(key));
    for loser in settings.keys.bind(control, keys) {
        if settings.keys.of(loser).is_empty() {
            let is_free =
                |key: &&Key| loser.rivals().all(|rival| !settings.keys.of(rival).contains(key));
            settings.keys.bind(loser, freed.iter().filter(is_free).copied().collect());
        }
        context.notice =
            Some(format!("{} is now {}", loser.label(), settings.keys.describe(loser)));
    }
}

impl Screen for Editor {
    fn scene(&self, context: &Context) -> Scene {
        let settings = &context.settings;
        let line = |row: &Row| match *row {
            Row::Dial(dial) => Line::new(dial.spec().label, describe(dial, settings[dial])),
            Row::Keys(control) => Line::new(control.label(), settings.keys.describe(control)),
        };
        let mut lines = self.choice.mark(self.rows.iter().map(line).collect());
        let editing: &[(&str, &str)] = match self.rows[self.choice.0] {
            Row::Dial(_) => &[("Change", "Left, Right")],
            Row::Keys(_) => &[("Set the key", "Enter"), ("Add a key", "Right")],
        };
        let mut keys =
            [&[("Choose", "Up, Down")], editing, &[("Default", "Delete"), ("Back", "Esc")]]
                .concat();
        if self.capturing.is_some() {
            lines[self.choice.0].right = "press a key".into();
            keys = vec![("Cancel", "Esc")];
        }
        page(Some("Settings"), lines, &keys, context)
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Next {
        context.notice = None;
        let old = context.settings.clone();
        match (self.rows[self.choice.0], self.capturing.take(), key) {
            (_, Some(_), Key::ESC) => {}
            (_, None, Key::ESC) => return Next::Back,
            (Row::Keys(control), Some(mut keys), _) => {
                keys.retain(|kept| *kept != key);
                rebind(context, control, [keys, vec![key]].concat());
            }
            (Row::Keys(control), _, Key::DELETE | Key::BACKSPACE) => {
                rebind(context, control, control.default_keys());
            }
            (Row::Keys(control), _, Key::RIGHT) => {
                self.capturing = Some(old.keys.of(control).into())
            }
            (Row::Keys(_), ..) if key.is_enter() => self.capturing = Some(Vec::new()),
            (row, ..) => {
                if let Row::Dial(dial) = row {
                    turn(&mut context.settings, dial, key);
                }
                self.choice.steer(key, self.rows.len());
            }
        }
        save_changes(&old, context);
        Next::Stay
    }

    fn repeats(&self, key: Key) -> bool {
        let counts_ticks = matches!(
            self.rows[self.choice.0],
            Row::Dial(Dial::RepeatDelay | Dial::RepeatRate | Dial::SoftDrop)
        );
        self.capturing.is_none()
            && (matches!(key, Key::UP | Key::DOWN)
                || (counts_ticks && matches!(key, Key::LEFT | Key::RIGHT)))
    }
}

fn save_changes(old: &Settings, context: &mut Context) {
    if context.settings == *old {
        return;
    }
    context.sounds.push(Effect::Turn);
    let path = context.home.settings.clone();
    match save(&path, old, &context.settings) {
        Ok(None) => {}
        Ok(Some(aside)) => {
            context.warn(Problem::at(
                &path,
                format!("written afresh; the old one is {}", shown(&aside)),
            ));
        }
        Err(problem) => context.warn(problem),
    }
}
