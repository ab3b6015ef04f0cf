//! The boards in play: one, or the two of a match.

use crate::engine::{Game, Outcome, Seat};
use crate::replay::{Recorder, Stroke, was_dropped};
use crate::versus::{Link, Lockstep};

pub(super) enum Boards {
    One(Box<Recorder>),
    Two(Box<Lockstep>),
}

impl Boards {
    pub fn recorder(&self) -> &Recorder {
        match self {
            Self::One(recorder) => recorder,
            Self::Two(lockstep) => lockstep.recorder(),
        }
    }

    pub fn game(&self, seat: Seat) -> &Game {
        match self {
            Self::One(recorder) => recorder.game(),
            Self::Two(lockstep) => lockstep.game(seat),
        }
    }

    /// Says whether the seat's last piece was hard dropped.
    pub fn was_dropped(&self, seat: Seat) -> bool {
        was_dropped(self.game(seat), self.recorder().record().events())
            || matches!(self, Self::Two(lockstep) if lockstep.has_unrecorded_drop(seat))
    }

    pub fn play(&mut self, seat: Seat, stroke: Stroke) -> Outcome {
        match self {
            Self::One(recorder) => recorder.play(stroke),
            Self::Two(lockstep) => lockstep.play(seat, stroke),
        }
    }

    /// If the other seat is on another machine, the link tells that machine about the tick.
    pub fn run_a_tick(&mut self, seat: Seat, link: Option<&mut Link>) -> Outcome {
        match (self, link) {
            (Self::One(recorder), _) => {
                let next = recorder.game().tick().saturating_add(1);
                recorder.run_to_lock(next).unwrap_or(Outcome::Nothing)
            }
            (Self::Two(lockstep), Some(link)) => link.run_a_tick(lockstep),
            (Self::Two(lockstep), None) => lockstep.run_a_tick(seat),
        }
    }

    pub fn set_knows_repeats(&mut self, knows_repeats: bool) {
        match self {
            Self::One(recorder) => recorder.set_knows_repeats(knows_repeats),
            Self::Two(lockstep) => lockstep.set_knows_repeats(knows_repeats),
        }
    }
}
