//! `settings.toml` on disk.

use std::path::{Path, PathBuf};

use super::parse::{HEADING, KEYS_TABLE, Parsed, parse};
use super::{Control, Entry, Setting, Settings};
use crate::app::files;
use crate::app::paths::{exists, shown};
use crate::app::problem::{Problem, Result};
use crate::app::store::folders::lock_for_update;
use crate::text::{decode, line_end_of};
use crate::word::Word;

const MAX_WARNINGS: usize = 10;

/// Whatever cannot be read keeps its default, with a warning. A missing file is written, to edit.
pub(crate) fn load(path: &Path) -> (Settings, Vec<Problem>) {
    if !exists(path) {
        // In a read-only home the defaults serve just as well without a file.
        let _ = save(path, &Settings::default(), &Settings::default());
        return (Settings::default(), Vec::new());
    }
    let Parsed { settings, mistakes, .. } = match files::read(path) {
        Ok(bytes) => parse(&decode(&bytes).0),
        Err(problem) => return (Settings::default(), vec![problem]),
    };
    let warning = |(line, message): (Option<usize>, String)| match line {
        Some(line) => Problem::new(format!("{}:{line}: {message}", shown(path))),
        None => Problem::at(path, format!("{message}; using the defaults")),
    };
    (settings, mistakes.into_iter().take(MAX_WARNINGS).map(warning).collect())
}

/// Changes only the values in which `new` differs from `old`, so comments stay, and so does what
/// another running copy has saved. A file with a mistake is first moved to the path returned.
pub(crate) fn save(path: &Path, old: &Settings, new: &Settings) -> Result<Option<PathBuf>> {
    let _lock = lock_for_update(path)?;
    let edited = if exists(path) { edit(&files::read(path)?, old, new) } else { None };
    let aside = (edited.is_none() && exists(path)).then(|| files::set_aside(path)).transpose()?;
    files::write(path, true, &edited.unwrap_or_else(|| template(new).into()))?;
    Ok(aside)
}

impl Entry {
    fn value(self, settings: &Settings) -> String {
        match self {
            Self::Setting(setting) if setting.is_switch() => (settings[setting] == 1).to_string(),
            Self::Setting(setting) => settings[setting].to_string(),
            Self::Keys(control) => {
                format!(
                    "{:?}",
                    settings.keys.of(control).iter().map(|key| key.name()).collect::<Vec<_>>()
                )
            }
        }
    }

    fn line(self, settings: &Settings) -> String {
        let name = match self {
            Self::Setting(setting) => setting.word(),
            Self::Keys(control) => control.word(),
        };
        format!("{name} = {}\n", self.value(settings))
    }
}

/// `None` if the file has a mistake, or is laid out so that an edit would make one.
fn edit(file: &[u8], old: &Settings, new: &Settings) -> Option<Vec<u8>> {
    let (source, encoding) = decode(file);
    let mut text = source.into_owned();
    let line_end = line_end_of(&text);
    let is_sound = |text: &[u8]| parse(text).mistakes.is_empty();
    if !is_sound(&text) {
        return None;
    }
    for entry in Entry::all().filter(|entry| entry.value(old) != entry.value(new)) {
        let Parsed { values, has_keys_table, .. } = parse(&text);
        let (end, line) = (text.len(), entry.line(new));
        let (span, replacement) =
            match (values.into_iter().find(|(known, _)| *known == entry), entry) {
                (Some((_, span)), _) => (span, entry.value(new)),
                (None, Entry::Setting(_)) => (0..0, line),
                (None, Entry::Keys(_)) if has_keys_table => (end..end, format!("\n{line}")),
                (None, Entry::Keys(_)) => (end..end, format!("\n[{KEYS_TABLE}]\n{line}")),
            };
        text.splice(span, replacement.replace('\n', line_end).into_bytes());
    }
    is_sound(&text).then(|| encoding.encode(&text))
}

fn template(settings: &Settings) -> String {
    let mut text = format!(
        "{HEADING} Edit them here or in the game; a line that is left out keeps\n\
         # its default. A tick is 1/60 of a second.\n"
    );
    for setting in Setting::ALL {
        let spec = setting.spec();
        let range = match setting.is_switch() {
            true => "true or false".to_owned(),
            false => format!("{} to {}", spec.range.start(), spec.range.end()),
        };
        text +=
            &format!("\n# {}: {range}.\n{}", spec.comment, Entry::Setting(setting).line(settings));
    }
    text += "\n# A key is a letter, a digit, or a name such as Left, Space, Tab, Enter, F2, Comma,\n\
             # LeftShift, RightCtrl or NumPad4. Each action can have several.\n";
    text += &format!("[{KEYS_TABLE}]\n");
    text + &Control::ALL.map(|control| Entry::Keys(control).line(settings)).concat()
}
