//! Changing one setting by steps or by typing, on the settings screen and on the test board.

use std::time::Duration;

use super::shared::{Hint, edit_text};
use crate::engine::Seat;
use crate::home::settings::time::milliseconds;
use crate::home::settings::{Field, MAX_COUNTDOWN, MAX_DELAY, MAX_SCALE, Setting, Settings};
use crate::render::Style;
use crate::render::scene::Line;
use crate::replay::Players;
use crate::ui::Effect;
use crate::ui::context::Context;
use crate::ui::intent::Intent;

/// A key held for this many repeats moves a time by five milliseconds, not one.
const PRESSES_TO_HURRY: u32 = 6;
pub(super) const TYPING: [Hint; 2] = [("Save", &[Intent::Confirm]), ("Cancel", &[Intent::Back])];

#[derive(Default)]
pub(super) struct ValueEditor {
    typing: Option<String>,
    /// Since a key was last let go.
    presses: u32,
}

pub(super) fn is_a_number(setting: Setting) -> bool {
    !matches!(
        Settings::default().field(setting),
        Field::Switch(_) | Field::Style(_) | Field::Name(_)
    )
}

pub(super) fn is_a_delay(setting: Setting) -> bool {
    matches!(Settings::default().field(setting), Field::Delay(_))
}

impl ValueEditor {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn line(&self, setting: Setting, is_chosen: bool, settings: &Settings) -> Line {
        let value = match &self.typing {
            Some(typed) if is_chosen => format!("{typed}_"),
            _ if is_chosen && setting != Setting::Name => {
                format!("< {} >", in_words(setting, settings))
            }
            _ => in_words(setting, settings),
        };
        Line::new(setting.label_and_meaning().0, value)
    }

    /// A change is saved at once.
    pub fn press(
        &mut self,
        intent: Intent,
        setting: Setting,
        seat: Option<Seat>,
        context: &mut Context,
    ) {
        let (old, messages) = (context.settings_of(seat).clone(), context.messages.clone());
        let settings = context.settings_of_mut(seat);
        self.presses += 1;
        match (intent, &mut self.typing) {
            (Intent::Back, Some(_)) => self.typing = None,
            (Intent::Confirm, Some(typed)) => match settings.set_as_typed(setting, typed) {
                Ok(()) => self.typing = None,
                Err(why) => messages.refuse(why),
            },
            (_, Some(typed)) => edit_text(typed, intent, Players::MAX_NAME_CHARACTERS),
            (Intent::Confirm, None) if setting == Setting::Name => {
                self.typing = Some(old.name.clone())
            }
            (Intent::Type(digit), None) if is_a_number(setting) => self.typing = Some(digit.into()),
            (Intent::Reset, None) => settings.reset(setting),
            (_, None) => change(settings.field(setting), intent, self.presses > PRESSES_TO_HURRY),
        }
        if *settings != old {
            context.play(Some(Effect::Turn));
            context.save_settings();
        }
    }

    pub fn release(&mut self) {
        self.presses = 0;
    }
}

fn in_words(setting: Setting, settings: &Settings) -> String {
    let can_be_instant =
        matches!(setting, Setting::RepeatDelay | Setting::RepeatRate | Setting::SoftDrop);
    match settings.clone().field(setting) {
        Field::Delay(delay) if delay.is_zero() && can_be_instant => "instant, 0 ms".to_owned(),
        Field::Delay(length) | Field::Countdown(length) if length.is_zero() => "off".to_owned(),
        Field::Delay(delay) => format!("{} ms", milliseconds(*delay)),
        Field::Countdown(length) => format!("{} s", milliseconds(*length) as f64 / 1000.0),
        Field::Scale(scale) => format!("{scale}x"),
        Field::Percent(percent) => format!("{percent}%"),
        Field::Switch(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
        Field::Style(style) => style.to_string(),
        Field::Name(name) if name.is_empty() => "none".to_owned(),
        Field::Name(name) => name.clone(),
    }
}

/// Moves a value one step up or down, or for Enter, only one that has two to choose from.
fn change(field: Field, intent: Intent, hurries: bool) {
    let direction = match intent {
        Intent::Left => -1,
        Intent::Right => 1,
        Intent::Confirm => 0,
        _ => return,
    };
    let stepped = |time: Duration, step: i64, most: Duration| {
        Duration::from_millis(milliseconds(time).saturating_add_signed(step * i64::from(direction)))
            .min(most)
    };
    match field {
        Field::Switch(is_on) => *is_on = !*is_on,
        Field::Style(style) => {
            *style = if *style == Style::Modern { Style::Retro } else { Style::Modern }
        }
        Field::Name(_) => {}
        _ if direction == 0 => {}
        Field::Delay(delay) => *delay = stepped(*delay, if hurries { 5 } else { 1 }, MAX_DELAY),
        Field::Countdown(length) => *length = stepped(*length, 500, MAX_COUNTDOWN),
        Field::Scale(scale) => *scale = scale.saturating_add_signed(direction).clamp(1, MAX_SCALE),
        Field::Percent(percent) => {
            *percent = percent.saturating_add_signed(10 * direction).min(100)
        }
    }
}
