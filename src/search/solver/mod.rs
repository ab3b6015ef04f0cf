//! Finding moves that reach a goal, knowing all the pieces to come.

mod all_clear;
mod allowance;
mod any_goal;
mod bounds;
mod hunt;
#[cfg(test)]
mod tests;

pub(crate) use allowance::{Allowance, Standing};

use self::all_clear::AllClear;
use self::any_goal::AnyGoal;
use self::hunt::{Hunt, Outcome};
use super::keys::{Move, moves};
use crate::engine::{Game, Mode, Status};
use crate::replay::{Claim, Figure, Flag, Stroke};

#[derive(Debug, PartialEq)]
pub(crate) enum Answer {
    /// Each move with its keys, up to the lock that reaches the goal.
    Found(Vec<(Move, Vec<Stroke>)>),
    /// No placements reach it.
    None,
    /// No placements were found, but the goal also depends on drop points or on time.
    NoneByPlacements,
    GaveUp,
}

/// `goes_on` is told how many more positions have been tried, and says whether to try more.
pub(crate) fn solve(
    game: &Game,
    goal: &Claim,
    allowance: Allowance,
    goes_on: &mut dyn FnMut(u64) -> bool,
) -> Answer {
    let mut solution = Vec::new();
    let mut accepts = |moves: &[Move]| played(game, goal, moves).map(|it| solution = it).is_some();
    let mut hunt = Hunt { first_moves: moves(game), accepts: &mut accepts, goes_on, tried: 0 };
    let all_clears = AllClear::each_height(game, allowance)
        .filter(|_| *goal == Claim::Flag(Flag::AllClear, true));
    let outcome = match all_clears {
        _ if !game.is_playing() || bounds::queue_rules_out(game, goal, allowance) => {
            Outcome::Exhausted
        }
        Some((spaces, are_all)) => match hunt.through(&spaces) {
            Outcome::Exhausted if !are_all => Outcome::Unfinished,
            outcome => outcome,
        },
        None => hunt.through(&[AnyGoal::new(game, goal, allowance)]),
    };
    match outcome {
        Outcome::Found => Answer::Found(solution),
        Outcome::Exhausted if game.is_playing() && !follows_from_placements(goal, game) => {
            Answer::NoneByPlacements
        }
        Outcome::Exhausted => Answer::None,
        Outcome::Unfinished | Outcome::Stopped => Answer::GaveUp,
    }
}

fn follows_from_placements(goal: &Claim, game: &Game) -> bool {
    match goal {
        Claim::Figure(Figure::Score, _) | Claim::Digest(_) => false,
        Claim::Status(Status::Finished) | Claim::Piece(None) => game.mode() != Some(Mode::Ultra),
        _ => true,
    }
}

/// The moves with their keys, if those keys really do reach the goal.
fn played(start: &Game, goal: &Claim, moves: &[Move]) -> Option<Vec<(Move, Vec<Stroke>)>> {
    let (mut game, mut solution) = (start.clone(), Vec::new());
    for &step in moves {
        let strokes = step.strokes(&game)?;
        strokes.iter().for_each(|stroke| _ = game.apply(stroke.action));
        solution.push((step, strokes));
        if goal.is_reached(&game) {
            return Some(solution);
        }
    }
    None
}
