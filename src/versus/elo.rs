//! How far apart two bots are, going by pairs of games on one seed with the sides swapped.

/// A score is outside the 95% interval if it makes the results this much less likely, in log units.
/// The value is half of the chi-squared distribution's 95th percentile at one degree of freedom.
const LOG_LIKELIHOOD_DROP: f64 = 1.9207;

/// A result of one game for the first bot. Its value counts half points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameResult {
    Loss = 0,
    Draw = 1,
    Win = 2,
}

/// The numbers of pairs in which the first bot scored 0, ½, 1, 1½ and 2 points.
///
/// The two games of a pair share their pieces, so the pair is the independent trial, not the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pentanomial(pub [u32; 5]);

/// The first bot's lead in Elo points, with its 95% interval. `None` stands for no bound.
#[derive(Debug, PartialEq)]
pub(crate) struct Elo {
    pub estimate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Pentanomial {
    pub fn add(&mut self, [first, second]: [GameResult; 2]) {
        self.0[first as usize + second as usize] += 1;
    }

    /// Returns the first bot's share of the points, from 0 to 1, or `None` with no pairs.
    pub fn score(&self) -> Option<f64> {
        let pairs: u32 = self.0.iter().sum();
        let total: f64 = self.outcomes().map(|(score, count)| score * count).sum();
        (pairs > 0).then(|| total / f64::from(pairs))
    }

    /// Returns the log-likelihood that the true score is `score`, which is strictly between 0 and 1.
    /// The result is 0 at the observed score and negative elsewhere. The difference between two
    /// scores' results is the log-likelihood ratio of a sequential test.
    pub fn log_likelihood(&self, score: f64) -> f64 {
        // The likeliest distribution with this mean divides each outcome's observed share by its
        // weight. The Lagrange multiplier is where the slope is zero, and leaves no weight negative.
        let weight = |multiplier: f64, outcome: f64| 1.0 + multiplier * (outcome - score);
        let multiplier = bisect(-1.0 / (1.0 - score), 1.0 / score, |multiplier| {
            let slope = |(outcome, count)| count * (outcome - score) / weight(multiplier, outcome);
            self.outcomes().map(slope).sum::<f64>() > 0.0
        });
        -self
            .outcomes()
            .map(|(outcome, count)| count * weight(multiplier, outcome).ln())
            .sum::<f64>()
    }

    /// The interval is a likelihood-ratio one. Unlike a normal approximation, it does not shrink to
    /// nothing when every pair has ended alike.
    pub fn elo(&self) -> Elo {
        let Some(score) = self.score() else {
            return Elo { estimate: None, low: None, high: None };
        };
        let is_plausible = |score: f64| self.log_likelihood(score) > -LOG_LIKELIHOOD_DROP;
        // Adding zero turns a negative zero into a plain one.
        let elo = |score: f64| (400.0 * (score / (1.0 - score)).log10()).round() + 0.0;
        Elo {
            estimate: (0.0 < score && score < 1.0).then(|| elo(score)),
            low: (score > 0.0).then(|| elo(bisect(0.0, score, |it| !is_plausible(it)))),
            high: (score < 1.0).then(|| elo(bisect(score, 1.0, is_plausible))),
        }
    }

    /// Returns the score and the count of each outcome that has occurred.
    fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> + use<> {
        let counts = self.0.map(f64::from);
        [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(counts).filter(|&(_, count)| count > 0.0)
    }
}

/// Returns the point between `low` and `high` at which `is_too_low` stops being true.
fn bisect(mut low: f64, mut high: f64, is_too_low: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = low.midpoint(high);
        if is_too_low(middle) { low = middle } else { high = middle }
    }
    low.midpoint(high)
}

#[cfg(test)]
mod tests {
    use super::GameResult::{Draw, Loss, Win};
    use super::*;
    use crate::dice::Dice;

    fn elo(counts: [u32; 5]) -> [Option<f64>; 3] {
        let Elo { estimate, low, high } = Pentanomial(counts).elo();
        [low, estimate, high]
    }

    #[test]
    fn a_win_and_a_loss_on_one_seed_count_as_two_draws_do() {
        let mut pairs = Pentanomial::default();
        for pair in [[Win, Loss], [Draw, Draw], [Win, Draw], [Loss, Loss]] {
            pairs.add(pair);
        }
        assert_eq!((pairs, pairs.score()), (Pentanomial([1, 0, 2, 1, 0]), Some(0.4375)));
    }

    #[test]
    fn pairs_that_all_end_alike_still_leave_an_interval() {
        // Ten pairs all end alike with a chance of exp(-1.92) if 17.5% of pairs do not.
        assert_eq!(elo([0, 0, 10, 0, 0]), [Some(-61.0), Some(0.0), Some(61.0)]);
        assert_eq!(elo([0, 0, 0, 0, 10]), [Some(270.0), None, None]);
        assert_eq!(elo([10, 0, 0, 0, 0]), [None, None, Some(-270.0)]);
        assert_eq!(elo([0; 5]), [None; 3]);
    }

    #[test]
    fn with_many_pairs_the_interval_is_the_normal_one() {
        // The score is 0.55 and a pair's variance 0.06, so the margin is 1.96 * sqrt(0.06 / 1000).
        assert_eq!(elo([50, 175, 400, 275, 100]), [Some(24.0), Some(35.0), Some(46.0)]);
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        let (mut dice, outcomes) = (Dice::new(1), [0, 1, 1, 2, 2, 2, 2, 3, 3, 4]);
        let holds_zero = |_: &u32| {
            let mut counts = [0; 5];
            for _ in 0..20 {
                counts[dice.pick(&outcomes)] += 1;
            }
            let [low, _, high] = elo(counts);
            low <= Some(0.0) && Some(0.0) <= high
        };
        let hits = (0..1000).filter(holds_zero).count();
        assert!((925..=980).contains(&hits), "{hits}");
    }
}
