//! `accuracy.cache`: what Progress needs from each game's review, which takes a second to make.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::store::Store;
use crate::replay::Id;
use crate::study::Review;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Accuracies {
    /// Another release may grade otherwise, so its figures are dropped.
    release: String,
    games: BTreeMap<Id, Accuracy>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Accuracy {
    pub accuracy: Option<f64>,
    /// The loss for each reason, by its word.
    pub losses: BTreeMap<String, f32>,
}

impl Accuracy {
    pub fn of(review: &Review) -> Self {
        let losses =
            review.reasons().into_iter().map(|it| (it.reason.to_string(), it.loss)).collect();
        Self { accuracy: review.accuracy(), losses }
    }
}

const RELEASE: &str = env!("CARGO_PKG_VERSION");

impl Store {
    pub fn accuracies(&mut self) -> BTreeMap<Id, Accuracy> {
        let known = self.accuracies.load();
        if known.release == RELEASE { known.games.clone() } else { BTreeMap::new() }
    }

    pub fn keep_accuracy(&mut self, game: Id, accuracy: Accuracy) {
        self.accuracies.change(move |known| {
            if known.release != RELEASE {
                *known = Accuracies { release: RELEASE.to_owned(), games: BTreeMap::new() };
            }
            known.games.insert(game, accuracy.clone());
        });
        // It can be made again, so no failure is told.
        let _ = self.accuracies.save();
    }
}
