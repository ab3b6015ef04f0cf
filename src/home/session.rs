//! The games that are played while the program runs: naming their files, and trying again until
//! each one is saved in the recordings folder.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::autosave::Autosave;
use super::dates;
use super::owner::Owner;
use super::paths::is_game;
use super::problem::Result;
use super::recording_file::{Destination, RecordingFile};
use super::storage::Storage;
use super::summary::Summary;
use crate::replay::{Header, Replay};

pub(super) struct PlayedGames {
    storage: Rc<Storage>,
    /// Where `--record` sends games.
    pub destination: Option<Destination>,
    /// The greatest order that this copy has given to a game.
    pub latest_order: u64,
    pub played: Vec<(Autosave, Summary)>,
}

impl PlayedGames {
    pub fn new(storage: &Rc<Storage>) -> Self {
        Self { storage: Rc::clone(storage), destination: None, latest_order: 0, played: Vec::new() }
    }

    /// A game gets a file once it has more than its `past_events`. It gets one at once if `--record`
    /// named it, or if it is continued, since that file tells other copies that the game is in play.
    pub fn start(&mut self, header: &Header, past_events: usize, is_continued: bool) -> Autosave {
        let destination = self.destination.as_mut().filter(|_| !is_continued);
        let chosen = destination.map(Destination::take_for_a_game);
        let is_kept_at_once = is_continued || chosen.as_ref().is_some_and(|it| it.is_first_game);
        let began = dates::for_file_name(header.identity.map_or(0, |identity| identity.began));
        let name = format!("{began}_{}.replay", header.setup.kind().title());
        let file = RecordingFile::new(&self.storage, chosen, self.storage.paths.replays.join(name));
        Autosave::new(header, file, if is_kept_at_once { 0 } else { past_events + 1 })
    }

    pub fn has_unsaved_games(&self) -> bool {
        self.played.iter().any(|(autosave, _)| !autosave.is_saved)
    }

    /// Saves the games that are not saved yet, and returns how each save went.
    pub fn save(&mut self) -> Vec<Result<()>> {
        self.played.iter_mut().map(|(autosave, _)| autosave.save()).collect()
    }

    /// Brings home the games that had to wait in the spare folder, and says whether any came.
    pub fn fetch_spare_games(&mut self, owner: &mut Owner) -> bool {
        let (Storage { disk, paths, .. }, mut any_came) = (&*self.storage, false);
        for name in disk.names(&paths.spare_folder).unwrap_or_default() {
            let from = paths.spare_folder.join(&name);
            let is_waiting = is_game(&from) && disk.stamp(&from).is_some() && !disk.is_open(&from);
            if is_waiting && let Some(to) = self.fetch(&from, &paths.replays.join(name), owner) {
                any_came = true;
                if let Some((autosave, _)) =
                    self.played.iter_mut().find(|it| it.0.file.path == from)
                {
                    autosave.file.path = to;
                }
            }
        }
        // The folder goes only if it is empty.
        let _ = disk.remove(&paths.spare_folder);
        any_came
    }

    fn fetch(&self, from: &Path, to: &Path, owner: &mut Owner) -> Option<PathBuf> {
        let Storage { disk, paths, .. } = &*self.storage;
        let game = disk.read(from).ok()??;
        disk.make_folder(&paths.replays).ok()?;
        // The home may have been unable to note the id that the game was played under.
        if let Some(identity) = Replay::from_bytes(&game).ok().and_then(|it| it.header().identity) {
            owner.file.change(move |file| file.claim(identity.home));
            owner.file.save().ok()?;
        }
        // What was written before the disk filled is replaced, and any other file is left alone.
        if !self.storage.read(to).is_ok_and(|start| game.starts_with(&start)) {
            return self.storage.making_room(to, || disk.move_file(from, to)).ok();
        }
        self.storage.replace(to, &game).ok()?;
        disk.remove(from).ok().map(|()| to.to_owned())
    }
}
