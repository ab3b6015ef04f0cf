//! Writing `settings.toml`: whole the first time, and after that only the values that change.

use super::bindings::Control;
use super::document::Document;
use super::key::Device;
use super::read::{KEYS_TABLE, allowed, read};
use super::values::{Entry, Settings};
use crate::text::{Rewrite, decode, line_end_of};
use crate::word::Word;

/// Makes the changes from `old` to `new` on top of what the file says now, which another running
/// copy may have changed. An action that loses a key by that is rewritten too.
pub(crate) fn edit(file: &[u8], old: &Settings, new: &Settings) -> Vec<u8> {
    let in_file = read(file, new.seat).0;
    let mut rebound = in_file.clone();
    let is_changed = |entry: &Entry| entry.toml(old) != entry.toml(new);
    for device in [Device::Keyboard, Device::Pad] {
        let changed = Control::values().filter(|&it| is_changed(&Entry::Keys(it, device)));
        let changes: Vec<_> =
            changed.map(|it| (it, new.bindings(device).of(it).to_vec())).collect();
        rebound.bindings_mut(device).rebind(&changes, new.seat);
    }
    new.entries().fold(file.to_vec(), |file, entry| {
        if is_changed(&entry) {
            with_value(&file, entry, new)
        } else if entry.toml(&rebound) != entry.toml(&in_file) {
            with_value(&file, entry, &rebound)
        } else {
            file
        }
    })
}

/// Every line for the entry gets the value, so that it does not matter which of them counts.
fn with_value(file: &[u8], entry: Entry, settings: &Settings) -> Vec<u8> {
    let value = entry.toml(settings);
    let (document, mut rewrite) = (Document::parse(file), Rewrite::of(file));
    let is_ours = |offset: usize| document.table_at(offset).is_none_or(|it| it == KEYS_TABLE);
    let lines = document.assignments.iter().filter(|it| is_ours(it.start));
    let mut values = lines.filter(|it| Entry::named(&it.name, settings) == Some(entry)).peekable();
    if values.peek().is_none() {
        let (end, line) = (line_end_of(&decode(file)), format!("{} = {value}", entry.name()));
        let (at, text) = match end_of_the_line_before(entry, &document, settings) {
            Some(at) => (at, format!("{end}{line}")),
            None => (0, format!("{line}{end}")),
        };
        rewrite.replace(at..at, text.as_bytes());
    }
    values.for_each(|it| rewrite.replace(it.value.clone(), value.as_bytes()));
    rewrite.finish()
}

/// New keys go under `[keys]` if there is one. Anything else follows the last setting before any
/// table, so that no comment is parted from its line.
fn end_of_the_line_before(entry: Entry, document: &Document, settings: &Settings) -> Option<usize> {
    let keys_table = document.tables.iter().find(|(name, _)| name == KEYS_TABLE);
    let last_setting = document.assignments.iter().rfind(|it| {
        document.table_at(it.start).is_none()
            && matches!(Entry::named(&it.name, settings), Some(Entry::Setting(_)))
    });
    let offset = match (entry, keys_table) {
        (Entry::Keys(..), Some(&(_, header))) => header,
        _ => last_setting?.value.end,
    };
    Some(document.line_at(offset).end)
}

pub(super) fn template(settings: &Settings) -> String {
    let whose = settings.seat.map(|seat| format!(" for player {seat} of two")).unwrap_or_default();
    let mut text = format!(
        "# blocktape's settings{whose}. Edit them here or in the game; a line that is left out keeps\n\
         # its default. A tick is 1/60 of a second.\n"
    );
    for entry in settings.entries() {
        text += &match entry {
            Entry::Setting(it) => format!("\n# {}:\n# {}.\n", it.label_and_meaning().1, allowed(it)),
            Entry::Keys(Control::Left, Device::Keyboard) => format!(
                "\n# A key is a letter, a digit, or a name such as Left, Space, Tab, Enter, F2, Comma,\n\
                 # LeftShift, RightCtrl or NumPad4. Each action can have several.\n[{KEYS_TABLE}]\n"
            ),
            Entry::Keys(Control::Left, Device::Pad) => {
                "\n# A gamepad's face buttons are named by where they are. It also has PadL3, PadR3\n\
                 # and PadStickUp.\n"
                    .to_owned()
            }
            Entry::Keys(..) => String::new(),
        };
        text += &format!("{} = {}\n", entry.name(), entry.toml(settings));
    }
    text
}
