//! Solving a puzzle for the player, for as long as a player will wait.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::request::SentGame;
use crate::replay::{Recorder, Replay};
use crate::search::solver::{Answer, MOVES_A_STEP, Solver, Standing};
use crate::search::{Move, timing};

/// The solver gives up after this many steps in all, which take a few seconds.
const MOST_STEPS: u64 = 20_000_000 / MOVES_A_STEP;
const TICKS_A_PIECE: u32 = 60;

#[derive(Serialize, Deserialize)]
pub(crate) enum Solution {
    /// The game is the puzzle played to its goal, at a pace that can be followed.
    Found {
        first: Move,
        game: Box<SentGame>,
    },
    Impossible,
    NotFound,
}

/// Returns the steps that solve the first puzzle that is still solvable.
pub(super) fn steps(puzzles: Vec<Replay>) -> impl FnMut() -> Option<Solution> {
    let steps_each = MOST_STEPS / puzzles.len() as u64;
    let solver = |puzzle: Replay| {
        let goal = puzzle.header().goal.as_ref()?;
        let Standing::Open(allowance) = Standing::of(&puzzle, goal) else { return None };
        Some((Solver::new(&puzzle.last(), &goal.claim, allowance), 0..steps_each, puzzle))
    };
    let (mut left, mut has_given_up): (VecDeque<_>, _) =
        (puzzles.into_iter().filter_map(solver).collect(), false);
    move || {
        let Some((solver, steps, puzzle)) = left.front_mut() else {
            return Some(if has_given_up { Solution::NotFound } else { Solution::Impossible });
        };
        match if steps.next().is_some() { solver.step()? } else { Answer::GaveUp } {
            Answer::Found(moves) => {
                let mut recorder = Recorder::new(puzzle);
                for (step, _) in &moves {
                    let keys = timing::timed(*step, recorder.game(), TICKS_A_PIECE);
                    timing::record(&keys.unwrap_or_default(), &mut recorder);
                }
                return Some(Solution::Found {
                    first: moves[0].0,
                    game: SentGame(recorder.into_replay()).into(),
                });
            }
            Answer::None => {}
            Answer::NoneByPlacements | Answer::GaveUp => has_given_up = true,
        }
        left.pop_front();
        None
    }
}
