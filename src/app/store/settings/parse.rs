//! Reading `settings.toml`. A mistake costs only its own line.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::bindings::Control;
use super::values::{Entry, Setting, Settings};
use crate::app::key::Key;
use crate::text::{quoted, suggestion};
use crate::word::Word;

pub(super) const KEYS_TABLE: &str = "keys";
pub(super) const HEADING: &str = "# blocktape's settings.";
const MAX_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Parsed {
    pub settings: Settings,
    /// Each with its line, unless it is about the whole file.
    pub mistakes: Vec<(Option<usize>, String)>,
    /// Where each value is in the text.
    pub(super) values: Vec<(Entry, Range<usize>)>,
    pub(super) has_keys_table: bool,
}

/// `source` is the file after [`crate::text::decode`].
pub(crate) fn parse(source: &[u8]) -> Parsed {
    let whole_file =
        |cause: &str| Parsed { mistakes: vec![(None, cause.into())], ..Parsed::default() };
    if source.trim_ascii().is_empty() {
        return whole_file("the file is empty");
    } else if source.len() > MAX_BYTES {
        return whole_file("the file is over the size limit of 64 KiB");
    }
    let mut text = tidy(source);
    let cut_at = cut_line(&text);
    text.truncate(cut_at.unwrap_or(text.len()));
    let (table, errors) = DeTable::parse_recoverable(&text);
    let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut reader = Reader { source, line_ends, parsed: Parsed::default(), bindings: Vec::new() };
    if let Some(at) = cut_at {
        reader.mistake(at, "the file is cut off here; the rest keeps its defaults".into());
    }
    for error in errors {
        let at = error.span().map_or(0, |span| span.start).min(text.trim_end().len());
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let len = text[start..].find('\n').unwrap_or(text.len() - start);
        let line = quoted(source[start..start + len].trim_ascii());
        reader.mistake(at, format!("{line} is not valid TOML: {}", error.message()));
    }
    reader.table(table.get_ref());
    reader.bind();
    reader.parsed.mistakes.sort_by_key(|(line, _)| *line);
    reader.parsed
}

/// Where the last line starts, if this is the file that we write and it stops short in mid-line.
/// Such a file is often still valid TOML, with `volume = 50` become `volume = 5`.
fn cut_line(text: &str) -> Option<usize> {
    let heading = HEADING.to_lowercase();
    let is_ours = text.starts_with(&heading) || heading.starts_with(text);
    let is_cut = is_ours && !text.ends_with('\n') && !text.contains(Control::Restart.word());
    is_cut.then(|| text.rfind('\n').map_or(0, |end| end + 1))
}

/// Lower-case ASCII with LF, byte for byte, so that positions in it are positions in the source.
fn tidy(source: &[u8]) -> String {
    let tidy = |at: usize| match source[at..] {
        [b'\r', b'\n', ..] => ' ',
        [b'\r', ..] => '\n',
        // The curly quotes of a word processor: the mark goes on the outside, the padding within.
        [0xe2, 0x80, 0x98 | 0x9c, ..] => '"',
        [0x99 | 0x9d, ..] if source[..at].ends_with(b"\xe2\x80") => '"',
        [0x1a | 0x80.., ..] => ' ',
        _ => char::from(source[at].to_ascii_lowercase()),
    };
    (0..source.len()).map(tidy).collect()
}

struct Reader<'a> {
    source: &'a [u8],
    line_ends: Vec<usize>,
    parsed: Parsed,
    /// With the position of each.
    bindings: Vec<(usize, Control, Vec<Key>)>,
}

