//! Changing settings in the game. Each change is saved at once.

use super::shared::{BACK, CHANGE, CHOOSE, Hint, page};
use crate::app::key::Key;
use crate::app::sound::Effect;
use crate::app::store::settings::{Control, Entry, Setting, Settings, Unit};
use crate::app::ui::context::Context;
use crate::app::ui::intent::{Intent, Keymap};
use crate::app::ui::list::List;
use crate::app::ui::screen::{Next, Screen};
use crate::render::scene::{Line, Scene};
use crate::text::counted;

const VOLUME_STEP: u32 = 10;

pub(super) struct Editor {
    entries: Vec<Entry>,
    list: List,
    /// While waiting for a new key: the keys that the control keeps beside it.
    capturing: Option<Vec<Key>>,
}

impl Editor {
    pub fn new() -> Self {
        Self { entries: Entry::all().collect(), list: List::default(), capturing: None }
    }
}

fn describe(setting: Setting, value: u32) -> String {
    match (setting.spec().unit, value) {
        (Unit::Switch, 1) => "on".to_owned(),
        (Unit::Switch, _) => "off".to_owned(),
        (Unit::Choice(words), _) => words[value as usize].to_owned(),
        (Unit::Times, _) => format!("{value}x"),
        (Unit::Percent, _) => format!("{value}%"),
        (Unit::Ticks, 0) if setting == Setting::DropGuard => "off".to_owned(),
        (Unit::Ticks, 0) => "instant".to_owned(),
        (Unit::Ticks, _) => counted(value, "tick"),
    }
}

fn turn(settings: &mut Settings, setting: Setting, intent: Intent) {
    let (value, range) = (settings[setting], setting.spec().range);
    let step = if setting == Setting::Volume { VOLUME_STEP } else { 1 };
    settings[setting] = match intent {
        Intent::Reset => setting.spec().default,
        Intent::Confirm | Intent::Left | Intent::Right if range == (0..=1) => 1 - value,
        Intent::Left => value.saturating_sub(step).max(*range.start()),
        Intent::Right => (value + step).min(*range.end()),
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
        let line = |n: usize| match self.entries[n] {
            Entry::Setting(it) => Line::new(it.spec().label, describe(it, settings[it])),
            Entry::Keys(it) if self.capturing.is_some() && n == self.list.chosen => {
                Line::new(it.label(), "press a key")
            }
            Entry::Keys(it) => Line::new(it.label(), settings.keys.describe(it)),
        };
        let default: Hint = ("Default", &[Intent::Reset]);
        let hints: &[Hint] = match self.entries[self.list.chosen] {
            _ if self.capturing.is_some() => &[("Cancel", &[Intent::Back])],
            Entry::Setting(_) => &[CHOOSE, CHANGE, default, BACK],
            Entry::Keys(_) => &[
                CHOOSE,
                ("Set the key", &[Intent::Confirm]),
                ("Add a key", &[Intent::Right]),
                default,
                BACK,
            ],
        };
        page(Some("Settings"), self.list.lines(self.entries.len(), line), hints, context)
    }

    fn keymap(&self) -> Keymap {
        if self.capturing.is_some() { Keymap::Binding } else { Keymap::Menu }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        context.notice = None;
        let old = context.settings.clone();
        match (self.entries[self.list.chosen], self.capturing.take(), intent) {
            (Entry::Keys(control), Some(mut keys), Intent::Bind(key)) => {
                keys.retain(|kept| *kept != key);
                rebind(context, control, [keys, vec![key]].concat());
            }
            (_, Some(keys), Intent::Nameless) => {
                context.notice =
                    Some("That key has no name here, so it cannot be bound. Try another.".into());
                self.capturing = Some(keys);
            }
            (_, Some(_), _) => {}
            (_, None, Intent::Back) => return Next::Back,
            (Entry::Keys(control), _, Intent::Reset) => {
                rebind(context, control, control.default_keys())
            }
            (Entry::Keys(control), _, Intent::Right) => {
                self.capturing = Some(old.keys.of(control).into())
            }
            (Entry::Keys(_), _, Intent::Confirm) => self.capturing = Some(Vec::new()),
            (entry, ..) => {
                if let Entry::Setting(setting) = entry {
                    turn(&mut context.settings, setting, intent);
                }
                self.list.steer(intent, self.entries.len());
            }
        }
        if context.settings != old {
            context.play(Some(Effect::Turn));
            context.save_settings();
        }
        Next::Stay
    }

    fn repeats(&self, intent: Intent) -> bool {
        let counts_ticks = matches!(
            self.entries[self.list.chosen],
            Entry::Setting(setting) if setting.spec().unit == Unit::Ticks
        );
        self.capturing.is_none()
            && (matches!(intent, Intent::Up | Intent::Down)
                || (counts_ticks && matches!(intent, Intent::Left | Intent::Right)))
    }
}
