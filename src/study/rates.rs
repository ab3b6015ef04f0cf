//! The figures by which league players compare themselves, counted as TETR.IO counts them.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::engine::TICKS_PER_SECOND;

/// The totals of one game or of many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub ticks: u64,
    pub pieces: u64,
    pub attack: u64,
    pub garbage_cleared: u64,
}

/// A rank of TETR.IO's league, with its players' averages in November 2026. The figures are TETR.IO's,
/// as quoted in johnzhao08/Tetr-Trainer.
pub(crate) struct Rank {
    pub name: &'static str,
    pub pps: f64,
    pub app: f64,
    pub garbage_a_piece: f64,
}

const fn rank(name: &'static str, pps: f64, app: f64, garbage_a_piece: f64) -> Rank {
    Rank { name, pps, app, garbage_a_piece }
}

pub(crate) const RANKS: [Rank; 9] = [
    rank("D", 0.71, 0.16, 0.04),
    rank("C", 0.89, 0.24, 0.06),
    rank("B", 1.07, 0.30, 0.09),
    rank("A", 1.27, 0.38, 0.11),
    rank("S", 1.60, 0.49, 0.13),
    rank("SS", 1.98, 0.61, 0.15),
    rank("U", 2.36, 0.70, 0.16),
    rank("X", 2.92, 0.79, 0.16),
    rank("X+", 3.50, 0.87, 0.17),
];

impl Rank {
    pub fn apm(&self) -> f64 {
        60.0 * self.pps * self.app
    }

    pub fn vs(&self) -> f64 {
        100.0 * self.pps * (self.app + self.garbage_a_piece)
    }

    /// Returns the rank whose attack a minute is nearest, since that follows rating closely.
    pub fn nearest(apm: f64) -> &'static Self {
        let distance = |rank: &Self| (rank.apm() - apm).abs();
        RANKS
            .iter()
            .fold(&RANKS[0], |best, rank| if distance(rank) < distance(best) { rank } else { best })
    }
}

/// Each rate is `None` where there is no time or no piece to divide by.
impl Totals {
    fn a_second(&self, amount: u64) -> Option<f64> {
        (self.ticks > 0).then(|| amount as f64 * f64::from(TICKS_PER_SECOND) / self.ticks as f64)
    }

    /// Returns the pieces a second.
    pub fn pps(&self) -> Option<f64> {
        self.a_second(self.pieces)
    }

    /// Returns the attack a minute.
    pub fn apm(&self) -> Option<f64> {
        self.a_second(60 * self.attack)
    }

    /// Returns the versus score: the attack and the garbage rows cleared in 100 seconds.
    pub fn vs(&self) -> Option<f64> {
        self.a_second(100 * (self.attack + self.garbage_cleared))
    }

    /// Returns the attack a piece.
    pub fn app(&self) -> Option<f64> {
        (self.pieces > 0).then(|| self.attack as f64 / self.pieces as f64)
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.ticks += other.ticks;
        self.pieces += other.pieces;
        self.attack += other.attack;
        self.garbage_cleared += other.garbage_cleared;
    }
}
