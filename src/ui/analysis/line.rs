//! One of a position's options, which is shown a move at a time.

use crate::engine::{Game, Lock};
use crate::search::Move;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct LineCursor {
    /// Both count from 0.
    pub option: usize,
    pub step: usize,
}

/// Returns the game just before a step of a line, so that a clearing piece is seen where it lands.
pub(super) fn game_before(mut game: Game, line: &[Move], step: usize) -> Game {
    for earlier in &line[..step] {
        earlier.make(&mut game);
    }
    game
}

/// Returns words such as `hold, T col 3, t-spin double`. The column is that of the leftmost cell, from 1.
fn move_in_words(lock: &Lock, holds: bool) -> String {
    let place = format!("{} col {}", lock.piece(), lock.cells()[0].0 + 1);
    let words = if holds { format!("hold, {place}") } else { place };
    clear_in_words(lock).map_or(words.clone(), |clear| format!("{words}, {clear}"))
}

pub(super) fn clear_in_words(lock: &Lock) -> Option<String> {
    match lock.rows() {
        0 => None,
        _ if lock.is_all_clear() => Some("all clear".to_owned()),
        _ => Some(lock.clear().in_words()),
    }
}

/// Describes a move that has not been made yet.
pub(super) fn option_in_words(game: &Game, step: Move) -> String {
    step.make(&mut game.clone()).map(|lock| move_in_words(&lock, step.holds)).unwrap_or_default()
}

/// Describes a move, and says how its piece faces if one of the others would read the same.
pub(super) fn option_among_others(game: &Game, step: Move, others: &[Move]) -> String {
    let words = option_in_words(game, step);
    match others.iter().any(|&other| other != step && option_in_words(game, other) == words) {
        true => {
            words + [", up", ", right", ", down", ", left"][usize::from(step.placement.facing())]
        }
        false => words,
    }
}
