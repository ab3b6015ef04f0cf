//! Making a drill from the marks of the player's recent games.

use std::time::Duration;

use super::shared::{BACK, page};
use crate::engine::Mode;
use crate::home::id_of;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::{Id, Replay};
use crate::study::Mark;
use crate::ui::context::Context;
use crate::ui::course::{Course, MarkToRetry};
use crate::ui::intent::Intent;
use crate::ui::pending_review::PendingReview;
use crate::ui::screen::{Next, Route, Screen};

const GAMES: usize = 5;
const LESSONS: usize = 15;
/// A shorter game was restarted, and of a longer one only this much is reviewed.
const PIECES: std::ops::RangeInclusive<u32> = 10..=400;

pub(super) struct MyMistakes {
    games: Vec<Replay>,
    /// There is one for each game, until all are done.
    reviews: Vec<PendingReview>,
}

impl MyMistakes {
    pub fn new(context: &mut Context) -> Self {
        let (recalls, now) = (context.store.recalls(), (context.clock)());
        let (shelf, store) = (context.shelf(), &context.store);
        let own = store.own_games(&shelf).filter(|(game, recording)| {
            let kind = game.kind();
            kind.rules().properties().has_srs
                && kind.mode() != Mode::Practice
                && game.pieces >= *PIECES.start()
                && !store.is_being_played(recording)
        });
        let has_one_due = |id: Id| recalls.iter().any(|it| it.game == id && it.is_due(now));
        let wanted = own.enumerate().filter(|(n, (game, _))| *n < GAMES || has_one_due(game.id()));
        let games: Vec<Replay> =
            wanted.filter_map(|(_, (_, it))| store.game_in(it).ok()).take(2 * GAMES).collect();
        let shortened = |game: &Replay| match game.lock_moments().nth(*PIECES.end() as usize - 1) {
            Some(moment) => game.until(moment),
            None => game.clone(),
        };
        let reviews =
            games.iter().map(|game| PendingReview::start(&shortened(game), context)).collect();
        Self { games, reviews }
    }

    /// The costliest marks that are new, and those that have been drilled and are due again.
    fn retries(&self, context: &mut Context) -> Vec<MarkToRetry> {
        let (recalls, now) = (context.store.recalls(), (context.clock)());
        let lessons_a_game = LESSONS / self.games.len().clamp(1, GAMES);
        let of_a_game = |(game, review): (&Replay, &PendingReview)| {
            let (review, id) = (review.finished()?, id_of(game));
            let recall = |piece: u32| recalls.iter().find(|it| (it.game, it.piece) == (id, piece));
            let costliest = review.costliest(lessons_a_game);
            let is_wanted = |mark: &&Mark| {
                recall(mark.piece()).map_or(costliest.contains(mark), |it| it.is_due(now))
            };
            Some(MarkToRetry::each(
                game,
                review.costliest(usize::MAX).into_iter().filter(is_wanted),
            ))
        };
        self.games.iter().zip(&self.reviews).filter_map(of_a_game).flatten().collect()
    }
}

impl Screen for MyMistakes {
    fn scene(&self, context: &Context) -> Scene {
        let text = match self.reviews.len() as u64 {
            _ if self.games.is_empty() => {
                "Play a modern game first. Its mistakes will be here to drill.".to_owned()
            }
            count @ 1.. => {
                let percents = self.reviews.iter().map(|review| review.percent().unwrap_or(100));
                format!("Reviewing your latest games: {}%", percents.sum::<u64>() / count)
            }
            0 => "Nothing is due. What you have solved will come back in a day or more.".to_owned(),
        };
        page(Some("My mistakes"), Line::paragraph(&text, Tone::Faint), &[BACK], context)
    }

    fn press(&mut self, intent: Intent, _: &mut Context) -> Next {
        if intent == Intent::Back { Next::Back } else { Next::Stay }
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        self.reviews.iter_mut().for_each(|review| _ = review.poll());
        if self.reviews.is_empty() || self.reviews.iter().any(|review| review.finished().is_none())
        {
            return Next::Stay;
        }
        let retries = self.retries(context);
        self.reviews.clear();
        let Some(course) = Course::drill(retries, &mut context.seeds) else {
            return Next::Stay;
        };
        self.games.iter().for_each(|game| context.note_looking_ahead(game));
        Next::Become(Route::Practice(course))
    }
}
