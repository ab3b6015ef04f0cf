//! Turning a game's past into a starting board.

use super::draft::{Draft, Step};
use crate::engine::{Action, FALL_PERIOD, Game, Piece, Rules, Setup};
use crate::replay::model::{Input, Moment};
use crate::replay::{Player, Replay};

/// The game from where `player` is, just after a lock, to `end`. Its score starts again, so it may
/// not show the same thing.
pub(super) fn fold(replay: &Replay, player: &Player, end: Moment) -> Option<Draft> {
    let (lock, game) = (player.now(), player.game().clone());
    let rest = &replay.inputs[lock.inputs as usize..end.inputs as usize];
    let setup = Setup {
        level: game.level(),
        board: game.stack().to_vec(),
        pieces: pieces_to_deal(game, rest, end.tick)?.into(),
        ..replay.setup.clone()
    };
    // Classic's gravity keeps time with the start of the game.
    let phase = if setup.rules == Rules::Classic { lock.tick % FALL_PERIOD } else { 0 };
    let draft = Draft::from_inputs(setup, rest, lock.tick, end.tick);
    let lead = Step { action: None, count: phase };
    Some(draft.with_steps(std::iter::once(lead).chain(draft.steps.iter().copied())))
}

/// A setup cannot name a held piece, so that one is dealt where the first `hold` would fetch it.
fn pieces_to_deal(mut game: Game, rest: &[Input], end: u32) -> Option<Vec<Piece>> {
    let mut pieces = vec![game.piece()?];
    let mut has_held = false;
    let steps = rest.iter().map(|input| (input.tick, Some(input.action))).chain([(end, None)]);
    for (tick, action) in steps {
        let mut next = game.next()[0];
        while game.run_to_lock(tick) {
            pieces.push(std::mem::replace(&mut next, game.next()[0]));
        }
        let held = game.hold();
        match action.filter(|&action| game.apply(action)) {
            Some(Action::Drop) => pieces.push(next),
            Some(Action::Hold) if !has_held => {
                has_held = true;
                pieces.push(held.unwrap_or(next));
            }
            _ => {}
        }
    }
    Some(pieces)
}
