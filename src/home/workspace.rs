//! What the player left on the screens: the choices in the menus, the editor's drawing, and the
//! file that was opened last.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::json_file::JsonFile;
use super::storage::Storage;
use crate::engine::Rules;

const LAST_OPENED: &str = "opened.cache";
/// The menus offer these rules for matches and practice, and remember a place in this list.
const OFFERED_RULES: [Rules; 2] = [Rules::Modern, Rules::League];
const RULES_OPTION: &str = "Rules";
const RULES_PLACES: [u32; OFFERED_RULES.len()] = [0, 1];

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MenuChoices {
    /// The label of the line that was chosen last.
    pub chosen: String,
    /// The level or the size that each line was left at.
    pub(super) options: BTreeMap<String, u32>,
}

impl MenuChoices {
    /// Returns the value that the line with this label was left at, if it is among the options.
    pub fn option(&self, label: &str, options: &[u32], default: u32) -> u32 {
        self.options.get(label).copied().filter(|it| options.contains(it)).unwrap_or(default)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct DraftFile {
    pub text: String,
}

pub(crate) struct Workspace {
    pub(super) menu: JsonFile<MenuChoices>,
    pub(super) draft: JsonFile<DraftFile>,
    storage: Rc<Storage>,
    has_last_opened: bool,
}

impl Workspace {
    pub(super) fn open(storage: &Rc<Storage>) -> Self {
        let draft = JsonFile::open(storage, "draft.json");
        let has_last_opened = storage.disk.exists(&storage.paths.of(LAST_OPENED));
        Self {
            menu: JsonFile::open(storage, "menu.cache"),
            draft,
            storage: Rc::clone(storage),
            has_last_opened,
        }
    }

    pub fn menu_choices(&self) -> &MenuChoices {
        &self.menu.value
    }

    pub fn choose_menu_line(&mut self, label: &str) {
        let label = label.to_owned();
        self.menu.update_quietly(move |menu| menu.chosen.clone_from(&label));
    }

    /// Moves a line's value so many places along its options, unless there is no option there.
    pub fn step_menu_option(&mut self, label: &str, options: &[u32], default: u32, step: isize) {
        let now = self.menu.value.option(label, options, default);
        let place = options.iter().position(|&option| option == now).unwrap_or(0);
        if let Some(&next) = options.get(place.saturating_add_signed(step)) {
            let label = label.to_owned();
            self.menu.update_quietly(move |menu| _ = menu.options.insert(label.clone(), next));
        }
    }

    /// Returns the rules that were last chosen for matches and practice.
    pub fn rules(&self) -> Rules {
        OFFERED_RULES[self.menu.value.option(RULES_OPTION, &RULES_PLACES, 0) as usize]
    }

    pub fn step_rules(&mut self, step: isize) {
        self.step_menu_option(RULES_OPTION, &RULES_PLACES, 0, step);
    }

    pub fn has_last_opened(&self) -> bool {
        self.has_last_opened
    }

    /// Reads the file of games that was pasted, dropped or linked to last.
    pub fn last_opened(&self) -> Option<Vec<u8>> {
        self.storage.read(&self.storage.paths.of(LAST_OPENED)).ok()
    }

    /// The player still has the original, so a copy that cannot be written is no cause for a warning.
    pub fn save_last_opened(&mut self, file: &[u8]) {
        let path = self.storage.paths.of(LAST_OPENED);
        self.storage.disk.write_cache(&path, file);
        self.has_last_opened = self.storage.disk.exists(&path);
    }

    /// Returns the editor's drawing as it was last saved. It is empty if there is none.
    pub fn draft(&self) -> &str {
        &self.draft.value.text
    }

    pub fn save_draft(&mut self, text: &str) {
        if text != self.draft() {
            let text = text.to_owned();
            self.draft.update(move |draft| draft.text.clone_from(&text));
        }
    }
}
