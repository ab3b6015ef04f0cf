//! The catalogue: plausible ways to get the rules slightly wrong.

mod bugs;
mod kicks;
mod league;
mod numbers;
pub mod slips;
mod unseen;

pub use bugs::Bug;
pub use league::{LeagueBug, LeagueNumber};
pub use numbers::Number;
pub use unseen::why_no_game_shows;

use crate::reference::Rules;
use crate::reference::kicks::Turn;
use crate::reference::memory::{Event, Part, Slip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Bug(Bug),
    /// A number is off by this much.
    Off(Number, i64),
    Slip(Slip, Part, Event),
    /// Two tests, counted from 1, change places.
    KickOrder(Turn, usize, usize),
    KickMissing(Turn, usize),
    LeagueBug(LeagueBug),
    /// A number of the league rules is off by this much.
    LeagueOff(LeagueNumber, i64),
}

pub fn catalogue() -> Vec<Fault> {
    let bugs = Bug::all().into_iter().map(Fault::Bug);
    [bugs.collect(), numbers::all(), slips::all(), kicks::all(), league::all()].concat()
}

impl Fault {
    pub fn is_in_league(self) -> bool {
        matches!(self, Self::LeagueBug(_) | Self::LeagueOff(..))
            || self.turn().is_some_and(|turn| turn.rules == Rules::League)
    }

    pub fn turn(self) -> Option<Turn> {
        match self {
            Self::KickOrder(turn, ..) | Self::KickMissing(turn, _) => Some(turn),
            _ => None,
        }
    }
}
