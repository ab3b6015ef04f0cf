//! Making a drill from the marks of the player's recent games.

use std::time::Duration;

use super::shared::{BACK, page};
use crate::engine::Mode;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Replay;
use crate::study::Reviewer;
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
        let (shelf, store) = (context.shelf(), &context.store);
        let recent = store.own_games(&shelf).filter(|(game, recording)| {
            let kind = game.kind();
            kind.rules().properties().has_srs
                && kind.mode() != Mode::Practice
                && game.pieces >= *PIECES.start()
                && !store.is_being_played(recording)
        });
        let games: Vec<Replay> =
            recent.filter_map(|(_, it)| store.game_in(it).ok()).take(GAMES).collect();
        let shortened = |game: &Replay| match game.lock_moments().nth(*PIECES.end() as usize - 1) {
            Some(moment) => game.until(moment),
            None => game.clone(),
        };
        let mut left: Vec<(Replay, Reviewer)> = games
            .iter()
            .rev()
            .map(shortened)
            .map(|game| (game.clone(), Reviewer::new(game)))
            .collect();
        let pieces = left.iter().map(|(game, _)| u64::from(game.last().pieces())).sum();
        let (lessons_a_game, mut retries) = (LESSONS / games.len().max(1), Vec::new());
        let job = Job::start(&context.runner, move || {
            let Some((game, reviewer)) = left.last_mut() else {
                return Some(std::mem::take(&mut retries));
            };
            retries.extend(MarkToRetry::each(game, reviewer.step()?.costliest(lessons_a_game)));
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
            None => "Your latest games have no marks. Well played.".to_owned(),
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
