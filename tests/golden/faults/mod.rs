//! The catalogue: plausible ways to get the rules slightly wrong.

mod bugs;
mod kicks;
mod numbers;
pub mod slips;
mod unseen;

pub use bugs::Bug;
pub use numbers::Number;
pub use unseen::why_no_game_shows;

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
}

pub fn catalogue() -> Vec<Fault> {
    let bugs = bugs::all().into_iter().map(Fault::Bug);
    bugs.chain(numbers::all()).chain(slips::all()).chain(kicks::all()).collect()
}

impl Fault {
    pub fn turn(self) -> Option<Turn> {
        match self {
            Self::KickOrder(turn, ..) | Self::KickMissing(turn, _) => Some(turn),
            _ => None,
        }
    }
}
