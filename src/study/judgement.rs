//! Whether a move was a mistake.
//!
//! The bot often prefers another move, so that alone shows nothing. A move is a mistake only if the
//! best that can follow it is worth much less than the best that can follow another.

use crate::engine::Game;
use crate::search::bot::{Aim, Bot, View};
use crate::search::{Move, Stack};
use crate::text::counted;

/// Most moves pass a quick look, and the rest get a long one.
const QUICK_LOOK: u32 = 20;
const LONG_LOOK: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mistake {
    pub played: Move,
    pub better: Move,
    aim: Aim,
    /// It is in the aim's unit.
    pub loss: f32,
    /// How many cells it covered, or 0 if the better move covers as many.
    pub covered: u32,
    /// Whether the better line would have opened cells that were covered already.
    pub(super) misses_a_repair: bool,
}

/// The least loss that counts for a move that needlessly covers no cell, one, and more. They are set
/// by the measurements in docs/performance.md.
fn limits(aim: Aim) -> [f32; 3] {
    match aim {
        Aim::Attack => [2.5, 1.5, 0.1],
        Aim::Versus => [4.0, 2.5, 0.5],
        Aim::Dig => [3.0, 2.0, 0.35],
        Aim::Sprint => [7.0, 6.5, 2.0],
    }
}

/// No single move is charged with more, even if it tops out.
fn greatest_loss(aim: Aim) -> f32 {
    4.0 * limits(aim)[0]
}

/// `game` is as the piece spawned. The bot is told only what the player could see of it.
pub(crate) fn judge(game: &Game, played: Move) -> Option<Mistake> {
    let (view, aim) = (View::of(game)?, Aim::of(game.mode()?));
    let stack = Stack::of(game);
    let covered_after = |line: &[Move]| {
        let mut after = stack;
        for step in line {
            after.place(step.placement);
        }
        after.covered_cells()
    };
    let covered_by = |step: Move| covered_after(&[step]).saturating_sub(stack.covered_cells());
    let covered_by_it = covered_by(played);
    let weigh = |effort: u32| {
        let mut bot = Bot::new(aim, effort);
        let best = bot.plan(&view).filter(|best| best.moves[0].placement != played.placement)?;
        let (better, loss) = (best.moves[0], best.value - bot.plan_from(&view, &[played])?.value);
        let covered = if covered_by_it > covered_by(better) { covered_by_it } else { 0 };
        let misses_a_repair = covered_after(&best.moves) < stack.covered_cells();
        Some(Mistake {
            played,
            better,
            aim,
            loss: loss.min(greatest_loss(aim)),
            covered,
            misses_a_repair,
        })
    };
    let limit = |it: &Mistake| limits(aim)[it.covered.min(2) as usize];
    if covered_by_it == 0 {
        weigh(QUICK_LOOK).filter(|it| it.loss > limit(it) / 2.0)?;
    }
    weigh(LONG_LOOK).filter(|it| it.loss > limit(it))
}

impl Mistake {
    /// Whether it would not count if it had covered nothing.
    pub(super) fn is_only_for_covering(&self) -> bool {
        self.loss <= limits(self.aim)[0]
    }

    /// Whether the search knows where the game finishes. For attack, it plays as if for ever.
    pub(super) fn allows_for_the_finish(&self) -> bool {
        matches!(self.aim, Aim::Dig | Aim::Sprint)
    }

    /// Such as `about 3 lines of attack`.
    pub fn cost(&self) -> String {
        cost_in_words(self.aim, self.loss)
    }
}

pub(super) fn cost_in_words(aim: Aim, loss: f32) -> String {
    let amount = (loss.round() as u32).max(1);
    let words = match aim {
        Aim::Attack | Aim::Versus => format!("{} of attack", counted(amount, "line")),
        Aim::Dig => counted(amount, "piece"),
        Aim::Sprint => counted(amount, "key"),
    };
    format!("{} {words}", if loss < 0.5 { "under" } else { "about" })
}
