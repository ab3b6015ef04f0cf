//! What the bot knows of a match, and what its attacks and its height are worth there.

use super::temperament::Temperament;
use crate::engine::{Game, MOST_RISING, cancel_or_send};
use crate::search::stack::Stack;

/// More pending lines than this are no worse, since they already fill the board.
const MOST_PENDING: u64 = 40;
/// A line that cancels is worth this much, besides the garbage that it keeps away.
const CANCELLED_LINE: f32 = 0.5;
/// Each piece costs more for every row above this, counting the lines that are pending.
const SAFE_HEIGHT: u32 = 7;
const RISK: f32 = 0.02;
/// An attack is worth more the further it takes the opponent above this height.
const OPPONENT_SAFE_HEIGHT: u32 = 8;

/// All of its numbers are 0 outside versus.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fight {
    pub pending: u8,
    /// Of those, the lines that may rise at the next lock. After that, all of them may.
    due: u8,
    /// The rows that have risen in this line of play. Nobody knows their holes yet, so they are
    /// only counted, and are no part of the stack.
    pub risen: u8,
    /// The opponent's stack and pending lines together.
    opponent_height: u8,
    /// How many more locks may cancel double, and the lines sent so far, which decide whether they do.
    opening: u8,
    sent: u8,
}

impl Fight {
    pub fn of(game: &Game, opponent: Option<&Game>, lock_tick: u32) -> Self {
        let due = game.pending_attacks().take_while(|attack| attack.due() <= lock_tick);
        let due: u64 = due.take(MOST_PENDING as usize).map(|it| u64::from(it.lines)).sum();
        let height = |game: &Game| u64::from(Stack::of(game).height()) + game.pending();
        let rows = |rows: u64| rows.min(MOST_PENDING) as u8;
        Self {
            pending: rows(game.pending()),
            due: rows(due),
            risen: 0,
            opponent_height: rows(opponent.map_or(0, height)),
            opening: rows(game.opening_left().into()),
            sent: rows(game.sent().into()),
        }
    }

    /// Takes in a lock that left the stack this high, and returns what it earns.
    #[inline(always)]
    pub fn add_lock(
        &mut self,
        has_cleared: bool,
        attack: u32,
        stack_height: u32,
        temperament: &Temperament,
    ) -> f32 {
        let cancels_double = self.opening > 0 && self.pending >= self.sent;
        let (cancelled, sent) = cancel_or_send(attack, self.pending.into(), cancels_double);
        // Lines beyond a full board win nothing more.
        let (cancelled, sent) = (cancelled as u8, sent.min(MOST_PENDING as u32) as u8);
        (self.opening, self.sent) =
            (self.opening.saturating_sub(1), self.sent.saturating_add(sent));
        let rising = if has_cleared { 0 } else { self.due.min(MOST_RISING as u8) };
        self.pending -= cancelled + rising;
        (self.due, self.risen) = (self.pending, self.risen + rising);

        let excess = |height: u32, safe: u32| height.saturating_sub(safe).pow(2) as f32;
        let strain = |height: u8| excess(u32::from(height).min(24), OPPONENT_SAFE_HEIGHT);
        let pressure = strain(self.opponent_height + sent) - strain(self.opponent_height);
        // The opponent digs meanwhile, which is what makes an early attack the better one.
        self.opponent_height =
            (self.opponent_height + sent).saturating_sub(1).min(MOST_PENDING as u8);

        let danger = excess(stack_height + u32::from(self.risen + self.pending), SAFE_HEIGHT);
        f32::from(sent) + CANCELLED_LINE * f32::from(cancelled) + temperament.pressure * pressure
            - (RISK * danger).min(temperament.most_danger)
    }
}
