//! A move to make next: from the solver if there is a goal, and otherwise from the bot.

use super::job::{Job, Runner};
use super::remark::{Remark, outline};
use super::solving::{self, Solution};
use crate::engine::Game;
use crate::render::scene::{Line, Tone};
use crate::replay::Replay;
use crate::search::Move;
use crate::search::bot::{Aim, Bot, DEFAULT_EFFORT, View};
use crate::study::key_names;

const NO_WAY: &str = "No way to it from here.";

/// The puzzle's goal must still be open.
pub(super) fn to_the_goal(puzzle: Replay, runner: &Runner) -> Job<Remark> {
    let game = puzzle.last();
    if game.falling().is_none() {
        return Job::start(runner, || {
            Some(Remark::saying("Hints are for modern games.", Tone::Faint))
        });
    }
    solving::start(vec![puzzle], runner).map(move |solution| match solution {
        Solution::Found { first, .. } => showing(first, &game),
        Solution::Impossible => Remark::saying(NO_WAY, Tone::Bad),
        Solution::NotFound => Remark::saying("No way was found.", Tone::Faint),
    })
}

/// `judged` is the game whose mode gives the aim. It has the same board and pieces as the one in play.
pub(super) fn from_the_bot(game: Game, judged: Game, runner: &Runner) -> Job<Remark> {
    let best = move |game: &Game| {
        let (view, allowed) = (View::of(&judged)?, View::of(game)?);
        let mut bot = Bot::new(Aim::of(judged.mode()?), DEFAULT_EFFORT);
        Some(bot.plan_from(&view, allowed.moves())?.moves[0])
    };
    Job::start(runner, move || {
        Some(best(&game).map_or_else(Remark::default, |step| showing(step, &game)))
    })
}

pub(super) fn showing(step: Move, game: &Game) -> Remark {
    let Some(strokes) = step.strokes(game) else { return Remark::saying(NO_WAY, Tone::Bad) };
    let keys = key_names(&strokes);
    let lines = Line::paragraph(&format!("Hint: {keys}"), Tone::Good);
    Remark { lines, outlines: outline(step.placement, Tone::Good) }
}
