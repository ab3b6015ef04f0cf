//! What the lines of `settings.toml` mean.

use std::collections::BTreeMap;

use super::bindings::Control;
use super::document::{Assignment, Document};
use super::key::{Device, Key};
use super::time;
use super::values::{Entry, MAX_COUNTDOWN, MAX_DELAY, MAX_SCALE, Setting, SettingField, Settings};
use crate::engine::Seat;
use crate::render::{Effects, Style};
use crate::replay::Players;
use crate::text::{nearest, printable, quoted, suggestion};
use crate::word::Word;

pub(super) const KEYS_TABLE: &str = "keys";

/// Returns the settings, and a warning for each line that needs one, by its number.
pub(crate) fn read(file: &[u8], seat: Option<Seat>) -> (Settings, BTreeMap<usize, String>) {
    let document = Document::parse(file);
    let mut reader =
        SettingsReader { settings: Settings::default_of(seat), ..SettingsReader::default() };
    for (name, start) in document.tables.iter().filter(|(name, _)| name != KEYS_TABLE) {
        reader.warnings.push((*start, format!("unknown table {}; it is left alone", quoted(name))));
    }
    let is_ours = |offset: usize| document.table_at(offset).is_none_or(|it| it == KEYS_TABLE);
    for assignment in document.assignments.iter().filter(|it| is_ours(it.start)) {
        if let Err(warning) =
            reader.assign(assignment, quoted(&document.text[assignment.value.clone()]))
        {
            reader.warnings.push((assignment.start, warning));
        }
    }
    reader.bind_the_chosen_keys();
    // The parser's own words are left for what is no part of a value that could be read.
    let is_in_a_value = |at: usize| reader.understood.iter().any(|span| span.contains(&at));
    let errors = document.errors.iter().filter(|(at, _)| is_ours(*at) && !is_in_a_value(*at));
    let line_ends: Vec<usize> = document.text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset);
    let all = errors.cloned().chain(reader.warnings.iter().cloned()).rev();
    let warnings = all.map(|(offset, warning)| (line(offset), warning)).collect();
    (reader.settings, warnings)
}

#[derive(Default)]
struct SettingsReader {
    settings: Settings,
    /// Each warning comes with its offset.
    warnings: Vec<(usize, String)>,
    understood: Vec<std::ops::RangeInclusive<usize>>,
    /// The entries that a line has given a value other than the default, with that line's items.
    chosen: Vec<(Entry, Vec<String>)>,
    chosen_keys: Vec<(usize, Control, Device, Vec<Key>)>,
}

impl SettingsReader {
    /// The line that counts is the first that does not just give the default, as the first run's do.
    fn assign(&mut self, line: &Assignment, typed: String) -> Result<(), String> {
        let Some(entry) = Entry::named(&line.name, &self.settings) else {
            return refuse_unless_keys(line, &self.settings);
        };
        if let Some((_, earlier)) = self.chosen.iter().find(|(it, _)| *it == entry) {
            let warning = format!("{} is set on an earlier line, which counts", entry.name());
            return if *earlier == line.items { Ok(()) } else { Err(warning) };
        }
        let is_default = match entry {
            Entry::Setting(setting) => {
                let text = line.items.join(" ").trim().to_lowercase();
                set(self.settings.field(setting), &line.items.join(" "), "ticks").ok_or_else(
                    || format!("{setting} is {typed}, but must be {}", allowed(setting)),
                )?;
                self.warnings.extend(doubt_of_the_unit(setting, &text).map(|it| (line.start, it)));
                entry.toml(&self.settings) == entry.toml(&Settings::default())
            }
            Entry::Keys(control, device) => {
                let keys: Result<Vec<Key>, String> =
                    line.items.iter().map(|name| key(name, device)).collect();
                let is_default = keys == Ok(control.default_keys(device, self.settings.seat));
                if !is_default {
                    self.chosen_keys.push((line.start, control, device, keys?));
                }
                is_default
            }
        };
        self.understood.push(line.start..=line.value.end);
        if !is_default {
            self.chosen.push((entry, line.items.clone()));
        }
        Ok(())
    }

    /// A key that was chosen beats one that is merely the default.
    fn bind_the_chosen_keys(&mut self) {
        for (n, &(start, control, device, ref keys)) in self.chosen_keys.iter().enumerate() {
            let bindings = self.settings.bindings_mut(device);
            for loser in bindings.bind(control, keys.clone()) {
                let place = self.chosen_keys.iter().position(|it| (it.1, it.2) == (loser, device));
                // Files from before there was practice gave its keys to other uses, and did nothing wrong.
                let has_none = bindings.of(loser).is_empty() && !loser.is_for_practice();
                if place.map_or(has_none, |place| place < n) {
                    let [taker, loser] = [control, loser].map(|it| Entry::Keys(it, device).name());
                    self.warnings.push((
                        start,
                        format!("{taker} takes its key from {loser}; give {loser} another"),
                    ));
                }
            }
        }
    }
}

