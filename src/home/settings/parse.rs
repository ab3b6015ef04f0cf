//! What the statements of `settings.toml` mean.

use toml_edit::{Item, TableLike, Value};

use super::bindings::Control;
use super::span;
use super::statements::{Statement, Statements};
use super::values::{Entry, PAD_PREFIX, Setting, Settings, Unit};
use crate::home::key::{Device, Key};
use crate::text::{nearest, quoted, suggestion};
use crate::word::Word;

pub(super) const KEYS_TABLE: &str = "keys";
pub(super) const MAX_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Parsed {
    pub settings: Settings,
    /// Each with its line, unless it is about the whole file.
    pub mistakes: Vec<(Option<usize>, String)>,
    /// The statement that sets each entry, or tries to.
    pub(super) places: Vec<(Entry, usize)>,
}

pub(crate) fn parse(file: &[u8]) -> Parsed {
    let whole_file =
        |cause: &str| Parsed { mistakes: vec![(None, cause.into())], ..Parsed::default() };
    if file.trim_ascii().is_empty() {
        whole_file("the file is empty")
    } else if file.len() > MAX_BYTES {
        whole_file("the file is over the size limit of 64 KiB")
    } else {
        understand(&Statements::read(file))
    }
}

pub(super) fn understand(statements: &Statements) -> Parsed {
    let mut reader = Reader::default();
    let mut is_in_our_table = true;
    for (n, statement) in statements.all.iter().enumerate() {
        (reader.statement, reader.line) = (n, statement.line);
        if let Some(table) = statement.table() {
            is_in_our_table = table == KEYS_TABLE;
            if !is_in_our_table {
                reader.mistake(format!("unknown table {}; it is left alone", quoted(table)));
            }
        } else if is_in_our_table {
            reader.read(statement);
        }
    }
    reader.bind();
    reader.parsed.mistakes.sort_by_key(|(line, _)| *line);
    reader.parsed
}

/// Names are unique across tables, so a line on the wrong side of `[keys]` still works.
pub(super) fn entry_named(name: &str) -> Option<Entry> {
    let word = name.trim().replace('-', "_").to_lowercase();
    let (control, device) = word
        .strip_prefix(PAD_PREFIX)
        .map_or((&*word, Device::Keyboard), |rest| (rest, Device::Pad));
    let keys = Control::from_word(control).map(|control| Entry::Keys(control, device));
    Setting::from_word(&word).map(Entry::Setting).or(keys)
}

#[derive(Default)]
struct Reader {
    parsed: Parsed,
    /// Where it is, as an index and as a line.
    statement: usize,
    line: usize,
    /// Entries that have been given only their default, as the first run writes them.
    at_default: Vec<Entry>,
    /// Those that are not the default, with the line of each.
    bindings: Vec<(usize, (Control, Device), Vec<Key>)>,
}

fn typed(value: &Value) -> String {
    quoted(value.clone().decorated("", "").to_string())
}

impl Reader {
    fn mistake(&mut self, message: String) {
        self.parsed.mistakes.push((Some(self.line), message));
    }

    fn read(&mut self, statement: &Statement) {
        match &statement.toml {
            Ok(document) => self.table(document.as_table()),
            Err(cause) => {
                self.mistake(format!(
                    "{} is not valid TOML: {cause}",
                    quoted(statement.text.lines().next().unwrap_or_default().trim())
                ));
                if let Some(entry) = statement.text.split('=').next().and_then(entry_named) {
                    self.place(entry);
                }
            }
        }
    }

    /// Says whether this is the line that counts: the first that does not just give the default.
    fn place(&mut self, entry: Entry) -> bool {
        if self.at_default.extract_if(.., |known| *known == entry).count() > 0 {
            self.parsed.places.retain(|(known, _)| *known != entry);
        }
        let is_first = self.parsed.places.iter().all(|(known, _)| *known != entry);
        if is_first {
            self.parsed.places.push((entry, self.statement));
        }
        is_first
    }

