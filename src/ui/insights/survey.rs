//! Works through a subject's games in the background, and keeps a report of what is known so far.
//!
//! There are three passes, each from the newest game on: the cache is read; each game that it lacks
//! gets a digest with no verdicts, which takes a moment; and then the coach judges the moves.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::subject::Subject;
use crate::home::disk::Stamp;
use crate::home::{Home, ReviewCache, Summary};
use crate::study::Opener;
use crate::study::insights::{GameDigest, Insights, ReportedGame};
use crate::ui::work::request;
use crate::ui::{Context, Job};

/// Only this many files of the cache are read between two frames, so that input never waits.
const LOOKUPS_AT_A_TIME: usize = 200;
/// Only this many games are read between two frames.
const LOADS_AT_A_TIME: usize = 4;

/// A report names a game by its index in the survey.
pub(super) type Report = Insights<usize>;

/// How much is known of a game.
#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
enum Depth {
    Nothing,
    Figures,
    Verdicts,
}

struct SurveyedGame {
    summary: Summary,
    stamp: Stamp,
    depth: Depth,
    reported: Option<ReportedGame<usize>>,
    is_unreadable: bool,
}

struct Running {
    game: usize,
    depth: Depth,
    job: Job<GameDigest>,
}

pub(super) struct Survey {
    pub subject: Subject,
    /// The newest comes first.
    games: Vec<SurveyedGame>,
    /// The report on every game that has a digest. Use it for the figures that need no verdicts.
    pub figures: Report,
    /// The report on the games that the coach has judged. Use it for habits and accuracy.
    pub reviewed: Report,
    /// How many of the games have been looked for in the cache.
    looked_up: usize,
    running: Vec<Running>,
    has_news: bool,
    cache: ReviewCache,
    openers: Arc<[Opener]>,
    /// A digest names its game's opener, so the openers are part of its key.
    openers_hash: u64,
}

impl Survey {
    pub fn new(subject: Subject, home: &Home) -> Self {
        let games = subject.games(home).map(|(saved, summary)| SurveyedGame {
            summary: summary.clone(),
            stamp: saved.stamp(),
            depth: Depth::Nothing,
            reported: None,
            is_unreadable: false,
        });
        let (openers, mut hasher) = (home.puzzles.openers(), DefaultHasher::new());
        format!("{openers:?}").hash(&mut hasher);
        Self {
            subject,
            games: games.collect(),
            figures: Insights::of([]),
            reviewed: Insights::of([]),
            looked_up: 0,
            running: Vec::new(),
            has_news: false,
            cache: home.digests.clone(),
            openers,
            openers_hash: hasher.finish(),
        }
    }

    /// Says whether the home still has just these games. A game that could not be read is worth another try.
    pub fn is_up_to_date(&self, home: &Home) -> bool {
        let present =
            self.subject.games(home).map(|(saved, game)| (game.id(), saved.stamp(), false));
        present
            .eq(self.games.iter().map(|game| (game.summary.id(), game.stamp, game.is_unreadable)))
    }

    pub fn summary(&self, game: usize) -> &Summary {
        &self.games[game].summary
    }

    /// Returns the games, the oldest first.
    pub fn summaries(&self) -> impl DoubleEndedIterator<Item = &Summary> + ExactSizeIterator {
        self.games.iter().rev().map(|game| &game.summary)
    }

    fn is_reading_the_cache(&self) -> bool {
        self.looked_up < self.games.len()
    }

    /// Returns the depth that the present pass takes the games to, or `None` once all is done.
    fn pass(&self) -> Option<Depth> {
        let is_wanted = |&depth: &Depth| self.games.iter().any(|game| game.lacks(depth));
        [Depth::Figures, Depth::Verdicts]
            .into_iter()
            .find(is_wanted)
            .filter(|_| self.subject.is_graded())
    }

