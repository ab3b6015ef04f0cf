//! A move to make next: from the solver if there is a goal, and otherwise from the bot.

use super::remark::{Remark, outline};
use crate::engine::Game;
use crate::render::scene::{Line, Tone};
use crate::replay::Claim;
use crate::search::Move;
use crate::search::bot::{Aim, Bot, DEFAULT_EFFORT, View};
use crate::search::solver::{Allowance, Answer, MOVES_A_STEP, Solver};
use crate::study::key_names;
use crate::ui::job::{Gauge, Job};

/// A few seconds' worth.
const MOST_POSITIONS: u64 = 20_000_000;

const NO_WAY: &str = "No way to it from here.";

pub(super) fn to_a_goal(game: Game, goal: Claim, allowance: Allowance) -> Job<Remark> {
    Job::start(move |gauge: &Gauge| {
        if game.falling().is_none() {
            return Remark::saying("Hints are for modern games.", Tone::Faint);
        }
        let mut solver = Solver::new(&game, &goal, allowance);
        let answer = loop {
            if let Some(answer) = solver.step() {
                break answer;
            } else if !gauge.advance(MOVES_A_STEP) || gauge.done() >= MOST_POSITIONS {
                break Answer::GaveUp;
            }
        };
        match answer {
            Answer::Found(moves) => showing(moves[0].0, &game),
            Answer::None => Remark::saying(NO_WAY, Tone::Bad),
            Answer::NoneByPlacements | Answer::GaveUp => {
                Remark::saying("No way was found.", Tone::Faint)
            }
        }
    })
}

/// `judged` is the game whose mode gives the aim. It has the same board and pieces as the one in play.
pub(super) fn from_the_bot(game: Game, judged: Game) -> Job<Remark> {
    Job::start(move |_| {
        let best = || {
            let (view, allowed) = (View::of(&judged)?, View::of(&game)?);
            Some(
                Bot::new(Aim::of(judged.mode()?), DEFAULT_EFFORT)
                    .plan_from(&view, allowed.moves())?
                    .moves[0],
            )
        };
        best().map_or_else(Remark::default, |step| showing(step, &game))
    })
}

pub(super) fn showing(step: Move, game: &Game) -> Remark {
    let Some(strokes) = step.strokes(game) else { return Remark::saying(NO_WAY, Tone::Bad) };
    let keys = key_names(&strokes);
    let lines = Line::paragraph(&format!("Hint: {keys}"), Tone::Good);
    Remark { lines, outlines: outline(step.placement, Tone::Good) }
}
