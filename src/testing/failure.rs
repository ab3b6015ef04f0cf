//! Why a game did not verify.

use std::fmt;

use super::boards::{Marks, side_by_side};
use super::divergence::Divergence;
use crate::engine::Seat;
use crate::error::Error;
use crate::replay::Claim;

/// Why a game did not verify. It displays each fault, with boards where they help, and its methods
/// tell of the first.
#[derive(Clone)]
pub struct Failure(pub(super) Vec<Fault>);

/// What sort of fault a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FailureKind {
    /// An `expect`, or a recording's result, does not hold.
    Expect,
    /// A check of the state does not hold.
    Diverged,
    /// The recording has no end.
    CutOff,
    /// The file has no `expect` and no check.
    NothingToCheck,
    /// It is marked as a `known-failure`, but passes.
    NoLongerFails,
}

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    Expect {
        line: Option<u32>,
        tick: u32,
        /// In a match, whose game it is about.
        seat: Option<Seat>,
        wanted: Claim,
        found: Claim,
    },
    Diverged(Box<Divergence>),
    CutOff {
        byte: usize,
        tick: u32,
    },
    /// A `column` that cannot be reached.
    Blocked(Error),
    NothingToCheck,
    NoLongerFails,
}

impl Failure {
    /// What sort of fault it is.
    pub fn kind(&self) -> FailureKind {
        match self.0[0] {
            Fault::Expect { .. } | Fault::Blocked(_) => FailureKind::Expect,
            Fault::Diverged(_) => FailureKind::Diverged,
            Fault::CutOff { .. } => FailureKind::CutOff,
            Fault::NothingToCheck => FailureKind::NothingToCheck,
            Fault::NoLongerFails => FailureKind::NoLongerFails,
        }
    }

    /// Its line in a script, from 1.
    pub fn line(&self) -> Option<u32> {
        self.0[0].line()
    }

    /// The tick at which it shows.
    pub fn tick(&self) -> Option<u32> {
        self.0[0].tick()
    }
}

impl Fault {
    pub fn line(&self) -> Option<u32> {
        match self {
            Self::Expect { line, .. } => *line,
            Self::Diverged(divergence) => divergence.line,
            Self::Blocked(error) => error.line(),
            Self::CutOff { .. } | Self::NothingToCheck | Self::NoLongerFails => None,
        }
    }

    pub fn tick(&self) -> Option<u32> {
        match self {
            Self::Expect { tick, .. } | Self::CutOff { tick, .. } => Some(*tick),
            Self::Diverged(divergence) => Some(divergence.tick),
            Self::Blocked(error) => error.tick(),
            Self::NothingToCheck | Self::NoLongerFails => None,
        }
    }

    /// `None` unless it is in one side of a match.
    pub fn seat(&self) -> Option<Seat> {
        match self {
            Self::Expect { seat, .. } => *seat,
            Self::Diverged(divergence) => divergence.after.seat(),
            _ => None,
        }
    }

    pub fn summary(&self) -> String {
        let side = self.seat().map(|seat| format!("player {seat}: ")).unwrap_or_default();
        side + &self.what_is_wrong()
    }

    fn what_is_wrong(&self) -> String {
        match self {
            Self::Expect { tick, wanted: Claim::Board(_), .. } => {
                format!("board at tick {tick}: wanted and found differ")
            }
            Self::Expect { tick, wanted, found, .. } => {
                let (subject, wanted, found) = (wanted.subject(), wanted.value(), found.value());
                format!("{subject} at tick {tick}: wanted {wanted}, found {found}")
            }
            Self::Diverged(divergence) => {
                let good = divergence.last_good_tick;
                format!("diverges at {}; the last good check is at tick {good}", divergence.place())
            }
            Self::CutOff { byte, tick } => {
                format!("cut off at byte {byte}; it plays as far as tick {tick}")
            }
            Self::Blocked(error) => error.message.clone(),
            Self::NoLongerFails => "it passes now, so take out its `known-failure`".into(),
            Self::NothingToCheck => {
                "nothing to check; add an `expect`, or run `blocktape verify --bless` on it".into()
            }
        }
    }

    /// Whole lines to go under the summary, or nothing.
    pub fn details(&self, colour: bool) -> String {
        match self {
            Self::Expect { wanted: Claim::Board(wanted), found: Claim::Board(found), .. } => {
                side_by_side(["wanted", "found"], [wanted, found], Marks::new(colour))
            }
            Self::Diverged(divergence) => divergence.details(),
            _ => String::new(),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for fault in &self.0 {
            if let Some(line) = fault.line() {
                write!(f, "line {line}: ")?;
            }
            write!(f, "{}\n{}", fault.summary(), fault.details(false))?;
        }
        Ok(())
    }
}

/// It is the same as `Display`, so that `verify().unwrap()` in a test shows the boards.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Failure {}
