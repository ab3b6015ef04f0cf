//! `home.json`: which games are the player's own, and which may no longer rank. Unlike the index,
//! it cannot be worked out again.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::index::Index;
use super::json_file::{FileState, JsonFile, NewerFields};
use super::migrate;
use super::scores::ScoreFile;
use super::storage::Storage;
use super::summary::Summary;
use crate::replay::Id;

/// A second copy of the home's id, so that a lost `home.json` does not make its games a stranger's.
const ID_FILE: &str = "home.id";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct OwnerFile {
    /// The id that new games are given as their home.
    id: Option<Id>,
    /// The ids of restored homes, and those that were used while this file could not be written.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    other_ids: BTreeSet<Id>,
    /// Release 1's games, which name no home, as they were found when its files were first seen here.
    pub adopted: BTreeSet<Id>,
    /// A checksum of the scores that release 1 had left then, so that a restored home is noticed.
    pub adopted_with: Option<u32>,
    /// The seeds of fresh games whose later pieces have been seen, as by a race or a take-over.
    #[serde(rename = "tried")]
    pub seen_ahead: BTreeSet<Id>,
    /// The ids of games that were finished after another running copy had ended them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub second_endings: BTreeSet<Id>,
    /// Whether the player has said which name in the imported games is theirs, or that none is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_answered_the_name_question: bool,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl OwnerFile {
    /// Makes the games that name this home the player's own.
    pub fn claim(&mut self, home: Id) {
        if *self.id.get_or_insert(home) != home {
            self.other_ids.insert(home);
        }
    }

    pub fn homes(&self) -> BTreeSet<Id> {
        self.id.iter().chain(&self.other_ids).copied().collect()
    }
}

pub(super) struct Owner {
    storage: Rc<Storage>,
    pub file: JsonFile<OwnerFile>,
    id: Id,
}

impl Owner {
    /// `new_id` becomes the home's id if it has none. Nothing is written to a home that is new.
    pub fn open(storage: &Rc<Storage>, new_id: Id, scores: &ScoreFile) -> Self {
        let file = JsonFile::open(storage, "home.json");
        let mut owner = Self { storage: Rc::clone(storage), file, id: new_id };
        if let Some(problem) = owner.file.problem() {
            storage.messages.warn(problem);
        }
        let Storage { disk, paths, .. } = &**storage;
        let (saved_id, spare_id) = (owner.file.value.id, owner.read_spare_id());
        let signs_of_use = [&paths.settings, &paths.of("scores.json"), &paths.of("home.json")];
        if spare_id.is_none() && !signs_of_use.iter().any(|file| disk.exists(file)) {
            return owner;
        }
        let mut id = saved_id.or(spare_id).or(scores.home);
        let is_lost = saved_id.is_none() && !matches!(owner.file.state, FileState::Unreadable(_));
        let checksum = migrate::checksum_of_release_1(scores);
        let has_new_old_scores = checksum.is_some() && checksum != owner.file.value.adopted_with;
        if is_lost || (saved_id.is_some() && has_new_old_scores) {
            let mut index = Index::default();
            // A folder that cannot be listed is reported when the games are wanted.
            let _ = index.refresh(storage);
            id = id.or_else(|| migrate::id_of_a_release_2_home(storage, &index));
            owner.file.change(migrate::adopt_release_1_games(&index, checksum));
        }
        owner.id = id.unwrap_or(new_id);
        for id in
            [Some(owner.id), spare_id].into_iter().flatten().filter(|&it| Some(it) != saved_id)
        {
            owner.file.change(move |file| file.claim(id));
        }
        owner.save_quietly();
        owner
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn owns(&self, game: &Summary) -> bool {
        let file = &self.file.value;
        match game.home() {
            Some(home) => file.id == Some(home) || file.other_ids.contains(&home),
            None => file.adopted.contains(&game.id()),
        }
    }

    /// Makes sure that the file has this copy's id, as it must before a game is saved under that id.
    pub fn claim_id(&mut self) {
        let id = self.id;
        self.file.reload();
        if !self.file.value.homes().contains(&id) {
            self.file.change(move |file| file.claim(id));
            self.save_quietly();
        }
    }

    pub fn note_seen_ahead(&mut self, seeds: Vec<Id>) {
        if !seeds.iter().all(|seed| self.file.value.seen_ahead.contains(seed)) {
            self.file.update_quietly(move |file| file.seen_ahead.extend(&seeds));
        }
    }

    fn read_spare_id(&self) -> Option<Id> {
        let text = self.storage.read(&self.storage.paths.of(ID_FILE)).ok()?;
        u64::from_str_radix(str::from_utf8(&text).ok()?.trim(), 16).ok().map(Id)
    }

    /// In a home that cannot be written, the first game will say that it cannot be saved.
    fn save_quietly(&mut self) {
        let _ = self.file.save();
        if self.read_spare_id().is_none() {
            let (path, text) = (self.storage.paths.of(ID_FILE), format!("{}\n", self.id));
            let _ = self.storage.replace(&path, text.as_bytes());
        }
    }
}