impl Reader<'_> {
    fn line(&self, at: usize) -> Option<usize> {
        Some(1 + self.line_ends.partition_point(|&end| end < at))
    }

    fn has_mistake(&self, at: usize) -> bool {
        let line = self.line(at);
        self.parsed.mistakes.iter().rev().any(|(known, _)| *known == line)
    }

    /// Only a line's first mistake is worth telling.
    fn mistake(&mut self, at: usize, message: String) {
        if !self.has_mistake(at) {
            self.parsed.mistakes.push((self.line(at), message));
        }
    }

    fn typed<T>(&self, spanned: &Spanned<T>) -> String {
        quoted(self.source.get(spanned.span()).unwrap_or_default())
    }

    /// Names are unique across tables, so a line on the wrong side of `[keys]` still works.
    fn table(&mut self, table: &DeTable) {
        for (name, value) in table {
            let word = name.get_ref().replace('-', "_");
            let (setting, control) = (Setting::from_word(&word), Control::from_word(&word));
            let entry = setting.map(Entry::Setting).or(control.map(Entry::Keys));
            match (entry, value.get_ref()) {
                (None, DeValue::Table(keys)) if word == KEYS_TABLE => {
                    self.parsed.has_keys_table = true;
                    self.table(keys);
                }
                _ if self.has_mistake(name.span().start) => {}
                (Some(entry), _) => self.entry(entry, value),
                (None, _) => {
                    let known = Setting::words().chain(Control::words()).chain([KEYS_TABLE]);
                    let (typed, fix) = (self.typed(name), suggestion(word.as_bytes(), known));
                    self.mistake(name.span().start, format!("unknown setting {typed}; {fix}"));
                }
            }
        }
    }

    fn entry(&mut self, entry: Entry, value: &Spanned<DeValue>) {
        let at = value.span().start;
        let read = match entry {
            _ if self.parsed.values.iter().any(|(known, _)| *known == entry) => {
                Err("this setting is given twice".to_owned())
            }
            Entry::Setting(setting) => {
                self.setting(setting, value).map(|n| self.parsed.settings[setting] = n)
            }
            Entry::Keys(control) => {
                self.keys(value).map(|keys| self.bindings.push((at, control, keys)))
            }
        };
        match read {
            Ok(()) => self.parsed.values.push((entry, value.span())),
            Err(message) => self.mistake(at, message),
        }
    }

    fn setting(&self, setting: Setting, value: &Spanned<DeValue>) -> Result<u32, String> {
        let range = setting.spec().range;
        let number = match (value.get_ref(), setting.is_switch()) {
            (DeValue::Boolean(on), true) => Some(u32::from(*on)),
            (DeValue::String(text), true) => text.trim().parse::<bool>().ok().map(u32::from),
            (DeValue::Integer(n), _) => u32::from_str_radix(n.as_str(), n.radix()).ok(),
            (DeValue::String(text), false) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let wanted = match setting.is_switch() {
                true => "true or false".to_owned(),
                false => format!("a whole number from {} to {}", range.start(), range.end()),
            };
            format!("{setting} is {}, but must be {wanted}", self.typed(value))
        })
    }

    fn keys(&self, value: &Spanned<DeValue>) -> Result<Vec<Key>, String> {
        let names = match value.get_ref() {
            DeValue::Array(names) => &names[..],
            _ => std::slice::from_ref(value),
        };
        let key = |name: &Spanned<DeValue>| {
            let text = match name.get_ref() {
                DeValue::String(text) => text.as_ref(),
                DeValue::Integer(digit) => digit.as_str(),
                _ => "",
            };
            Key::named(text).ok_or_else(|| {
                let near = crate::text::nearest(text.as_bytes(), Key::names());
                let fix = near
                    .map_or("use a name such as \"Left\", \"Z\" or \"F2\"".into(), |near| {
                        format!("did you mean \"{near}\"?")
                    });
                format!("unknown key {}; {fix}", self.typed(name))
            })
        };
        names.iter().map(key).collect()
    }

    /// A key that was chosen beats one that is merely the default.
    fn bind(&mut self) {
        let mut chosen = std::mem::take(&mut self.bindings);
        chosen.retain(|(_, control, keys)| *keys != control.default_keys());
        chosen.sort_by_key(|(at, ..)| *at);
        for (n, (at, control, keys)) in chosen.iter().enumerate() {
            for loser in self.parsed.settings.keys.bind(*control, keys.clone()) {
                let was_chosen = chosen[..n].iter().any(|(_, earlier, _)| *earlier == loser);
                let is_set_later = chosen[n..].iter().any(|(_, later, _)| *later == loser);
                if was_chosen || (!is_set_later && self.parsed.settings.keys.of(loser).is_empty()) {
                    self.mistake(
                        *at,
                        format!("{control} takes its key from {loser}; give {loser} another"),
                    );
                }
            }
        }
    }
}
