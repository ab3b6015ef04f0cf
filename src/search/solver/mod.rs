//! Finding moves that reach a goal, knowing all the pieces to come.

mod all_clear;
mod allowance;
mod any_goal;
mod beam;
mod bounds;
mod depth_first;
mod easy_keys;
mod space;
#[cfg(test)]
mod tests;

pub(crate) use allowance::{Allowance, Standing};

use std::collections::VecDeque;
use std::sync::Arc;

use self::all_clear::AllClear;
use self::any_goal::AnyGoal;
use self::beam::Beam;
use self::depth_first::DepthFirst;
use self::easy_keys::EasyKeys;
use self::space::{Finding, Search, Space};
use super::keys::{Move, moves};
use crate::engine::{Game, Mode, Status};
use crate::replay::{Claim, Figure, Flag, Stroke};

const BEAM_WIDTHS: [usize; 7] = [8, 32, 128, 400, 1200, 4000, 16_000];
/// A step takes a few milliseconds at most.
pub(crate) const MOVES_A_STEP: u64 = 2048;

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

/// The passes through one space: ever wider beams, and then every line. Each is made when it is
/// reached, since the last needs much memory.
type Passes = Box<dyn Iterator<Item = Box<dyn Search>> + Send>;

pub(crate) struct Solver {
    game: Game,
    goal: Claim,
    /// The spaces take turns, so that a hard one does not hide an easy answer in another.
    waiting: VecDeque<Passes>,
    /// The pass under way, and those of its space that follow it.
    current: Option<(Box<dyn Search>, Passes)>,
    has_left_lines_out: bool,
}

impl Solver {
    pub fn new(game: &Game, goal: &Claim, allowance: Allowance) -> Self {
        Self::with_difficulty_limit(game, goal, allowance, None)
    }

    fn with_difficulty_limit(
        game: &Game,
        goal: &Claim,
        allowance: Allowance,
        limit: Option<u32>,
    ) -> Self {
        let is_ruled_out = !game.is_playing() || bounds::queue_rules_out(game, goal, allowance);
        let wants_an_all_clear = *goal == Claim::Flag(Flag::AllClear, true);
        let (waiting, has_left_lines_out) = match AllClear::each_height(game, allowance) {
            _ if is_ruled_out => (VecDeque::new(), false),
            Some((spaces, are_all)) if wants_an_all_clear => (
                spaces.into_iter().map(|space| passes(space, game, goal, limit)).collect(),
                !are_all,
            ),
            _ => ([passes(AnyGoal::new(game, goal, allowance), game, goal, limit)].into(), false),
        };
        Self { game: game.clone(), goal: goal.clone(), waiting, current: None, has_left_lines_out }
    }

    /// Tries [`MOVES_A_STEP`] more moves, and returns the answer if that brings one.
    pub fn step(&mut self) -> Option<Answer> {
        (0..MOVES_A_STEP).find_map(|_| self.try_a_move())
    }

    fn try_a_move(&mut self) -> Option<Answer> {
        let Some((search, _)) = &mut self.current else { return self.start_the_next_pass() };
        match search.try_a_move() {
            Finding::NothingYet => {}
            Finding::Line(moves) => {
                return played(&self.game, &self.goal, &moves).map(Answer::Found);
            }
            Finding::Exhausted => self.current = None,
            Finding::Incomplete => self.waiting.extend(self.current.take().map(|(_, later)| later)),
        }
        None
    }

    /// When no space is left to search, it returns the answer instead.
    fn start_the_next_pass(&mut self) -> Option<Answer> {
        while let Some(mut passes) = self.waiting.pop_front() {
            if let Some(search) = passes.next() {
                self.current = Some((search, passes));
                return None;
            }
            self.has_left_lines_out = true;
        }
        Some(if self.has_left_lines_out {
            Answer::GaveUp
        } else if self.game.is_playing() && !follows_from_placements(&self.goal, &self.game) {
            Answer::NoneByPlacements
        } else {
            Answer::None
        })
    }
}

fn passes(space: impl Space, game: &Game, goal: &Claim, difficulty_limit: Option<u32>) -> Passes {
    match difficulty_limit {
        Some(limit) => passes_through(EasyKeys::new(space, game, goal, limit), game),
        None => passes_through(space, game),
    }
}

fn passes_through(space: impl Space, game: &Game) -> Passes {
    // The first moves come from the game and not the space, since the piece may have left its spawn.
    let (space, first_moves) = (Arc::new(space), moves(game));
    Box::new((0..=BEAM_WIDTHS.len()).map(move |n| -> Box<dyn Search> {
        match BEAM_WIDTHS.get(n) {
            Some(&width) => Box::new(Beam::new(Arc::clone(&space), &first_moves, width)),
            None => Box::new(DepthFirst::new(Arc::clone(&space), first_moves.clone())),
        }
    }))
}

/// Returns the moves to a goal within so many locks, if a short search finds them.
pub(crate) fn solve_quickly(game: &Game, goal: &Claim, locks: u32) -> Option<Vec<Move>> {
    search_briefly(Solver::new(game, goal, Allowance::Locks(locks)))
}

/// Like [`solve_quickly`], but the moves' [difficulties](super::SoftDrop::difficulty) add up to no
/// more than the limit. The soft drop of a T-spin that is the goal is not counted.
pub(crate) fn solve_with_easy_keys(
    game: &Game,
    goal: &Claim,
    locks: u32,
    limit: u32,
) -> Option<Vec<Move>> {
    search_briefly(Solver::with_difficulty_limit(game, goal, Allowance::Locks(locks), Some(limit)))
}

fn search_briefly(mut solver: Solver) -> Option<Vec<Move>> {
    const MOST_STEPS: usize = 100;
    match (0..MOST_STEPS).find_map(|_| solver.step())? {
        Answer::Found(moves) => Some(moves.into_iter().map(|(step, _)| step).collect()),
        _ => None,
    }
}

#[cfg(test)]
pub(crate) fn solve(game: &Game, goal: &Claim, allowance: Allowance) -> Answer {
    let mut solver = Solver::new(game, goal, allowance);
    std::iter::repeat_with(|| solver.step()).flatten().next().expect("it repeats for ever")
}

fn follows_from_placements(goal: &Claim, game: &Game) -> bool {
    match goal {
        Claim::Digest(_) | Claim::Cells(_) => false,
        Claim::Status(Status::Finished) | Claim::Piece(None) => game.mode() != Some(Mode::Ultra),
        _ => !matches!(goal.its_figure(), Some(Figure::Score | Figure::Points | Figure::Tick)),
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
