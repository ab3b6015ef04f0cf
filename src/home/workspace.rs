//! What the player left on the screens: the choices in the menus, and the editor's drawing.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::json_file::JsonFile;
use super::storage::Storage;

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
}

impl Workspace {
    pub(super) fn open(storage: &Rc<Storage>) -> Self {
        let draft = JsonFile::open(storage, "draft.json");
        Self { menu: JsonFile::open(storage, "menu.cache"), draft }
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