/// `keys = { … }` is no setting, but the lines inside it are.
fn refuse_unless_keys(line: &Assignment, settings: &Settings) -> Result<(), String> {
    if line.name.eq_ignore_ascii_case(KEYS_TABLE) && line.value.is_empty() {
        return Ok(());
    }
    let names: Vec<String> = settings.entries().map(Entry::name).collect();
    let known = names.iter().map(String::as_str).chain(["das", "arr", KEYS_TABLE]);
    Err(format!(
        "unknown setting {}; {}",
        quoted(&line.name),
        suggestion(line.name.as_bytes(), known)
    ))
}

impl Settings {
    /// For a value that was typed on the screen, where a delay is shown in milliseconds.
    pub fn set_as_typed(&mut self, setting: Setting, typed: &str) -> Result<(), String> {
        set(self.field(setting), typed, "ms").ok_or_else(|| match self.field(setting) {
            SettingField::Delay(_) => "Type from 0 to 1000 ms, or ticks as in 7f.".to_owned(),
            _ => format!("It must be {}.", allowed(setting)),
        })
    }
}

/// `None` if the text is not a value that the field may have.
fn set(field: SettingField, typed: &str, unit_of_a_delay: &str) -> Option<()> {
    let text = typed.trim().to_lowercase();
    let text = text.as_str();
    let number = text.trim_end_matches(['x', '%', ' ']).parse().ok();
    match field {
        SettingField::Delay(delay) => {
            *delay = time::parse(text, unit_of_a_delay).filter(|&it| it <= MAX_DELAY)?
        }
        SettingField::Countdown(length) => {
            *length = time::parse(text, "s").filter(|&it| it <= MAX_COUNTDOWN)?
        }
        SettingField::Scale(scale) => *scale = number.filter(|it| (1..=MAX_SCALE).contains(it))?,
        SettingField::Percent(percent) => *percent = number.filter(|&it| it <= 100)?,
        SettingField::Switch(is_on) => *is_on = parse_switch(text)?,
        SettingField::Effects(effects) => {
            *effects = Effects::from_word(text)
                .or(parse_switch(text)
                    .map(|is_on| if is_on { Effects::Full } else { Effects::Off }))?
        }
        SettingField::Theme(name) => *name = printable(text.trim_end_matches(".toml")),
        SettingField::Name(name) => *name = Players::safe_name(typed),
        SettingField::Style(style) => *style = Style::from_word(text)?,
    }
    Some(())
}

pub(in crate::home) fn parse_switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

pub(super) fn allowed(setting: Setting) -> &'static str {
    match Settings::default().field(setting) {
        SettingField::Delay(_) => "from 0 to 60 ticks, or milliseconds such as \"100ms\"",
        SettingField::Countdown(_) => "from 0 to 5 seconds",
        SettingField::Scale(_) => "a whole number from 1 to 8",
        SettingField::Percent(_) => "a whole number from 0 to 100",
        SettingField::Name(_) => "up to 16 characters",
        SettingField::Switch(_) => "true or false",
        SettingField::Effects(_) => "\"full\", \"gentle\" or \"off\"",
        SettingField::Theme(_) => {
            "a name such as \"amber\", or that of a file in the themes folder"
        }
        SettingField::Style(_) => "\"modern\" or \"retro\"",
    }
}

/// Other games count in milliseconds, so a bare number far above the default probably means those.
fn doubt_of_the_unit(setting: Setting, text: &str) -> Option<String> {
    let SettingField::Delay(&mut default) = Settings::default().field(setting) else { return None };
    let time = time::parse(text, "ticks")?;
    if text.contains(char::is_alphabetic) || time <= (2 * default).max(time::ticks(6)) {
        return None;
    }
    let milliseconds = time::milliseconds(time);
    Some(format!(
        "a bare number counts ticks, so {setting} is {milliseconds} ms; write \"{text}ms\" or \"{text} ticks\""
    ))
}

fn key(name: &str, device: Device) -> Result<Key, String> {
    let of_the_device = |name: &str| Key::named(name).filter(|key| key.device() == device);
    of_the_device(name).ok_or_else(|| {
        let known = Key::names().filter(|name| of_the_device(name).is_some());
        let typed = if device == Device::Pad {
            format!("Pad{}", name.trim_start_matches("Pad"))
        } else {
            name.into()
        };
        let fix = match (nearest(typed.as_bytes(), known), device) {
            (Some(near), _) => format!("did you mean \"{near}\"?"),
            (None, Device::Keyboard) => "use a name such as \"Left\", \"Z\" or \"F2\"".to_owned(),
            (None, Device::Pad) => "use a button such as \"PadSouth\" or \"PadL1\"".to_owned(),
        };
        format!("unknown key {}; {fix}", quoted(name))
    })
}
