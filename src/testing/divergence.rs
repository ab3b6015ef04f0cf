//! The first digest that the engine does not reproduce.

use super::boards::{Marks, side_by_side};
use crate::engine::Game;
use crate::replay::{Check, Moment, Replay};
use crate::study::log;
use crate::word::Word;

#[derive(Clone, Debug)]
pub(crate) struct Divergence {
    pub line: Option<u32>,
    pub tick: u32,
    pub last_good_tick: u32,
    /// At the last check that held, and as this engine has it at the one that does not.
    pub before: Game,
    pub after: Game,
    /// The log's line for the piece in doubt, if it locked by then.
    pub log: Option<String>,
}

impl Divergence {
    pub(super) fn new(replay: &Replay, last_good: Moment, check: &Check) -> Self {
        let replay = &replay.without_checks().seen_from(check.seat);
        let (before, after) = (replay.game_at(last_good), replay.game_at(check.at));
        let entry = log(replay).take(after.pieces() as usize).nth(before.pieces() as usize);
        let log = entry.map(|entry| entry.to_string().trim_start().to_owned());
        Self {
            line: check.line,
            tick: check.at.tick,
            last_good_tick: last_good.tick,
            before,
            after,
            log,
        }
    }

    /// The first piece in doubt, from 1.
    pub fn piece(&self) -> u32 {
        self.before.pieces().saturating_add(1)
    }

    /// A range of pieces, where locks since the last good check had none of their own.
    pub fn place(&self) -> String {
        let (piece, latest, tick) = (self.piece(), self.after.pieces(), self.tick);
        let range = if latest > piece { format!(" to {latest}") } else { String::new() };
        format!("piece {piece}{range}, tick {tick}")
    }

    /// A digest does not say what was recorded, so no cell can be marked as wrong.
    pub fn details(&self) -> String {
        let mut text = self.log.as_ref().map_or(String::new(), |line| format!("  {line}\n"));
        for (label, game) in [("before:", &self.before), ("after:", &self.after)] {
            let [piece, hold] = [game.piece(), game.hold()].map(|it| it.map_or("none", Word::word));
            let (score, next) = (game.score(), game.next().map(Word::word).concat());
            text +=
                &format!("  {label:7} score {score}, piece {piece}, hold {hold}, next {next}\n");
        }
        let boards = [self.before.stack(), self.after.stack()];
        text + &side_by_side(["before", "after"], boards, Marks::None)
    }
}
