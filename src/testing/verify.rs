//! Re-driving a game against its checks.

use super::divergence::Divergence;
use super::failure::{Failure, Fault};
use crate::formats::script::Reading;
use crate::replay::{Claim, Moment, Replay};

/// One wrong move fails every later `expect`; past this many, they only bury the first.
const MAX_FAULTS: usize = 20;

pub(crate) enum Verdict {
    Passed,
    Failed(Vec<Fault>),
    /// It fails, as it says that it will.
    KnownFailure(Vec<Fault>),
}

impl Replay {
    /// Plays the game through against its `expect`s and its checks.
    ///
    /// # Errors
    ///
    /// If one of them fails, the recording is cut off, or there is nothing to check. A script
    /// that is marked as a `known-failure` must have a check that fails.
    ///
    /// ```
    /// # use blocktape::Replay;
    /// let failure = "down 3  expect score 4".parse::<Replay>()?.verify().unwrap_err();
    /// assert_eq!(failure.to_string(), "line 1: score at tick 0: wanted 4, found 3\n");
    /// # Ok::<(), blocktape::Error>(())
    /// ```
    pub fn verify(&self) -> Result<(), Failure> {
        match self.verdict() {
            Verdict::Passed | Verdict::KnownFailure(_) => Ok(()),
            Verdict::Failed(faults) => Err(Failure(faults)),
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.verdict_on(self.all_faults())
    }

    fn verdict_on(&self, faults: Vec<Fault>) -> Verdict {
        match (self.header().is_a_known_failure, &faults[..]) {
            (false, []) => Verdict::Passed,
            (true, []) => Verdict::Failed(vec![Fault::NoLongerFails]),
            (false, _) | (true, [Fault::NothingToCheck | Fault::CutOff { .. }]) => {
                Verdict::Failed(faults)
            }
            (true, _) => Verdict::KnownFailure(faults),
        }
    }

    fn all_faults(&self) -> Vec<Fault> {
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
        faults
    }

    /// The ways in which playing it does not give all of the game that was recorded.
    pub(crate) fn recording_faults(&self) -> Vec<Fault> {
        self.faults(Claim::is_digest).take(1).chain(self.cut_off()).collect()
    }

    fn cut_off(&self) -> Option<Fault> {
        self.cut_at().map(|byte| Fault::CutOff { byte, tick: self.end().tick })
    }

    fn faults(&self, among: fn(&Claim) -> bool) -> impl Iterator<Item = Fault> {
        let mut player = self.player();
        let mut last_good = [Moment::default(); 2];
        let checks = self.checks().iter().filter(move |check| among(&check.claim));
        checks.filter_map(move |check| {
            player.go_to(check.at);
            let (game, claim) = (player.game_of(check.seat), &check.claim);
            if claim.holds(game) {
                if claim.is_digest() {
                    last_good[check.seat] = check.at;
                }
                None
            } else if claim.is_digest() {
                Some(Fault::Diverged(Box::new(Divergence::new(self, last_good[check.seat], check))))
            } else {
                let (wanted, found) = (claim.clone(), claim.observe(game));
                Some(Fault::Expect {
                    line: check.line,
                    tick: check.at.tick,
                    seat: game.seat(),
                    wanted,
                    found,
                })
            }
        })
    }
}

impl Reading {
    /// As [`Replay::verify`], but a blocked `column` is one more failed check.
    pub fn verdict(self) -> Verdict {
        let mut faults = self.replay.all_faults();
        if let Some(error) = self.blocked {
            faults.retain(|fault| !matches!(fault, Fault::NothingToCheck));
            faults.push(Fault::Blocked(error));
        }
        self.replay.verdict_on(faults)
    }
}
