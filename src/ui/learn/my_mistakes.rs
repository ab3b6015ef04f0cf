//! Makes a drill from the marks of the player's recent games.

use std::time::Duration;

use super::{Lesson, LessonQueue};
use crate::engine::Mode;
use crate::home::{Summary, id_of};
use crate::render::scene::{Pane, Scene, Tone};
use crate::replay::Replay;
use crate::study::{Mark, Review};
use crate::ui::work::PendingReview;
use crate::ui::{CommandTable, Commands, Context, Next, Route, Screen, View};

const GAMES: usize = 5;
const LESSONS: usize = 15;
/// A shorter game was restarted, and of a longer game only this much is reviewed.
const PIECES: std::ops::RangeInclusive<u32> = 10..=400;

pub(crate) struct MyMistakes {
    games: Vec<Replay>,
    /// There is a review for each game, until all of them are done.
    reviews: Vec<PendingReview>,
}

impl MyMistakes {
    pub fn new(context: &Context) -> Self {
        let (home, now) = (&context.home, context.now());
        let is_worth_drilling = |game: &&Summary| {
            game.kind().rules().properties().has_srs
                && game.kind().mode() != Mode::Practice
                && game.pieces >= *PIECES.start()
        };
        let has_a_mistake_due = |game: &Summary| {
            home.progress.drilled_mistakes().iter().any(|it| it.game == game.id() && it.is_due(now))
        };
        let own = home.games.own();
        let wanted = own
            .summaries()
            .filter(is_worth_drilling)
            .enumerate()
            .filter(|(n, game)| *n < GAMES || has_a_mistake_due(game));
        let games: Vec<Replay> = wanted
            .filter_map(|(_, game)| home.games.load_by_id(game.id()).ok())
            .take(2 * GAMES)
            .collect();
        let review = |game: &Replay| {
            let end = game.lock_moments().nth(*PIECES.end() as usize - 1).unwrap_or(game.end());
            PendingReview::start(&game.until(end), context)
        };
        Self { reviews: games.iter().map(review).collect(), games }
    }

    /// Returns lessons for a game's costliest new marks, and for the drilled marks that are due again.
    fn lessons(&self, game: &Replay, review: &Review, context: &mut Context) -> Vec<Lesson> {
        let (id, now, drilled) =
            (id_of(game), context.now(), context.home.progress.drilled_mistakes());
        let costliest = review.costliest(LESSONS / self.games.len().clamp(1, GAMES));
        let is_wanted = |mark: &&Mark| {
            let earlier = drilled.iter().find(|it| (it.game, it.piece) == (id, mark.piece()));
            earlier.map_or(costliest.contains(mark), |it| it.is_due(now))
        };
        let marks: Vec<&Mark> =
            review.costliest(usize::MAX).into_iter().filter(is_wanted).collect();
        Lesson::retries(game, marks, context)
    }
}

impl Screen for MyMistakes {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| _ = commands.back())
    }

    fn scene(&self, view: &View) -> Scene {
        let text = match self.reviews.len() {
            _ if self.games.is_empty() => {
                "Play a modern game first. Its mistakes will be here to drill.".to_owned()
            }
            0 => "Nothing is due. What you have solved will come back in a day or more.".to_owned(),
            count => {
                let percents = self.reviews.iter().map(|review| review.percent().unwrap_or(100));
                format!("Reviewing your latest games: {}%", percents.sum::<usize>() / count)
            }
        };
        view.page(Some("My mistakes"), vec![Pane::paragraph(&text, Tone::Faint)])
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        // The games take turns, so that only one has the workers at a time.
        for review in &mut self.reviews {
            review.poll(context);
            if review.finished().is_none() {
                break;
            }
        }
        let Some(reviews) =
            self.reviews.iter().map(PendingReview::finished).collect::<Option<Vec<_>>>()
        else {
            return Next::Stay;
        };
        let lessons = self
            .games
            .iter()
            .zip(reviews)
            .flat_map(|(game, review)| self.lessons(game, review, context))
            .collect();
        self.reviews.clear();
        LessonQueue::new(lessons, 0)
            .map_or(Next::Stay, |queue| Next::Replace(Route::Practice(queue)))
    }
}
