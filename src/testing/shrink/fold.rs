//! Turning a game's past into a starting board.

use super::draft::{Draft, Stretch, Verb};
use crate::engine::{Action, Carried, Game, Mode, Piece, Setup};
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
    if properties.has_chain {
        for figure in Carried::ALL {
            setup = setup.with_carried(figure, carried_by(game, figure).min(figure.most())).ok()?;
        }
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

/// Returns the value with which a game must start, to go on as `game` does.
fn carried_by(game: &Game, figure: Carried) -> u32 {
    match figure {
        Carried::Chain => game.chain(),
        Carried::Combo => game.streaks().clears_in_a_row,
        Carried::Elapsed => game.elapsed(),
        Carried::Opening if game.is_versus() => game.opening_left(),
        Carried::Opening => figure.usual(),
    }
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
