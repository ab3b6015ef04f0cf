//! The sequential probability ratio test, which ends a duel as soon as its pairs of games decide it.

use super::elo::Pentanomial;
use crate::word::words;

/// The chance of accepting at the lower bound, and of rejecting at the upper one.
const ERROR_RATE: f64 = 0.05;

/// A test of whether the first bot leads by `elo1` rather than by `elo0`, in logistic Elo points.
///
/// It is the generalised test: each hypothesis stands for the likeliest distribution of pair results
/// that has its mean score. No variance is estimated, so a few pairs that end alike decide nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// Whether the hypothesis of `elo1` was accepted or rejected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SprtVerdict {
    Accepted,
    Rejected,
}

words!(SprtVerdict { Accepted => "accepted", Rejected => "rejected" });

impl Sprt {
    /// Returns how far from zero the log-likelihood ratio must be for a verdict.
    pub fn threshold() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub fn log_likelihood_ratio(&self, pairs: &Pentanomial) -> f64 {
        let score = |elo: f64| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
        pairs.log_likelihood(score(self.elo1)) - pairs.log_likelihood(score(self.elo0))
    }

    /// Returns `None` while more pairs are needed.
    pub fn verdict(&self, pairs: &Pentanomial) -> Option<SprtVerdict> {
        let ratio = self.log_likelihood_ratio(pairs);
        let verdict = if ratio > 0.0 { SprtVerdict::Accepted } else { SprtVerdict::Rejected };
        (ratio.abs() >= Self::threshold()).then_some(verdict)
    }
}

#[cfg(test)]
mod tests {
    use super::SprtVerdict::{Accepted, Rejected};
    use super::*;
    use crate::dice::Dice;

    /// Returns the verdict and the number of pairs that it took. Each pair is its score in half points.
    fn run(test: Sprt, mut next_pair: impl FnMut() -> usize) -> (SprtVerdict, u32) {
        let mut pairs = Pentanomial::default();
        loop {
            if let Some(verdict) = test.verdict(&pairs) {
                return (verdict, pairs.0.iter().sum());
            }
            pairs.0[next_pair()] += 1;
        }
    }

    #[test]
    fn pairs_that_all_end_alike_decide_only_once_chance_cannot_explain_them() {
        // The scores are 0.5 and 0.640, so a won pair adds ln(0.640 / 0.5) = 0.247 towards 2.944.
        let test = Sprt { elo0: 0.0, elo1: 100.0 };
        assert_eq!(run(test, || 4), (Accepted, 12));
        // A drawn or a lost pair takes off ln(0.5 / 0.360) = 0.329.
        assert_eq!(run(test, || 2), (Rejected, 9));
        assert_eq!(run(test, || 0), (Rejected, 9));
        assert_eq!(run(Sprt { elo0: -100.0, elo1: 0.0 }, || 2), (Accepted, 9));
    }

    #[test]
    fn with_many_pairs_the_ratio_is_the_normal_one() {
        // The score is 0.55 and a pair's variance 0.063, so the normal ratio for scores of 0.5 and
        // 0.5715 is 1000 * 0.0715 * (1.1 - 1.0715) / (2 * 0.063) = 16.2. The two agree to within 5%.
        let pairs = Pentanomial([50, 175, 400, 275, 100]);
        let ratio = Sprt { elo0: 0.0, elo1: 50.0 }.log_likelihood_ratio(&pairs);
        assert!((15.4..17.0).contains(&ratio), "{ratio}");
    }

    #[test]
    fn each_error_is_made_about_5_times_in_100() {
        // A score of 0.6 is a lead of 70.4 points.
        let (test, mut dice) = (Sprt { elo0: 0.0, elo1: 70.4 }, Dice::new(1));
        let cases: [(&[usize], SprtVerdict); 4] = [
            (&[0, 2, 2, 4], Accepted),
            (&[0, 1, 1, 2, 2, 2, 2, 3, 3, 4], Accepted),
            (&[0, 2, 2, 4, 4], Rejected),
            (&[0, 1, 2, 2, 2, 3, 3, 3, 4, 4], Rejected),
        ];
        for (outcomes, error) in cases {
            let errors = (0..400).filter(|_| run(test, || dice.pick(outcomes)).0 == error).count();
            assert!((8..=30).contains(&errors), "{errors} in 400 for {outcomes:?}");
        }
    }
}
