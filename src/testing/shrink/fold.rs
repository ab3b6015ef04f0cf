//! Turning a game's past into a starting board.

use super::draft::{Draft, Stretch, Verb};
use crate::engine::{Action, Mode, Piece, Setup};
use crate::replay::{Moment, Player, Replay};

/// The game from where `player` is, just after a lock, to `end`. Its score starts again, so it may
/// not show the same thing. A match has no such form, since its two boards start alike.
pub(super) fn fold(replay: &Replay, player: &Player, end: Moment) -> Option<Draft> {
    if replay.is_a_match() {
        return None;
    }
    let (lock, game) = (player.now(), player.game());
    let properties = game.rules().properties();
    let pieces = pieces_to_deal(player.clone(), end)?;
    let mut setup = Setup::new(game.rules()).with_seed(replay.setup().seed()).with_pieces(&pieces);
    if let Some(mode) = game.mode() {
        // Dig takes no board, so its garbage becomes a plain stack.
        let mode = if mode == Mode::Dig { Mode::Endless } else { mode };
        setup = setup.with_mode(mode).ok()?.with_level(game.level()).ok()?;
    }
    if let Some(lines) = replay.setup().kind().unusual_lines() {
        setup = setup.with_lines(lines).ok()?;
    }
    let setup = setup.with_rows(game.stack()).ok()?;
    let rest = &replay.events()[lock.events as usize..end.events as usize];
    let draft = Draft::from_events(setup, rest, lock.tick, end.tick);
    let phase = properties.fall_period.map_or(0, |period| lock.tick % period);
    let lead = Stretch::wait(phase);
    let pending =
        game.pending_attacks().map(|it| Stretch { verb: Verb::Incoming, count: it.lines });
    Some(draft.with_steps(pending.chain([lead]).chain(draft.steps.iter().copied())))
}

/// The held piece is dealt where the first `hold` would fetch it, which any release can read.
fn pieces_to_deal(mut player: Player, end: Moment) -> Option<Vec<Piece>> {
    let mut pieces = vec![player.game().piece()?];
    let (held, mut has_held) = (player.game().hold(), false);
    let mut next = player.game().next()[0];
    while let Some(step) = player.next_step()
        && player.now() <= end
    {
        let is_hold = step.input.is_some_and(|input| input.action() == Action::Hold);
        if step.outcome.lock().is_some() {
            pieces.push(next);
        } else if is_hold && step.outcome.changed() && !has_held {
            has_held = true;
            pieces.push(held.unwrap_or(next));
        } else {
            continue;
        }
        next = player.game().next()[0];
    }
    Some(pieces)
}
