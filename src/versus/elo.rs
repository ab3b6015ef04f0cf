//! How far apart a score shows two players to be.

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.96;

/// In Elo points. Each is `None` where the score sets it no bound.
#[derive(Debug, PartialEq)]
pub(crate) struct Elo {
    pub estimate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Elo {
    /// A draw is half a point. The range is Wilson's score interval, which holds for few games too.
    pub fn of(points: f64, games: f64) -> Self {
        let (share, spread) = (points / games, Z * Z / games);
        let middle = (share + spread / 2.0) / (1.0 + spread);
        let reach =
            (spread * share * (1.0 - share) + spread * spread / 4.0).sqrt() / (1.0 + spread);
        // Adding zero turns a negative zero into a plain one.
        let elo = |share: f64| (400.0 * (share / (1.0 - share)).log10()).round() + 0.0;
        let (has_won_any, has_lost_any) = (points > 0.0, points < games);
        Self {
            estimate: (has_won_any && has_lost_any).then(|| elo(share)),
            low: has_won_any.then(|| elo(middle - reach)),
            high: has_lost_any.then(|| elo(middle + reach)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_quarters_is_191_points_and_a_clean_sweep_has_one_bound() {
        let elo = |estimate, low, high| Elo { estimate, low, high };
        // Wilson's interval for 75 of 100 is from 0.657 to 0.825.
        assert_eq!(Elo::of(75.0, 100.0), elo(Some(191.0), Some(113.0), Some(269.0)));
        assert_eq!(Elo::of(5.0, 10.0), elo(Some(0.0), Some(-204.0), Some(204.0)));
        assert_eq!(Elo::of(10.0, 10.0), elo(None, Some(166.0), None));
        assert_eq!(Elo::of(0.0, 10.0), elo(None, None, Some(-166.0)));
        assert_eq!(Elo::of(0.0, 0.0), elo(None, None, None));
    }
}
