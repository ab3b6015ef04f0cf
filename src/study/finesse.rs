//! The fewest presses that a placement needs.

use crate::engine::{Action, Game, Lock, Outcome};
use crate::replay::{Header, Stroke};
use crate::search::Placement;
use crate::word::Word;

/// From this level on, gravity gets in the way of the shortest keys.
const FAST_LEVEL: u32 = 10;
/// So does a stack that has a cell above this row.
const CROWDED_ROW: i32 = 4;

pub(super) fn can_be_judged(header: &Header) -> bool {
    header.knows_repeats && header.setup.rules().properties().has_srs
}

pub(super) fn presses(stroke: Stroke) -> u32 {
    match stroke.action {
        _ if stroke.is_repeat => 0,
        Action::Left | Action::Right | Action::Cw | Action::Ccw => 1,
        Action::Flip => 2,
        Action::Down | Action::Drop | Action::Hold => 0,
    }
}

/// `None` where the keys for an empty board might not have done.
pub(super) fn par(before: &Game, lock: &Lock) -> Option<u32> {
    let (stack, level) = (before.occupancy(), before.level());
    let is_tucked = lock.cells().into_iter().any(|(x, y)| stack.has_cell_above(x, y));
    let is_crowded = (0..10).any(|x| stack.has_cell_above(x, CROWDED_ROW));
    if lock.is_spin() || is_tucked || is_crowded || level >= FAST_LEVEL {
        return None;
    }
    Some(Placement::of_lock(lock).usual_strokes().iter().map(|&stroke| presses(stroke)).sum())
}

/// Finds finesse faults as they happen, by the same rule as the log.
#[derive(Default)]
pub(crate) struct FaultWatch {
    /// Those of the falling piece.
    presses: u32,
}

impl FaultWatch {
    /// Says whether a piece has just locked with a fault. With no action, it was time that passed.
    pub fn follow(&mut self, before: &Game, action: Option<Action>, outcome: Outcome) -> bool {
        self.presses += action.map_or(0, |action| presses(Stroke::press(action)));
        match (outcome, action) {
            (Outcome::Locked(lock), _) => {
                let presses = std::mem::take(&mut self.presses);
                before.rules().properties().has_srs
                    && par(before, &lock).is_some_and(|par| presses > par)
            }
            (Outcome::Moved, Some(Action::Hold)) => {
                self.presses = 0;
                false
            }
            _ => false,
        }
    }
}

/// Returns a text such as `turn right, left held, right x2`. The drop goes without saying.
pub(crate) fn key_names(strokes: &[Stroke]) -> String {
    let mut names: Vec<(Action, bool)> = Vec::new();
    for stroke in strokes.iter().filter(|it| it.action != Action::Drop) {
        match names.iter_mut().rfind(|(action, _)| stroke.is_repeat && *action == stroke.action) {
            Some((_, is_held)) => *is_held = true,
            None => names.push((stroke.action, stroke.is_repeat)),
        }
    }
    let name = |run: &[(Action, bool)]| {
        let ((action, is_held), times) = (run[0], run.len());
        let times = if times > 1 { format!(" x{times}") } else { String::new() };
        let action = match action {
            Action::Cw => "turn right",
            Action::Ccw => "turn left",
            Action::Flip => "half turn",
            _ => action.word(),
        };
        format!("{action}{}{times}", if is_held { " held" } else { "" })
    };
    let runs: Vec<String> = names.chunk_by(|a, b| a == b).map(name).collect();
    if runs.is_empty() { "only the drop".to_owned() } else { runs.join(", ") }
}
