//! The shelf as people browse it: with its bests, names and stars, and through a filter.

use std::collections::HashSet;
use std::sync::Arc;

use super::labels::{Label, Labels};
use super::problem::{Problem, Result};
use super::scores::Scores;
use super::shelf::{Recording, Shelf};
use super::store::Store;
use super::summary::Summary;
use crate::replay::{Id, Origin};

pub(crate) struct Catalogue {
    pub shelf: Arc<Shelf>,
    pub scores: Scores,
    pub labels: Labels,
}

/// The default lets everything through, even files that cannot be read.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Filter {
    /// A kind's title.
    pub title: Option<&'static str>,
    pub only_complete: bool,
    pub only_starred: bool,
    /// Whether to list only the drills, or only the other games. A drill with a label is a game.
    pub drills: Option<bool>,
}

impl Catalogue {
    /// The places on the shelf that pass, newest first.
    pub fn filtered(&self, filter: Filter) -> Vec<usize> {
        let passes = |game: &Summary| {
            filter.title.is_none_or(|title| title == game.kind().title())
                && (!filter.only_complete || game.is_complete())
                && (!filter.only_starred || self.labels.is_starred(game.id()))
                && filter
                    .drills
                    .is_none_or(|wanted| wanted == (game.is_a_drill() && !self.is_labelled(game)))
        };
        let lists_unreadable =
            filter.drills != Some(true) && Filter { drills: None, ..filter } == Filter::default();
        let is_listed = |&n: &usize| self.shelf.game(n).map_or(lists_unreadable, passes);
        (0..self.shelf.recordings.len()).filter(is_listed).collect()
    }

    pub fn is_labelled(&self, game: &Summary) -> bool {
        self.labels.is_starred(game.id()) || self.labels.name(game.id()).is_some()
    }
}

impl Store {
    pub fn catalogue(&mut self, shelf: Arc<Shelf>) -> Catalogue {
        Catalogue { labels: self.labels_of(&shelf), scores: self.scores(&shelf), shelf }
    }

    /// A name and a star follow a game through Continue, and stay when its earlier parts are deleted.
    pub fn labels_of(&mut self, shelf: &Shelf) -> Labels {
        self.labels.load();
        self.labels.problem().into_iter().for_each(|problem| self.messages.warn(problem));
        for game in shelf.summaries().rev() {
            let sequel = game.id();
            if let Some(earlier) =
                game.continues().filter(|&it| self.labels.value.has_more_for(it, sequel))
            {
                self.labels.change(move |labels| labels.pass_on(earlier, sequel));
            }
        }
        // They are shown all the same, and are passed on again next time.
        let _ = self.labels.save();
        self.labels.value.clone()
    }

    /// Changes the label of a game's earlier parts too, or they would pass the old one on again.
    pub fn change_label(&mut self, id: Id, shelf: &Shelf, change: impl Fn(&mut Label) + 'static) {
        let parts = shelf.parts_of(id);
        self.labels
            .change(move |labels| parts.iter().for_each(|&part| labels.change(part, &change)));
        self.save_or_say_why_not();
    }

    /// If several games have this name, it gives the latest.
    pub fn recording_named(&mut self, name: &str) -> Option<Recording> {
        if !self.labels.load().has_the_name(name) {
            return None;
        }
        let shelf = self.checked_shelf().ok()?;
        let labels = self.labels_of(&shelf);
        let game = shelf.summaries().find(|game| labels.name(game.id()) == Some(name))?;
        Some(shelf.find(game.id())?.1.clone())
    }

    /// The games that were played in this home from their own start, newest first.
    pub fn own_games<'a>(
        &self,
        shelf: &'a Shelf,
    ) -> impl Iterator<Item = (&'a Summary, &'a Recording)> {
        let mut ids = HashSet::new();
        shelf.games().filter(move |(game, _)| {
            let is_whole =
                game.origin != Origin::TakenOver && game.plays_as_recorded && game.inputs > 0;
            let is_new = is_whole && self.ledger.value.owns(game) && ids.insert(game.id());
            if is_new {
                // A game that was continued is in its sequel.
                ids.extend(game.continues());
            }
            is_new
        })
    }

    /// The places of the games that were played here and left after fewer pieces than these, and
    /// that have no label. It refuses if a file that says what to keep cannot be used.
    pub fn abandoned(&self, catalogue: &Catalogue, pieces: u32) -> Result<Vec<usize>> {
        let old_labels = self.labels.damaged_path();
        let set_aside =
            Problem::at(&old_labels, "it may hold names and stars, so mend or remove it");
        let set_aside = if self.disk.exists(&old_labels) { Some(&set_aside) } else { None };
        if let Some(problem) =
            self.labels.problem().or(self.scores.problem()).or(self.ledger.problem()).or(set_aside)
        {
            return Err(Problem::new(format!(
                "{problem}; nothing is removed, since it says what to keep"
            )));
        }
        let is_abandoned = |recording: &Recording| {
            recording.summary.as_ref().is_some_and(|game| {
                let was_left = !game.has_ended() && game.pieces < pieces && game.plays_as_recorded;
                was_left
                    && self.ledger.value.owns(game)
                    && !catalogue.is_labelled(game)
                    && !self.is_being_played(recording)
            })
        };
        let recordings = &catalogue.shelf.recordings;
        Ok((0..recordings.len()).filter(|&n| is_abandoned(&recordings[n])).collect())
    }
}
