//! A move to make next: from the solver if there is a goal, and otherwise from the bot.

use super::job::{Job, Runner};
use super::remark::{Remark, outline};
use crate::engine::Game;
use crate::render::scene::{Line, Tone};
use crate::replay::Claim;
use crate::search::Move;
use crate::search::bot::{Aim, Bot, DEFAULT_EFFORT, View};
use crate::search::solver::{Allowance, Answer, MOVES_A_STEP, Solver};
use crate::study::key_names;

/// The solver gives up after this many steps, which take a few seconds.
const MOST_STEPS: u64 = 20_000_000 / MOVES_A_STEP;

const NO_WAY: &str = "No way to it from here.";

pub(super) fn to_a_goal(
    game: Game,
    goal: &Claim,
    allowance: Allowance,
    runner: &Runner,
) -> Job<Remark> {
    if game.falling().is_none() {
        return Job::start(runner, || {
            Some(Remark::saying("Hints are for modern games.", Tone::Faint))
        });
    }
    let (mut solver, mut steps_left) = (Solver::new(&game, goal, allowance), 0..MOST_STEPS);
    Job::start(runner, move || {
        let answer = if steps_left.next().is_some() { solver.step()? } else { Answer::GaveUp };
        Some(match answer {
            Answer::Found(moves) => showing(moves[0].0, &game),
            Answer::None => Remark::saying(NO_WAY, Tone::Bad),
            Answer::NoneByPlacements | Answer::GaveUp => {
                Remark::saying("No way was found.", Tone::Faint)
            }
        })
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
