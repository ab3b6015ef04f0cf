//! Changing one setting by steps or by typing, on the settings screen and on the test board.

use std::time::Duration;

use crate::engine::Seat;
use crate::home::settings::time::milliseconds;
use crate::home::settings::{MAX_COUNTDOWN, MAX_DELAY, MAX_SCALE, Setting, SettingField, Settings};
use crate::home::{Home, Themes};
use crate::render::scene::Line;
use crate::render::{Effects, Style};
use crate::replay::Players;
use crate::ui::commands::Part;
use crate::ui::{Commands, Context, Effect, Next, Screen, Trigger};
use crate::word::Word;

/// A key that has repeated this many times moves a time by five milliseconds, not one.
const REPEATS_TO_HURRY: u32 = 6;

pub(super) struct ValueEditor {
    /// Whose settings it changes. A seat means one of two players at this keyboard.
    pub seat: Option<Seat>,
    typed: Option<String>,
}

pub(super) fn is_a_number(setting: Setting) -> bool {
    !matches!(
        Settings::default().field(setting),
        SettingField::Switch(_)
            | SettingField::Style(_)
            | SettingField::Effects(_)
            | SettingField::Theme(_)
            | SettingField::Name(_)
    )
}

impl ValueEditor {
    pub fn new(seat: Option<Seat>) -> Self {
        Self { seat, typed: None }
    }

    pub fn is_typing(&self) -> bool {
        self.typed.is_some()
    }

    pub fn shows_arrows(&self, setting: Setting) -> bool {
        !self.is_typing() && setting != Setting::Name
    }

    pub fn line(&self, setting: Setting, is_chosen: bool, context: &Context) -> Line {
        let value = match &self.typed {
            Some(typed) if is_chosen => format!("{typed}_"),
            _ => in_words(setting, context.home.settings.of(self.seat)),
        };
        Line::new(setting.label_and_meaning().0, value)
    }

    /// Adds the commands that step a setting, and that start typing it.
    pub fn changing_commands<S: Screen>(
        setting: Setting,
        commands: &mut Commands<S>,
        editor: Part<S, Self>,
    ) {
        if setting == Setting::Name {
            commands.add(Trigger::Confirm, "Type it", move |screen, context| {
                let editor = editor(screen);
                editor.typed = Some(context.home.settings.of(editor.seat).name.clone());
            });
            return;
        }
        let is_a_delay = matches!(Settings::default().field(setting), SettingField::Delay(_));
        commands.option("Change", is_a_delay, move |screen, step, context| {
            let hurries = context.repeats >= REPEATS_TO_HURRY;
            let Home { settings, themes, .. } = &mut context.home;
            settings.change(editor(screen).seat, |it| {
                change(it.field(setting), step as i32, hurries, themes)
            });
            context.sounds.push(Effect::Turn);
        });
        if is_a_number(setting) {
            commands.on_typed(move |screen, digit: char, _| {
                editor(screen).typed = digit.is_ascii_digit().then(|| digit.into())
            });
        } else {
            commands.add(Trigger::Confirm, "", |_, _| Next::Run(Trigger::Right));
        }
    }

    /// Adds the commands for a value that is being typed. Up and Down save it too, and then move on.
    pub fn typing_commands<S: Screen>(
        setting: Setting,
        commands: &mut Commands<S>,
        editor: Part<S, Self>,
    ) {
        commands.add(Trigger::Confirm, "Save", move |screen, context| {
            editor(screen).save(setting, context)
        });
        for trigger in [Trigger::Up, Trigger::Down] {
            commands.add(trigger, "", move |screen, context| {
                editor(screen).save(setting, context).map(|()| Next::Run(trigger))
            });
        }
        commands.text_field(Players::MAX_NAME_CHARACTERS, move |screen| {
            editor(screen).typed.get_or_insert_default()
        });
        commands.add(Trigger::Back, "Cancel", move |screen, _| editor(screen).typed = None);
    }

    fn save(&mut self, setting: Setting, context: &mut Context) -> Result<(), String> {
        let typed = self.typed.as_deref().unwrap_or_default();
        context
            .home
            .settings
            .change(self.seat, |settings| settings.set_as_typed(setting, typed))?;
        context.sounds.push(Effect::Turn);
        self.typed = None;
        Ok(())
    }
}

fn in_words(setting: Setting, settings: &Settings) -> String {
    let can_be_instant =
        matches!(setting, Setting::RepeatDelay | Setting::RepeatRate | Setting::SoftDrop);
    match settings.clone().field(setting) {
        SettingField::Delay(delay) if delay.is_zero() && can_be_instant => {
            "instant, 0 ms".to_owned()
        }
        SettingField::Delay(length) | SettingField::Countdown(length) if length.is_zero() => {
            "off".to_owned()
        }
        SettingField::Delay(delay) => format!("{} ms", milliseconds(*delay)),
        SettingField::Countdown(length) => format!("{} s", milliseconds(*length) as f64 / 1000.0),
        SettingField::Scale(scale) => format!("{scale}x"),
        SettingField::Percent(percent) => format!("{percent}%"),
        SettingField::Switch(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
        SettingField::Style(style) => style.to_string(),
        SettingField::Effects(effects) => effects.to_string(),
        SettingField::Name(name) if name.is_empty() => "none".to_owned(),
        SettingField::Name(name) | SettingField::Theme(name) => name.clone(),
    }
}

/// Returns the choice before or after the current one. The last choice is followed by the first.
fn neighbour<T: Copy + PartialEq>(
    choices: impl Iterator<Item = T>,
    current: T,
    direction: i32,
) -> T {
    let choices: Vec<T> = choices.collect();
    let place = choices.iter().position(|&it| it == current).unwrap_or(0);
    choices[(place as i32 + direction).rem_euclid(choices.len() as i32) as usize]
}

/// Moves a value one step down or up, for a direction of -1 or 1.
fn change(field: SettingField, direction: i32, hurries: bool, themes: &Themes) {
    let stepped = |time: Duration, step: i64, most: Duration| {
        Duration::from_millis(milliseconds(time).saturating_add_signed(step * i64::from(direction)))
            .min(most)
    };
    match field {
        SettingField::Switch(is_on) => *is_on = !*is_on,
        SettingField::Style(style) => *style = neighbour(Style::values(), *style, direction),
        SettingField::Effects(effects) => {
            *effects = neighbour(Effects::values(), *effects, direction)
        }
        SettingField::Theme(name) => *name = neighbour(themes.names(), name, direction).to_owned(),
        SettingField::Name(_) => {}
        SettingField::Delay(delay) => {
            *delay = stepped(*delay, if hurries { 5 } else { 1 }, MAX_DELAY)
        }
        SettingField::Countdown(length) => *length = stepped(*length, 500, MAX_COUNTDOWN),
        SettingField::Scale(scale) => {
            *scale = scale.saturating_add_signed(direction).clamp(1, MAX_SCALE)
        }
        SettingField::Percent(percent) => {
            *percent = percent.saturating_add_signed(10 * direction).min(100)
        }
    }
}
