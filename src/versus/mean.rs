//! The mean of some measurements, and how far off it may be.

/// Student's t for a 95% interval, with one to five degrees of freedom.
const FEW: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mean {
    pub value: f64,
    /// Half the width of its 95% interval. One measurement gives none.
    pub margin: Option<f64>,
}

impl Mean {
    /// `None` with no values.
    pub fn of(values: &[f64]) -> Option<Self> {
        let (freedom, count) = (values.len().checked_sub(1)?, values.len() as f64);
        let value = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|it| (it - value).powi(2)).sum();
        let margin =
            (freedom > 0).then(|| students_t(freedom) * (squares / freedom as f64 / count).sqrt());
        Some(Self { value, margin })
    }
}

/// Past the table, the first terms of its series are right to within half a percent.
fn students_t(freedom: usize) -> f64 {
    let n = freedom as f64;
    FEW.get(freedom - 1)
        .copied()
        .unwrap_or(1.96 + 2.372 / n + 2.823 / n.powi(2) + 2.556 / n.powi(3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students() {
        assert_eq!(Mean::of(&[]), None);
        assert_eq!(Mean::of(&[3.0]), Some(Mean { value: 3.0, margin: None }));
        assert_eq!(Mean::of(&[1.0, 3.0]), Some(Mean { value: 2.0, margin: Some(12.706) }));
        for (freedom, published) in [(6, 2.447), (19, 2.093), (100, 1.984)] {
            assert!((students_t(freedom) - published).abs() < 0.005, "{freedom}");
        }
    }
}