    fn table(&mut self, table: &dyn TableLike) {
        for (name, item) in table.iter() {
            match (entry_named(name), item, item.as_table_like()) {
                (Some(entry), Item::Value(value), _) => {
                    if let Err(message) = self.entry(entry, value) {
                        self.mistake(message);
                    }
                }
                (_, _, Some(keys)) if name.eq_ignore_ascii_case(KEYS_TABLE) => self.table(keys),
                _ => {
                    let mut known: Vec<String> = Entry::all().map(Entry::word).collect();
                    known.extend(["das", "arr", KEYS_TABLE].map(str::to_owned));
                    let fix = suggestion(name.as_bytes(), known.iter().map(String::as_str));
                    self.mistake(format!("unknown setting {}; {fix}", quoted(name)));
                }
            }
        }
    }

    fn entry(&mut self, entry: Entry, value: &Value) -> Result<(), String> {
        if !self.place(entry) {
            return Err(format!("{} is set on an earlier line, which counts", entry.word()));
        }
        let is_default = match entry {
            Entry::Setting(setting) => {
                self.parsed.settings[setting] = number(setting, value)?;
                self.parsed.settings[setting] == setting.spec().default
            }
            Entry::Keys(control, device) => {
                let keys = keys(value, device)?;
                let is_default = keys == control.default_keys(device);
                if !is_default {
                    self.bindings.push((self.line, (control, device), keys));
                }
                is_default
            }
        };
        if is_default {
            self.at_default.push(entry);
        }
        Ok(())
    }

    /// A key that was chosen beats one that is merely the default.
    fn bind(&mut self) {
        let chosen = std::mem::take(&mut self.bindings);
        for (n, &(line, (control, device), ref keys)) in chosen.iter().enumerate() {
            for loser in self.parsed.settings.bindings_mut(device).bind(control, keys.clone()) {
                let was_chosen = chosen[..n].iter().any(|(_, it, _)| *it == (loser, device));
                let is_set_later = chosen[n..].iter().any(|(_, it, _)| *it == (loser, device));
                // Files from before there was practice gave its keys to other uses, and did nothing wrong.
                let has_none = self.parsed.settings.bindings(device).of(loser).is_empty()
                    && !loser.is_for_practice();
                if was_chosen || (!is_set_later && has_none) {
                    let [taker, loser] = [control, loser].map(|it| Entry::Keys(it, device).word());
                    self.line = line;
                    self.mistake(format!(
                        "{taker} takes its key from {loser}; give {loser} another"
                    ));
                }
            }
        }
    }
}

fn number(setting: Setting, value: &Value) -> Result<u32, String> {
    let spec = setting.spec();
    let text = match value {
        Value::String(text) => text.value().trim().to_lowercase(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(is_on) => is_on.value().to_string(),
        _ => String::new(),
    };
    let number = match spec.unit {
        Unit::Switch => match text.as_str() {
            "true" | "on" | "yes" | "1" => Some(1),
            "false" | "off" | "no" | "0" => Some(0),
            _ => None,
        },
        Unit::Choice(words) => words.iter().position(|word| *word == text).map(|n| n as u32),
        Unit::Ticks => span::parse(&text, span::TICK),
        Unit::Seconds => span::parse(&text, span::SECOND),
        Unit::Times | Unit::Percent => text.trim_end_matches(['x', '%', ' ']).parse().ok(),
    };
    let wrong = || format!("{setting} is {}, but must be {}", typed(value), spec.allowed());
    number.filter(|number| spec.range.contains(number)).ok_or_else(wrong)
}

fn keys(value: &Value, device: Device) -> Result<Vec<Key>, String> {
    let key = |name: &Value| {
        let text = match name {
            Value::String(text) => text.value().clone(),
            Value::Integer(digit) => digit.value().to_string(),
            _ => String::new(),
        };
        let is_of_the_device = |key: &Key| key.device() == device;
        Key::named(&text).filter(is_of_the_device).ok_or_else(|| {
            let known =
                Key::names().filter(|name| Key::named(name).as_ref().is_some_and(is_of_the_device));
            let fix = match (nearest(text.as_bytes(), known), device) {
                (Some(near), _) => format!("did you mean \"{near}\"?"),
                (None, Device::Keyboard) => {
                    "use a name such as \"Left\", \"Z\" or \"F2\"".to_owned()
                }
                (None, Device::Pad) => "use a button such as \"PadSouth\" or \"PadL1\"".to_owned(),
            };
            format!("unknown key {}; {fix}", typed(name))
        })
    };
    match value {
        Value::Array(names) => names.iter().map(key).collect(),
        _ => Ok(vec![key(value)?]),
    }
}