    /// Returns a text such as `Reviewing 3/40`, or `None` once all is done.
    pub fn progress(&self) -> Option<String> {
        let pass = self.pass()?;
        let done = self.games.iter().filter(|game| !game.lacks(pass)).count();
        let verb = if pass == Depth::Figures { "Reading" } else { "Reviewing" };
        Some(format!("{verb} {done}/{}", self.games.len()))
    }

    /// Does a little of the work.
    pub fn advance(&mut self, context: &Context) {
        self.collect_results();
        self.read_the_cache();
        if !self.is_reading_the_cache() {
            self.start_jobs(context);
        }
        if std::mem::take(&mut self.has_news) {
            let known_to = |depth: Depth| {
                let games = self.games.iter().rev().filter(move |game| game.depth >= depth);
                games.filter_map(|game| game.reported.as_ref())
            };
            self.figures = Insights::of(known_to(Depth::Figures));
            self.reviewed = Insights::of(known_to(Depth::Verdicts));
        }
    }

    /// Keeps the results that have come, and frees the workers until the next [`advance`](Self::advance).
    pub fn pause(&mut self) {
        self.collect_results();
        self.running.clear();
    }

    fn cache_key(&self, game: usize) -> impl Hash + use<> {
        let SurveyedGame { summary, stamp, .. } = &self.games[game];
        (summary.id(), stamp.len, stamp.modified, self.openers_hash)
    }

    fn read_the_cache(&mut self) {
        let end = self.games.len().min(self.looked_up + LOOKUPS_AT_A_TIME);
        for game in std::mem::replace(&mut self.looked_up, end)..end {
            if let Some((depth, digest)) = self.cache.get(&self.cache_key(game)) {
                self.take_in(game, depth, digest);
            }
        }
    }

    fn collect_results(&mut self) {
        for mut running in std::mem::take(&mut self.running) {
            match running.job.result() {
                Some(digest) => {
                    self.cache.put(&self.cache_key(running.game), &(running.depth, &digest));
                    self.take_in(running.game, running.depth, digest);
                }
                None => self.running.push(running),
            }
        }
    }

    fn take_in(&mut self, place: usize, depth: Depth, digest: GameDigest) {
        let game = &mut self.games[place];
        let own_side = game.summary.versus.as_ref().map_or(0, |versus| versus.own_seat() as usize);
        game.reported =
            Some(ReportedGame { digest, own_side, played_at: game.summary.began, place });
        (game.depth, self.has_news) = (depth, true);
    }

    fn start_jobs(&mut self, context: &Context) {
        let Some(depth) = self.pass() else { return };
        let free_workers = context.runner().workers().saturating_sub(self.running.len());
        let is_waiting = |&game: &usize| {
            self.games[game].lacks(depth) && self.running.iter().all(|running| running.game != game)
        };
        let waiting = (0..self.games.len()).filter(is_waiting);
        for game in Vec::from_iter(waiting.take(free_workers.min(LOADS_AT_A_TIME))) {
            match context.home.games.load_by_id(self.summary(game).id()) {
                Ok(replay) => {
                    let job = request::digest(
                        &replay,
                        &self.openers,
                        depth == Depth::Verdicts,
                        context.runner(),
                    );
                    self.running.push(Running { game, depth, job });
                }
                Err(problem) => {
                    context.messages.warn(problem);
                    self.games[game].is_unreadable = true;
                }
            }
        }
    }
}

impl SurveyedGame {
    fn lacks(&self, depth: Depth) -> bool {
        self.depth < depth && !self.is_unreadable
    }
}

impl Drop for Survey {
    fn drop(&mut self) {
        self.collect_results();
    }
}

/// Caches a digest for each game that the screen opens on, as if the coach had made it. `digest` is
/// given the game's index, from the newest.
#[cfg(test)]
pub(crate) fn fill_the_cache(home: &Home, digest: impl Fn(usize) -> GameDigest) {
    let survey = Survey::new(Subject::all(home)[0], home);
    for game in 0..survey.games.len() {
        survey.cache.put(&survey.cache_key(game), &(Depth::Verdicts, digest(game)));
    }
}
