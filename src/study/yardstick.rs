//! What a game's moves are judged by, which is what its mode is played for.

use serde::{Deserialize, Serialize};

use crate::engine::{Game, Mode};
use crate::search::bot::{Aim, Bot, POINTS_A_LINE, Temperament, coach_network};
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Yardstick {
    pub(super) aim: Aim,
    /// Where the game is played for points, the level that multiplies them.
    points_at_level: Option<u32>,
}

impl Yardstick {
    pub fn of(game: &Game) -> Self {
        let mode = game.mode().unwrap_or(Mode::Practice);
        let is_for_points = matches!(mode, Mode::Ultra | Mode::Marathon | Mode::Endless);
        Self { aim: Aim::of(mode), points_at_level: is_for_points.then_some(game.level()) }
    }

    pub(super) fn is_for_points(self) -> bool {
        self.points_at_level.is_some()
    }

    /// Whether its costs are lines of attack, as in versus and practice.
    pub(super) fn counts_lines(self) -> bool {
        matches!(self.aim, Aim::Attack | Aim::Versus) && !self.is_for_points()
    }

    pub(super) fn temperament(self) -> Temperament {
        if self.counts_lines() { Temperament::COACH } else { Temperament::BOT }
    }

    pub(super) fn bot(self, effort: u32) -> Bot<'static> {
        Bot::with_network(self.aim, (self.aim == Aim::Versus).then(coach_network), effort)
    }

    /// Returns the least cost that makes a mistake. docs/contributing/performance.md says how these were set.
    pub(super) fn mistake(self) -> f32 {
        match self.aim {
            Aim::Attack if self.is_for_points() => 800.0 / POINTS_A_LINE,
            Aim::Attack => 2.0,
            Aim::Versus => 2.4,
            Aim::Dig => 2.2,
            Aim::Sprint => 5.5,
        }
    }

    /// Returns a cost of the search in the unit that players are told: lines, points, pieces or keys.
    pub fn in_own_unit(self, cost: f32) -> f32 {
        self.points_at_level.map_or(cost, |level| cost * POINTS_A_LINE * level as f32)
    }

    /// Returns the plural name of that unit.
    pub fn unit(self) -> &'static str {
        match self.aim {
            _ if self.is_for_points() => "points",
            Aim::Attack | Aim::Versus => "lines",
            Aim::Dig => "pieces",
            Aim::Sprint => "keys",
        }
    }

    /// Returns words such as `about 3 lines`.
    pub fn in_words(self, cost: f32) -> String {
        if self.is_for_points() {
            let hundreds = (self.in_own_unit(cost) / 100.0).round() as u32;
            return format!("about {} points", 100 * hundreds.max(1));
        }
        let amount = counted((cost.round() as u32).max(1), self.unit().trim_end_matches('s'));
        format!("{} {amount}", if cost < 0.5 { "under" } else { "about" })
    }
}
