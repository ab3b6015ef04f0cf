//! Reviewing games on every core, with the home's cache.

use std::sync::Arc;

use rayon::prelude::*;

use crate::app::output::{self, ProgressLine};
use crate::formats::recording::bare;
use crate::home::{Home, ReviewCache};
use crate::replay::Replay;
use crate::study::{Assessment, Opener, Review, Thoroughness, Unassessed};

/// So many pieces are shared out among the cores at a time, which bounds the memory.
const PIECES_AT_A_TIME: usize = 128;

pub(super) struct Coach {
    pub openers: Arc<[Opener]>,
    thoroughness: Thoroughness,
    cache: ReviewCache,
}

impl Coach {
    pub fn new(home: &mut Home, thoroughness: Thoroughness) -> Self {
        let openers = home.puzzles.openers();
        for warning in home.messages().take_warnings() {
            output::warn(warning);
        }
        home.verdicts.trim();
        Self { openers, thoroughness, cache: home.verdicts.clone() }
    }

    /// Reviews the side in view as one of many games, whose verdicts are worth keeping.
    pub fn review(&self, game: &Replay) -> Review {
        let key = (bare::write_unchecked(game), game.seat() as u8, self.thoroughness);
        let verdicts = self.cache.get(&key).unwrap_or_else(|| {
            let verdicts = self.assess(game, None);
            self.cache.put(&key, &verdicts);
            verdicts
        });
        Review::new(game, &self.openers, verdicts)
    }

    /// Reviews a command's only game, with a bar for its pieces. It takes a moment, so nothing is written.
    pub fn review_alone(&self, game: &Replay) -> Review {
        let progress = ProgressLine::new(Some(game.last().pieces().into()), "pieces");
        Review::new(game, &self.openers, self.assess(game, Some(&progress)))
    }

    fn assess(&self, game: &Replay, progress: Option<&ProgressLine>) -> Vec<Assessment> {
        let (mut moves, mut verdicts) = (Unassessed::each_of(game.clone()).peekable(), Vec::new());
        while moves.peek().is_some() {
            let chunk: Vec<Unassessed> = moves.by_ref().take(PIECES_AT_A_TIME).collect();
            verdicts.par_extend(chunk.par_iter().with_max_len(1).map(|step| {
                let verdict = step.assess(self.thoroughness);
                if let Some(progress) = progress {
                    progress.advance(1);
                }
                verdict
            }));
        }
        verdicts
    }
}
