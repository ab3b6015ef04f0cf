//! Re-driving a game against its checks.

use std::fmt;

use super::boards::side_by_side;
use crate::engine::Row;
use crate::error::Error;
use crate::formats::script::Reading;
use crate::replay::{Check, Claim, Moment, Replay};

/// One wrong move fails every later `expect`; past this many, they only bury the first.
const MAX_FAULTS: usize = 20;

/// Why a game did not verify. It displays each fault, with boards where they help.
#[derive(Clone)]
pub struct Failure(pub(crate) Vec<Fault>);

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    Expect {
        line: Option<u32>,
        tick: u32,
        wanted: Claim,
        found: Claim,
    },
    Diverged(Divergence),
    CutOff {
        byte: usize,
        tick: u32,
    },
    /// A `column` that cannot be reached.
    Blocked(Error),
    NothingToCheck,
}

/// The first digest that the engine does not reproduce.
#[derive(Clone, Debug)]
pub(crate) struct Divergence {
    pub line: Option<u32>,
    /// Counted from 1.
    pub piece: u32,
    /// Later than `piece` where locks since the last good check had none of their own.
    pub latest_piece: u32,
    pub tick: u32,
    pub last_good_tick: u32,
    pub last_good: Vec<Row>,
    pub found: Vec<Row>,
}

impl Replay {
    /// Plays the game through against its `expect`s and its checks.
    ///
    /// # Errors
    ///
    /// If one of them fails, the recording is cut off, or there is nothing to check.
    ///
    /// ```
    /// # use blocktape::Replay;
    /// let failure = "down 3  expect score 4".parse::<Replay>()?.verify().unwrap_err();
    /// assert_eq!(failure.to_string(), "line 1: score at tick 0: wanted 4, found 3\n");
    /// # Ok::<(), blocktape::Error>(())
    /// ```
    pub fn verify(&self) -> Result<(), Failure> {
        let mut faults: Vec<Fault> = Vec::new();
        for fault in self.faults(|_| true).take(MAX_FAULTS) {
            let diverged = matches!(fault, Fault::Diverged(_));
            faults.push(fault);
            if diverged {
                break;
            }
        }
        if let Some(cut_off) = self.cut_off() {
            faults.push(cut_off);
        } else if self.checks().is_empty() {
            faults.push(Fault::NothingToCheck);
        }
        if faults.is_empty() { Ok(()) } else { Err(Failure(faults)) }
    }

    /// The ways in which playing it does not give all of the game that was recorded.
    pub(crate) fn recording_faults(&self) -> Vec<Fault> {
        self.divergence().map(Fault::Diverged).into_iter().chain(self.cut_off()).collect()
    }

    fn cut_off(&self) -> Option<Fault> {
        self.cut_at().map(|byte| Fault::CutOff { byte, tick: self.end().tick })
    }

    fn divergence(&self) -> Option<Divergence> {
        match self.faults(Claim::is_digest).next() {
            Some(Fault::Diverged(divergence)) => Some(divergence),
            _ => None,
        }
    }

    fn faults(&self, among: fn(&Claim) -> bool) -> impl Iterator<Item = Fault> {
        let mut player = self.player();
        let mut last_good = Moment::default();
        let checks = self.checks().iter().filter(move |check| among(&check.claim));
        checks.filter_map(move |Check { at, claim, line }| {
            player.go_to(*at);
            let (game, line, tick) = (player.game(), *line, at.tick);
            match (claim.holds(game), claim.is_digest()) {
                (true, true) => last_good = *at,
                (true, false) => {}
                (false, false) => {
                    let (wanted, found) = (claim.clone(), claim.observe(game));
                    return Some(Fault::Expect { line, tick, wanted, found });
                }
                (false, true) => {
                    let mut good = self.player();
                    good.go_to(last_good);
                    return Some(Fault::Diverged(Divergence {
                        line,
                        piece: good.game().pieces().saturating_add(1),
                        latest_piece: game.pieces(),
                        tick,
                        last_good_tick: last_good.tick,
                        last_good: good.game().stack().to_vec(),
                        found: game.stack().to_vec(),
                    }));
                }
            }
            None
        })
    }
}

impl Reading {
    /// As [`Replay::verify`], but a blocked `column` is one more failed check.
    pub fn faults(self) -> Vec<Fault> {
        let mut faults =
            self.replay.verify().map_or_else(|Failure(faults)| faults, |()| Vec::new());
        if let Some(error) = self.blocked {
            faults.retain(|fault| !matches!(fault, Fault::NothingToCheck));
            faults.push(Fault::Blocked(error));
        }
        faults
    }
}

impl Divergence {
    pub fn place(&self) -> String {
        let Self { piece, latest_piece, tick, .. } = self;
        let range =
            if latest_piece > piece { format!(" to {latest_piece}") } else { String::new() };
        format!("piece {piece}{range}, tick {tick}")
    }
}

impl Fault {
    pub fn line(&self) -> Option<u32> {
        match self {
            Self::Expect { line, .. } | Self::Diverged(Divergence { line, .. }) => *line,
            Self::Blocked(error) => error.line(),
            Self::CutOff { .. } | Self::NothingToCheck => None,
        }
    }

    pub fn tick(&self) -> Option<u32> {
        match self {
            Self::Expect { tick, .. }
            | Self::Diverged(Divergence { tick, .. })
            | Self::CutOff { tick, .. } => Some(*tick),
            Self::Blocked(error) => error.tick(),
            Self::NothingToCheck => None,
        }
    }

    pub fn summary(&self) -> String {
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
                format!(
                    "diverges at {}; the last good board is from tick {good}",
                    divergence.place()
                )
            }
            Self::CutOff { byte, tick } => {
                format!("cut off at byte {byte}; it plays as far as tick {tick}")
            }
            Self::Blocked(error) => error.message.clone(),
            Self::NothingToCheck => {
                "nothing to check; add an `expect`, or run `blocktape verify --bless` on it".into()
            }
        }
    }

    /// Whole lines to go under the summary, or nothing.
    pub fn boards(&self, colour: bool) -> String {
        match self {
            Self::Expect { wanted: Claim::Board(wanted), found: Claim::Board(found), .. } => {
                side_by_side(["wanted", "found"], [wanted, found], colour)
            }
            Self::Diverged(Divergence { last_good, found, .. }) => {
                side_by_side(["last good", "now gives"], [last_good, found], colour)
            }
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
            write!(f, "{}\n{}", fault.summary(), fault.boards(false))?;
        }
        Ok(())
    }
}

/// As `Display`, so that `verify().unwrap()` in a test shows the boards.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Failure {}
