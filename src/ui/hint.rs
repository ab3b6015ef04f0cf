//! A move to make next: from the solver if there is a goal, and otherwise from the bot.

use super::job::{Job, Runner};
use super::question;
use super::remark::{Remark, outline};
use super::solving::Solution;
use crate::engine::Game;
use crate::render::scene::{Line, Tone};
use crate::replay::Replay;
use crate::search::Move;
use crate::study::key_names;

const NO_WAY: &str = "No way to it from here.";

/// The puzzle's goal must still be open.
pub(super) fn to_the_goal(puzzle: Replay, runner: &dyn Runner) -> Job<Remark> {
    let game = puzzle.last();
    if game.falling().is_none() {
        return Job::done(Remark::saying("Hints are for modern games.", Tone::Faint));
    }
    question::solution(vec![puzzle], runner).map(move |solution| match solution {
        Solution::Found { first, .. } => showing(first, &game),
        Solution::Impossible => Remark::saying(NO_WAY, Tone::Bad),
        Solution::NotFound => Remark::saying("No way was found.", Tone::Faint),
    })
}

/// `judged` is the game whose mode gives the aim. It has the same board and pieces as the one in play.
pub(super) fn from_the_bot(replay: Replay, judged: Replay, runner: &dyn Runner) -> Job<Remark> {
    let game = replay.last();
    question::best_move(replay, judged, runner)
        .map(move |best| best.map_or_else(Remark::default, |step| showing(step, &game)))
}

pub(super) fn showing(step: Move, game: &Game) -> Remark {
    let Some(strokes) = step.strokes(game) else { return Remark::saying(NO_WAY, Tone::Bad) };
    let keys = key_names(&strokes);
    let lines = Line::paragraph(&format!("Hint: {keys}"), Tone::Good);
    Remark { lines, outlines: outline(step.placement, Tone::Good) }
}
