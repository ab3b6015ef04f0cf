//! Playing on from a position of the analysis board, with each move valued by the coach.

use std::time::Duration;

use super::rerun::Rerun;
use super::side::ReviewedSide;
use crate::engine::{Action, Game, Lock};

use crate::search::{Move, Placement};
use crate::study::{Assessment, Choice};
use crate::ui::live::Repeater;
use crate::ui::work::request;
use crate::ui::{Context, Effect, Job};

pub(super) struct Retry {
    /// The move of the real game that it starts at, from 0.
    pub first: usize,
    pub now: Rerun,
    /// The position as each piece spawned. The last one is that of the falling piece.
    spawns: Vec<Rerun>,
    pub tries: Vec<TriedMove>,
    /// The real game after as many pieces, or at its end if that came sooner.
    pub real: Game,
    /// The coach's options for the falling piece, once they have been asked for.
    pub hint: Option<Awaited<Vec<Choice>>>,
    pub repeater: Repeater,
}

pub(super) struct TriedMove {
    pub lock: Lock,
    /// Whether this move and all before it are those of the real game.
    pub repeats_the_game: bool,
    verdict: Awaited<Assessment>,
}

/// The result of a job, or the job while it runs.
pub(super) struct Awaited<T> {
    job: Option<Job<T>>,
    pub result: Option<T>,
}

impl<T: 'static> Awaited<T> {
    pub fn new(job: Job<T>) -> Self {
        Self { job: Some(job), result: None }
    }

    pub fn poll(&mut self) {
        if let Some(result) = Job::finish(&mut self.job) {
            self.result = Some(result);
        }
    }
}

impl TriedMove {
    /// A move of the real game keeps the verdict that the review gave it.
    pub fn verdict<'a>(&'a self, side: &'a ReviewedSide) -> Option<&'a Assessment> {
        let reviewed = side.review.verdict(self.lock.number() as usize - 1);
        reviewed.filter(|_| self.repeats_the_game).or(self.verdict.result.as_ref())
    }
}

impl Retry {
    /// Starts at the move in view. The final position of a game that has ended cannot be played.
    pub fn start(side: &ReviewedSide) -> Option<Self> {
        let now = Rerun::new(side.replay(), side.index())?;
        Some(Self {
            first: side.index(),
            spawns: vec![now.clone()],
            real: now.game.clone(),
            now,
            tries: Vec::new(),
            hint: None,
            repeater: Repeater::default(),
        })
    }

    pub fn starting_game(&self) -> &Game {
        &self.spawns[0].game
    }

    /// Returns the game as the falling piece spawned.
    pub fn game_at_the_spawn(&self) -> &Game {
        &self.spawns[self.tries.len()].game
    }

    pub fn act(&mut self, action: Action, side: &ReviewedSide, context: &mut Context) {
        let outcome = self.now.act(action);
        context.sounds.extend(Effect::of(Some(action), outcome));
        let Some(lock) = outcome.lock() else { return };
        let index = self.first + self.tries.len();
        let is_the_same = side.moves.get(index).is_some_and(|played| {
            let real = Move { holds: played.holds, placement: Placement::of_lock(&played.lock) };
            self.now.moves.last() == Some(&real)
        });
        let repeats_the_game = is_the_same && self.tries.iter().all(|it| it.repeats_the_game);
        let job = request::verdict_on_a_retry(
            side.replay(),
            self.first,
            &self.now.moves,
            context.runner(),
        );
        self.tries.push(TriedMove { lock, repeats_the_game, verdict: Awaited::new(job) });
        self.spawns.push(self.now.clone());
        self.repeater.cut(context.settings());
        self.begin_a_piece(side);
    }

    /// Takes back moves until only so many are left.
    pub fn go_back_to(&mut self, moves: usize, side: &ReviewedSide) {
        self.tries.truncate(moves);
        self.spawns.truncate(moves + 1);
        self.now = self.spawns[self.tries.len()].clone();
        self.begin_a_piece(side);
    }

    fn begin_a_piece(&mut self, side: &ReviewedSide) {
        let real = Rerun::new(side.replay(), self.first + self.tries.len());
        self.real = real.map_or_else(|| side.so_far().figures.game.clone(), |real| real.game);
        self.hint = None;
    }

    pub fn ask_for_a_hint(&mut self, side: &ReviewedSide, context: &Context) {
        let job = request::options_in_a_retry(
            side.replay(),
            self.first,
            &self.now.moves,
            context.runner(),
        );
        self.hint = Some(Awaited::new(job));
    }

    pub fn hinted_move(&self) -> Option<Move> {
        self.hint.as_ref()?.result.as_ref()?.first()?.line.first().copied()
    }

    /// Repeats the held keys, and collects what the coach has to say.
    pub fn advance(&mut self, mut elapsed: Duration, context: &mut Context) {
        loop {
            let step = elapsed.min(self.repeater.until_next(context.settings()).unwrap_or(elapsed));
            for repeat in self.repeater.advance(step, context.settings()).into_iter().flatten() {
                repeat.run(|action| {
                    let outcome = self.now.act(action);
                    context.sounds.extend(Effect::of(Some(action), outcome));
                    outcome.changed()
                });
            }
            elapsed -= step;
            if elapsed.is_zero() {
                break;
            }
        }
        for tried in &mut self.tries {
            tried.verdict.poll();
        }
        if let Some(hint) = &mut self.hint {
            hint.poll();
        }
    }
}
