//! Making a drill from the marks of the player's recent games.

use std::time::Duration;

use super::shared::{BACK, page};
use crate::engine::Mode;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Replay;
use crate::study::Review;
use crate::ui::context::Context;
use crate::ui::course::{Course, Slip};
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
    /// Until it has ended.
    job: Option<Job<Vec<Slip>>>,
}

impl MyMistakes {
    pub fn new(context: &mut Context) -> Self {
        let (shelf, store) = (context.shelf(), &context.outside.store);
        let recent = store.own_games(&shelf).filter(|(_, game)| {
            let kind = game.kind();
            kind.rules().properties().has_srs
                && kind.mode() != Mode::Practice
                && game.pieces >= *PIECES.start()
        });
        let recent = recent.filter(|&(n, _)| !shelf.is_being_played(n));
        let games: Vec<Replay> =
            recent.filter_map(|(n, _)| store.load(&shelf.path(n)).ok()).take(GAMES).collect();
        let shortened = |game: &Replay| {
            game.until(game.lock_moments().nth(*PIECES.end() as usize - 1).unwrap_or(game.end()))
        };
        let reviewed: Vec<Replay> = games.iter().map(shortened).collect();
        let pieces = reviewed.iter().map(|game| u64::from(game.last().pieces())).sum();
        let job = Job::start(move |gauge| {
            let slips = |game: &Replay| {
                let review = Review::of(game, &mut || gauge.advance(1))?;
                Some(Slip::each(game, review.costliest(LESSONS / reviewed.len())))
            };
            reviewed.iter().filter_map(slips).flatten().collect()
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
        let Some(slips) = self.job.as_mut().and_then(Job::take) else { return Next::Stay };
        self.job = None;
        let Some(course) = Course::drill(slips, &mut context.outside.seeds) else {
            return Next::Stay;
        };
        self.games.iter().for_each(|game| context.note_looking_ahead(game));
        Next::Become(Route::Practice(course))
    }
}
