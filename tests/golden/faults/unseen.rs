//! The faults that no game could show, each with its reason.

use super::{Bug, Fault, LeagueBug, LeagueNumber, kicks};
use crate::reference::memory::{Event, Part, Slip};
use crate::reference::scoring::{Kind, Spin};

pub fn why_no_game_shows(fault: Fault) -> Option<&'static str> {
    if let Some(turn) = fault.turn() {
        let reason = "wherever it would matter, an earlier test fits in the same cells";
        return (!kicks::can_change_a_turn(fault, turn)).then_some(reason);
    }
    Some(match fault {
        Fault::Bug(Bug::ClassicNoPushFromTheTop) => {
            "only an I reaches two rows up, and it cannot get that facing with its pivot in row 1"
        }
        Fault::Bug(Bug::ResetNeedsRestBefore) => {
            "a piece is in the air with its timer running only when it has no resets left"
        }
        Fault::Bug(Bug::FifthTestIsLikeTheOthers(0)) => {
            "the T has just left one corner behind it, so with three blocked the spin is full anyway"
        }
        Fault::Slip(Slip::Lost, Part::LastTurn, Event::TickInTheAir) => {
            "a piece in the air must move again before it can lock"
        }
        Fault::Slip(Slip::Lost, Part::Combo, Event::AllClear) => {
            "one piece cannot clear a row of an empty board, so the combo ends anyway"
        }
        Fault::Bug(Bug::AnyBackToBackAllClearIs3200) => {
            "a T can be kicked into a spin only by cells that its own rows would not clear"
        }
        Fault::Bug(Bug::FillComesBeforeTheScore) => {
            "a lock digs one row at most, so while more are to come it cannot empty the board"
        }
        Fault::LeagueBug(
            LeagueBug::ChainIsWrongAfter(kind) | LeagueBug::ChainStandsStillAfter(kind),
        )
        | Fault::LeagueOff(LeagueNumber::Points(kind) | LeagueNumber::Attack(kind), _) => {
            why_no_league_lock_is(kind)?
        }
        _ => return None,
    })
}

fn why_no_league_lock_is(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind(Spin::Mini, 3) => {
            Some("a T that clears three rows has four blocked corners, so its spin is full")
        }
        Kind(Spin::OtherPiece, 4) => {
            Some("no kick takes an I into a well of four full rows, so it fell in and can move up")
        }
        _ => None,
    }
}
