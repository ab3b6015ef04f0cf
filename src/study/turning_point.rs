//! Where a match was decided.

use std::fmt;

use crate::engine::{Game, Seat};
use crate::replay::Replay;
use crate::search::Stack;

/// The lock after which the loser was always in more danger than the winner. Danger is the height
/// of the stack and the pending lines together. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TurningPoint {
    pub tick: u32,
    /// The piece that the side in view had just locked, or was playing.
    pub piece: u32,
    loser: String,
}

impl TurningPoint {
    /// `None` unless it is a match that one side has won, and that the loser ended in more danger.
    pub(super) fn of(replay: &Replay) -> Option<Self> {
        let winner: Seat = replay.last().winner()?.seat()?;
        let danger = |game: &Game| u64::from(Stack::of(game).height()) + game.pending();
        let (mut player, mut since) = (replay.player(), None);
        while let Some(step) = player.next_step() {
            let is_behind = danger(player.game_of(winner.other())) > danger(player.game_of(winner));
            let piece = player.game().pieces() + u32::from(step.outcome.lock().is_none());
            since = since.or(Some((player.now().tick, piece))).filter(|_| is_behind);
        }
        let (tick, piece) = since?;
        Some(Self { tick, piece, loser: replay.header().players.label(winner.other()) })
    }
}

impl fmt::Display for TurningPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { piece, loser, .. } = self;
        write!(f, "It turned at piece {piece}: from there on, {loser} always stood higher.")
    }
}
