//! Playing a move's keys at a human pace, without letting gravity spoil it.

use super::keys::Move;
use crate::engine::{Action, Game};
use crate::replay::{Input, Recorder, Stroke};

/// The keys for a move, timed so that the piece takes this many ticks if it can last so long.
/// `None` if the game does not allow the move.
pub(crate) fn timed(step: Move, game: &Game, ticks: u32) -> Option<Vec<Input>> {
    let strokes = step.strokes(game)?;
    let (steering, now) = (&strokes[..strokes.len() - 1], game.tick());
    let presses = steering.iter().filter(|stroke| !stroke.is_repeat).count() as u32;
    let leisurely = (ticks / (presses + 2)).min(ticks / 4);
    // It tries a look at the board and then one key at a time, and hurries if gravity spoils that.
    for (thinking, gap) in [(ticks / 4, leisurely), (0, leisurely / 2), (0, 0)] {
        let mut tick = now.saturating_add(thinking);
        let stamped = |(n, &stroke): (usize, &Stroke)| {
            tick = tick.saturating_add(if n == 0 || stroke.is_repeat { 0 } else { gap });
            Input { tick, stroke }
        };
        let mut inputs: Vec<Input> = steering.iter().enumerate().map(stamped).collect();
        if let Some(tick) = tick_to_drop(step, game, &inputs, now.saturating_add(ticks)) {
            inputs.push(Input { tick, stroke: Stroke::press(Action::Drop) });
            return Some(inputs);
        }
    }
    None
}

/// As late as is wanted, but before the piece locks by itself. `None` if the keys miss the place.
fn tick_to_drop(step: Move, start: &Game, inputs: &[Input], wanted: u32) -> Option<u32> {
    let mut game = start.clone();
    for input in inputs {
        game.wait(input.tick - game.tick());
        game.apply(input.action());
    }
    let tick =
        game.clone().run_to_lock(wanted).map_or(wanted, |lock| lock.tick() - 1).max(game.tick());
    game.wait(tick - game.tick());
    let is_right = match game.act(Action::Drop).lock() {
        Some(lock) => {
            (lock.number(), lock.cells(), lock.spin())
                == (start.pieces() + 1, step.placement.cells(), step.placement.spin())
        }
        // Time ran out, or a hold topped out.
        None => game.pieces() == start.pieces(),
    };
    if is_right { Some(tick) } else { None }
}

pub(crate) fn record(inputs: &[Input], recorder: &mut Recorder) {
    for input in inputs {
        recorder.wait(input.tick - recorder.game().tick());
        recorder.play(input.stroke);
    }
}
