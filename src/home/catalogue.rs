//! The shelf as people browse it: with its bests, names and stars, and through a filter.

use std::rc::Rc;

use super::labels::Labels;
use super::scores::Scores;
use super::shelf::Shelf;
use super::store::Store;
use super::summary::Summary;
use crate::home::problem::Problem;

pub(crate) struct Catalogue {
    pub shelf: Rc<Shelf>,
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
}

impl Catalogue {
    /// With whatever kept the scores or the labels from being read.
    pub fn new(shelf: Rc<Shelf>, store: &mut Store) -> (Self, Vec<Problem>) {
        let (scores, problem) = store.scores(&shelf);
        let mut problems: Vec<Problem> = problem.into_iter().collect();
        let labels = Labels::load(&store.home.labels).unwrap_or_else(|problem| {
            problems.push(problem);
            Labels::default()
        });
        (Self { shelf, scores, labels }, problems)
    }

    /// Places on the shelf, newest first.
    pub fn filtered(&self, filter: Filter) -> Vec<usize> {
        let passes = |game: &Summary| {
            filter.title.is_none_or(|title| title == game.kind().title())
                && (!filter.only_complete || game.is_complete())
                && (!filter.only_starred || self.labels.is_starred(game.id()))
        };
        let is_listed = |&n: &usize| self.shelf.game(n).map_or(filter == Filter::default(), passes);
        (0..self.shelf.recordings.len()).filter(is_listed).collect()
    }

    /// Whether it is a best, or has a star or a name.
    pub fn is_treasured(&self, game: &Summary) -> bool {
        self.scores.place_of(game).is_some()
            || self.labels.is_starred(game.id())
            || self.labels.name(game.id()).is_some()
    }
}
