//! The goals that a drawing can be solved for, and the form that saves it as a puzzle.

use crate::engine::Clear;
use crate::render::scene::{Line, Pane, Tone};
use crate::replay::{Claim, Figure, Flag};
use crate::study::goal_in_words;
use crate::ui::cursor::wrapping_step;

pub(crate) const MAX_PUZZLE_NAME: usize = 18;
pub(super) const ALL_CLEAR: Claim = Claim::Flag(Flag::AllClear, true);
/// The best spin comes first.
pub(super) const T_SPINS: [Claim; 3] = [
    Claim::Clear(Clear::TSpinTriple),
    Claim::Clear(Clear::TSpinDouble),
    Claim::Clear(Clear::TSpinSingle),
];

#[derive(Default)]
pub(super) struct PuzzleForm {
    pub name: String,
    /// An index into [`goals`].
    goal: usize,
}

fn goals() -> Vec<Claim> {
    let lines = (1..=4).map(|lines| Claim::Figure(Figure::Lines, lines));
    let clears = T_SPINS.into_iter().rev().chain([Claim::Clear(Clear::Quad)]);
    [ALL_CLEAR].into_iter().chain(clears).chain(lines).collect()
}

impl PuzzleForm {
    pub fn goal(&self) -> Claim {
        goals().swap_remove(self.goal)
    }

    pub fn change_the_goal(&mut self, step: isize) {
        self.goal = wrapping_step(self.goal, step, goals().len());
    }

    pub fn panes(&self) -> Vec<Pane> {
        let name = Line::new("Name", format!("{}_", self.name)).toned(Tone::Good);
        vec![Pane::Text(vec![name]), Pane::Selector(goal_in_words(&self.goal()))]
    }
}
