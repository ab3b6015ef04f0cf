//! What modern remembers that cannot be seen, and the events at which it could slip.

use super::Model;
use super::kicks::{Kick, Turn};
use super::scoring::Kind;
use crate::faults::Fault;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Memory {
    pub timer: i64,
    pub resets: i64,
    /// In 1/65536 row.
    pub fraction: i64,
    pub upward_kicks: i64,
    pub depth: i32,
    /// If the last movement was a turn, its kick test, counted from 1.
    pub last_turn: Option<usize>,
    /// The piece's latest turn and its kick, which count only while `last_turn` is set.
    pub last_kick: Option<(Turn, Kick)>,
    /// The clearing locks in a row so far.
    pub combo: i64,
    /// Whether the last clear was hard.
    pub back_to_back: bool,
    pub may_hold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Timer,
    Resets,
    Fraction,
    UpwardKicks,
    Depth,
    LastTurn,
    Combo,
    BackToBack,
    MayHold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// It stays as it was before the event.
    Kept,
    /// It becomes zero, or false; the depth becomes the present row.
    Lost,
    /// It goes up by one, or becomes true.
    Raised,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Left,
    Right,
    Cw,
    Ccw,
    Flip,
    KickUp,
    FlipUp,
    KickSideways,
    KickDown,
    TurnToANewDepth,
    DownToANewDepth,
    DownToAnOldDepth,
    FallToANewDepth,
    FallToAnOldDepth,
    TickInTheAir,
    TickAtRest,
    BlockedShift,
    BlockedTurn,
    BlockedFlip,
    TurnOfAnO,
    BlockedDown,
    RefusedHold,
    FirstHold,
    SwappingHold,
    LockByDrop,
    LockByTimer,
    Lock(Kind),
    AllClear,
    NewLevel,
}

impl Model {
    /// Called once an event has had its proper effect.
    pub(super) fn note(&mut self, event: Event, before: Memory) {
        let Some(Fault::Slip(slip, part, at)) = self.fault else { return };
        if at != event {
            return;
        }
        let now = self.memory;
        let wrong = match slip {
            Slip::Kept => before,
            Slip::Lost => Memory { depth: self.lowest_row(), ..Memory::default() },
            Slip::Raised => Memory {
                resets: now.resets + 1,
                upward_kicks: now.upward_kicks + 1,
                last_turn: Some(1),
                combo: now.combo + 1,
                back_to_back: true,
                may_hold: true,
                ..now
            },
        };
        match part {
            Part::Timer => self.memory.timer = wrong.timer,
            Part::Resets => self.memory.resets = wrong.resets,
            Part::Fraction => self.memory.fraction = wrong.fraction,
            Part::UpwardKicks => self.memory.upward_kicks = wrong.upward_kicks,
            Part::Depth => self.memory.depth = wrong.depth,
            Part::LastTurn => self.memory.last_turn = wrong.last_turn,
            Part::Combo => self.memory.combo = wrong.combo,
            Part::BackToBack => self.memory.back_to_back = wrong.back_to_back,
            Part::MayHold => self.memory.may_hold = wrong.may_hold,
        }
    }
}
