//! Changing values in `settings.toml`, and nothing else in it.

use toml_edit::{Item, TableLike, Value};

use super::bindings::Control;
use super::parse::{KEYS_TABLE, entry_named, understand};
use super::span;
use super::statements::{Statement, Statements};
use super::values::{Entry, Setting, Settings, Unit};
use crate::home::key::Device;

/// How many repeated lines one save will mend.
const MOST_REPEATS: usize = 32;

impl Entry {
    fn value(self, settings: &Settings) -> Value {
        match self {
            Self::Setting(it) => match it.spec().unit {
                Unit::Switch => (settings[it] == 1).into(),
                Unit::Choice(words) => words[settings[it] as usize].into(),
                // Whole ticks are written as release 1 reads them.
                Unit::Ticks if settings[it].is_multiple_of(span::TICK) => {
                    i64::from(settings[it] / span::TICK).into()
                }
                Unit::Ticks => format!("{}ms", span::milliseconds(settings[it])).into(),
                Unit::Seconds => (f64::from(span::milliseconds(settings[it])) / 1000.0).into(),
                Unit::Times | Unit::Percent => i64::from(settings[it]).into(),
            },
            Self::Keys(control, device) => {
                settings.bindings(device).of(control).iter().map(|key| key.name()).collect()
            }
        }
    }

    fn line(self, settings: &Settings) -> String {
        format!("{} = {}\n", self.word(), self.value(settings))
    }

    fn differs(self, a: &Settings, b: &Settings) -> bool {
        match self {
            Self::Setting(setting) => a[setting] != b[setting],
            Self::Keys(control, device) => {
                a.bindings(device).of(control) != b.bindings(device).of(control)
            }
        }
    }
}

/// Makes the changes from `old` to `new` on top of what the file says now, which another running
/// copy may have changed. An action that loses a key by that is rewritten too.
pub(super) fn edit(file: &[u8], old: &Settings, new: &Settings) -> Vec<u8> {
    let mut statements = Statements::read(file);
    let in_file = understand(&statements).settings;
    let (mut merged, mut rewrites_left) = (in_file.clone(), 0..MOST_REPEATS);
    for entry in Entry::all().filter(|entry| entry.differs(old, new)) {
        match entry {
            Entry::Setting(setting) => merged[setting] = new[setting],
            Entry::Keys(control, device) => {
                merged
                    .bindings_mut(device)
                    .bind(control, new.bindings(device).of(control).to_vec());
            }
        }
    }
    for entry in Entry::all().filter(|it| it.differs(old, new) || it.differs(&in_file, &merged)) {
        write(entry, &merged, &mut statements);
        // A line that now gives the default no longer hides a later one for the same entry.
        while entry.differs(&understand(&statements).settings, &merged)
            && rewrites_left.next().is_some()
        {
            write(entry, &merged, &mut statements);
        }
    }
    statements.to_file()
}

fn write(entry: Entry, settings: &Settings, statements: &mut Statements) {
    let places = understand(statements).places;
    let all = &mut statements.all;
    let line = Statement::new(0, entry.line(settings));
    let Some(&(_, n)) = places.iter().find(|(known, _)| *known == entry) else {
        let keys_table =
            all.iter().position(|it| it.table().is_some_and(|name| name == KEYS_TABLE));
        let has_keys_elsewhere = places.iter().any(|(known, _)| matches!(known, Entry::Keys(..)));
        match (entry, keys_table) {
            (Entry::Keys(..), Some(n)) => all.insert(n + 1, line),
            (Entry::Keys(..), None) if !has_keys_elsewhere => {
                all.extend([Statement::new(0, format!("\n[{KEYS_TABLE}]\n")), line]);
            }
            _ => all.insert(end_of_top_values(all), line),
        }
        return;
    };
    match &mut all[n].toml {
        Ok(document) => {
            replace(entry, &entry.value(settings), document.as_table_mut());
            all[n].text = document.to_string();
        }
        Err(_) => {
            all[n] =
                Statement::new(0, all[n].text.lines().map(|old| format!("# {old}\n")).collect());
            all.insert(n, line);
        }
    }
}

/// Just after the last value that comes before any table, so that no comment is parted from its line.
fn end_of_top_values(all: &[Statement]) -> usize {
    let top = all.iter().take_while(|statement| statement.table().is_none());
    let values = top.enumerate().filter(|(_, it)| it.toml.as_ref().is_ok_and(|it| !it.is_empty()));
    values.last().map_or(0, |(n, _)| n + 1)
}

fn replace(entry: Entry, new: &Value, table: &mut dyn TableLike) {
    for (name, item) in table.iter_mut() {
        match item {
            Item::Value(old) if entry_named(name.get()) == Some(entry) => {
                let decor = old.decor().clone();
                *old = new.clone();
                *old.decor_mut() = decor;
            }
            _ => item.as_table_like_mut().into_iter().for_each(|inner| replace(entry, new, inner)),
        }
    }
}

pub(super) fn template(settings: &Settings) -> String {
    let mut text =
        "# blocktape's settings. Edit them here or in the game; a line that is left out keeps\n\
                    # its default. A tick is 1/60 of a second.\n"
            .to_owned();
    for setting in Setting::ALL {
        let (spec, line) = (setting.spec(), Entry::Setting(setting).line(settings));
        text += &format!("\n# {}:\n# {}.\n{line}", spec.comment, spec.allowed());
    }
    text += "\n# A key is a letter, a digit, or a name such as Left, Space, Tab, Enter, F2, Comma,\n\
             # LeftShift, RightCtrl or NumPad4. Each action can have several.\n";
    text += &format!("[{KEYS_TABLE}]\n");
    let lines =
        |device: Device| Control::ALL.map(|it| Entry::Keys(it, device).line(settings)).concat();
    text + &lines(Device::Keyboard)
        + "\n# A gamepad's face buttons are named by where they are. It also has PadL3, PadR3\n\
           # and PadStickUp.\n"
        + &lines(Device::Pad)
}
