//! A game's figures.

use super::log::log;
use crate::engine::{Clear, Game, Lock, TICKS_PER_SECOND};
use crate::replay::Replay;
use crate::word::Word;

pub(crate) const SPLIT_LINES: u32 = 10;
/// An opener that ends in an all clear takes up to three bags.
pub(super) const OPENER_PIECES: usize = 21;

pub(crate) struct Figures {
    pub game: Game,
    /// Of every key, the drops and holds too. These two are `None` where repeats are unknown.
    pub keys: Option<u32>,
    /// `None` in classic too.
    pub finesse_faults: Option<u32>,
    pub pieces_with_faults: u32,
    /// The kinds that came, in the order of [`Clear`], with how often.
    pub clears: Vec<(Clear, u32)>,
    pub all_clears: u32,
    /// Those that went as singles or doubles, and not on the way to an all clear.
    pub(super) small_lines: u32,
    /// The tick at which the 10th line went, the 20th, and so on.
    pub splits: Vec<u32>,
    /// The ticks that each piece took.
    pub times: Vec<u32>,
}

impl Figures {
    pub fn of(replay: &Replay) -> Self {
        let knows_keys = replay.header().knows_repeats;
        let has_finesse = knows_keys && replay.has_srs();
        let (mut keys, mut faults, mut pieces_with_faults, mut all_clears) = (0, 0, 0, 0);
        let mut clears: Vec<(Clear, u32)> =
            Clear::WORDS.iter().map(|&(clear, _)| (clear, 0)).collect();
        let (mut splits, mut times, mut lines, mut then) = (Vec::new(), Vec::new(), 0, 0);
        let mut small: Vec<Lock> = Vec::new();
        for entry in log(replay) {
            let lock = entry.lock;
            keys += entry.inputs.iter().filter(|input| !input.is_repeat()).count() as u32;
            faults += entry.finesse_faults();
            pieces_with_faults += u32::from(entry.finesse_faults() > 0);
            all_clears += u32::from(lock.is_all_clear());
            clears[lock.clear() as usize].1 += 1;
            if lock.is_all_clear() {
                small.truncate(
                    small.partition_point(|it| lock.number() - it.number() >= OPENER_PIECES as u32),
                );
            } else if matches!(lock.clear(), Clear::Single | Clear::Double) {
                small.push(lock);
            }
            lines += lock.rows();
            splits.resize((lines / SPLIT_LINES) as usize, lock.tick());
            times.push(lock.tick() - std::mem::replace(&mut then, lock.tick()));
        }
        clears.retain(|&(clear, count)| clear != Clear::None && count > 0);
        Self {
            game: replay.last(),
            keys: Some(keys).filter(|_| knows_keys),
            finesse_faults: Some(faults).filter(|_| has_finesse),
            pieces_with_faults,
            clears,
            all_clears,
            small_lines: small.iter().map(Lock::rows).sum(),
            splits,
            times,
        }
    }

    pub fn a_piece(&self, total: u32) -> f64 {
        f64::from(total) / f64::from(self.game.pieces().max(1))
    }

    /// `None` for a game that took no time.
    pub fn pieces_a_second(&self) -> Option<f64> {
        per_second(self.game.pieces() as usize, self.game.tick())
    }

    /// The median ticks for a piece.
    pub fn usual_time(&self) -> u32 {
        let mut times = self.times.clone();
        times.sort_unstable();
        times.get(times.len() / 2).copied().unwrap_or(0)
    }

    /// Pieces a second in at most this many stretches, each of as many pieces as the others or one more.
    pub fn pace(&self, stretches: usize) -> Vec<f64> {
        let (pieces, stretches) = (self.times.len(), stretches.min(self.times.len()));
        let stretch = |n: usize| &self.times[n * pieces / stretches..(n + 1) * pieces / stretches];
        let pace =
            (0..stretches).map(stretch).map(|times| per_second(times.len(), times.iter().sum()));
        pace.collect::<Option<_>>().unwrap_or_default()
    }

    /// Each kind of clear as players write it, with how often it came.
    pub fn named_clears(&self) -> Vec<(String, u32)> {
        let mut named: Vec<_> =
            self.clears.iter().map(|&(clear, count)| (clear.in_words(), count)).collect();
        if self.all_clears > 0 {
            named.push(("all clear".to_owned(), self.all_clears));
        }
        named
    }

    /// The headline figures that apply to the game, each with its name.
    pub fn headlines(&self) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        if let Some(pace) = self.pieces_a_second() {
            lines.push(("Pieces a second", pace_in_words(pace)));
        }
        if let Some(keys) = self.keys {
            lines.push(("Keys a piece", format!("{:.2}", self.a_piece(keys))));
        }
        if let Some(faults) = self.finesse_faults {
            let clean = 100.0 * (1.0 - self.a_piece(self.pieces_with_faults));
            lines.push(("Finesse faults", format!("{faults}, {:.0}% clean", clean.floor())));
        }
        if self.game.rules().properties().has_attack {
            let attack = self.game.attack();
            lines.push(("Attack", format!("{attack}, {:.2} a piece", self.a_piece(attack))));
        }
        lines
    }
}

/// Rounded down, as the figure in play is.
pub(crate) fn pace_in_words(pace: f64) -> String {
    format!("{:.2}", (pace * 100.0).floor() / 100.0)
}

fn per_second(pieces: usize, ticks: u32) -> Option<f64> {
    Some(pieces as f64 * f64::from(TICKS_PER_SECOND) / f64::from(ticks)).filter(|_| ticks > 0)
}
