//! Making a drill from the marks of the player's recent games.

use std::time::Duration;

use super::shared::{BACK, page};
use crate::engine::Mode;
use crate::home::id_of;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::{Id, Replay};
use crate::study::{Mark, Reviewer};
use crate::ui::context::Context;
use crate::ui::course::{Course, MarkToRetry};
use crate::ui::intent::Intent;
use crate::ui::job::Job;
use crate::ui::screen::{Next, Route, Screen};

const GAMES: usize = 5;
const LESSONS: usize = 15;
/// A shorter game was restarted, and of a longer one only this much is reviewed.
const PIECES: std::ops::RangeInclusive<u32> = 10..=400;

pub(super) struct MyMistakes {
    games: Vec<Replay>,
    pieces: u64,
    /// `None` once it has ended.
    job: Option<Job<Vec<MarkToRetry>>>,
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
        let openers = store.openers();
        let shortened = |game: &Replay| match game.lock_moments().nth(*PIECES.end() as usize - 1) {
            Some(moment) => game.until(moment),
            None => game.clone(),
        };
        let mut left: Vec<(Replay, Reviewer)> = games
            .iter()
            .rev()
            .map(|game| (game.clone(), Reviewer::new(shortened(game), openers.clone())))
            .collect();
        let pieces = games.iter().map(|it| u64::from(it.last().pieces().min(*PIECES.end()))).sum();
        let (lessons_a_game, mut retries) = (LESSONS / games.len().clamp(1, GAMES), Vec::new());
        let job = Job::start(&context.runner, move || {
            let Some((game, reviewer)) = left.last_mut() else {
                return Some(std::mem::take(&mut retries));
            };
            let (review, id) = (reviewer.step()?, id_of(game));
            let recall = |piece: u32| recalls.iter().find(|it| (it.game, it.piece) == (id, piece));
            let costliest = review.costliest(lessons_a_game);
            let is_wanted = |mark: &&Mark| {
                recall(mark.piece()).map_or(costliest.contains(mark), |it| it.is_due(now))
            };
            retries.extend(MarkToRetry::each(
                game,
                review.costliest(usize::MAX).into_iter().filter(is_wanted),
            ));
            left.pop();
            None
        });
        Self { games, pieces, job: Some(job) }
    }
}

impl Screen for MyMistakes {
    fn scene(&self, context: &Context) -> Scene {
        let text = match &self.job {
            _ if self.games.is_empty() => {
                "Play a modern game first. Its mistakes will be here to drill.".to_owned()
            }
            Some(job) => format!("Reviewing your latest games: {}%", job.percent_of(self.pieces)),
            None => {
                "Nothing is due. What you have solved will come back in a day or more.".to_owned()
            }
        };
        page(Some("My mistakes"), Line::paragraph(&text, Tone::Faint), &[BACK], context)
    }

    fn press(&mut self, intent: Intent, _: &mut Context) -> Next {
        if intent == Intent::Back { Next::Back } else { Next::Stay }
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        let Some(retries) = Job::finish(&mut self.job) else { return Next::Stay };
        let Some(course) = Course::drill(retries, &mut context.seeds) else {
            return Next::Stay;
        };
        self.games.iter().for_each(|game| context.note_looking_ahead(game));
        Next::Become(Route::Practice(course))
    }
}
