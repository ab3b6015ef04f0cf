//! Moving a network's weights towards the results that it should have foretold.

use rand_pcg::rand_core::Rng;

use super::weights::Weights;
use super::{GROUPS_A_ROUND, Trainer};
use crate::search::bot::{Aim, Features, UNITS};

const GROUPS_A_BATCH: usize = 64;
/// A larger error teaches no more than this, so that rare disasters do not drown the rest.
const LARGEST_ERROR: f32 = 3.0;
/// The weight of a group's mean, beside the differences within it.
const LEVEL_WEIGHT: f32 = 0.1;
const WEIGHT_DECAY: f32 = 0.02;

impl Trainer {
    /// Learns from one batch of what is remembered, and returns the mean error.
    pub(super) fn learn(&mut self, rate: f32) -> f32 {
        let (mut slopes, mut total) = (Weights::zeros(), 0.0);
        for _ in 0..GROUPS_A_BATCH {
            let chosen = self.dice.next_u32() as usize % self.memory.len();
            let group = &self.memory[chosen];
            let values: Vec<f32> =
                group.iter().map(|(features, _)| self.weights.value(features)).collect();
            let mean =
                |numbers: &mut dyn Iterator<Item = f32>| numbers.sum::<f32>() / group.len() as f32;
            let (mean_value, mean_result) =
                (mean(&mut values.iter().copied()), mean(&mut group.iter().map(|it| it.1)));
            // Only a sprint has an end to measure from. The others are measured from a usual result.
            self.usual_result += (mean_result - self.usual_result) / GROUPS_A_ROUND as f32;
            let level_error = mean_value - mean_result
                + if self.aim == Aim::Sprint { 0.0 } else { self.usual_result };
            for ((features, result), value) in group.iter().zip(values) {
                let error = (value - mean_value) - (result - mean_result);
                total += error.abs() / group.len() as f32;
                let limited = |error: f32| error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
                self.add_slopes(
                    features,
                    limited(error) + LEVEL_WEIGHT * limited(level_error),
                    &mut slopes,
                );
            }
        }
        self.descend(&slopes, rate);
        total / GROUPS_A_BATCH as f32
    }

    fn add_slopes(&self, features: &Features, error: f32, slopes: &mut Weights) {
        let units = self.weights.units(features);
        let back: [f32; UNITS] =
            std::array::from_fn(
                |n| if units[n] > 0.0 { error * self.weights.output[n] } else { 0.0 },
            );
        for (slope, unit) in slopes.output.iter_mut().zip(units) {
            *slope += error * unit.max(0.0);
        }
        for &fact in features.facts() {
            slopes.rows[usize::from(fact)]
                .iter_mut()
                .zip(back)
                .for_each(|(slope, it)| *slope += it);
        }
    }

    /// One step of Adam.
    fn descend(&mut self, slopes: &Weights, rate: f32) {
        fn all(weights: &mut Weights) -> impl Iterator<Item = &mut [f32; UNITS]> {
            weights.rows.iter_mut().chain([&mut weights.output])
        }
        let [means, squares] = &mut self.moments;
        let slopes = slopes.rows.iter().chain([&slopes.output]);
        for (((weights, means), squares), slopes) in
            all(&mut self.weights).zip(all(means)).zip(all(squares)).zip(slopes)
        {
            for n in 0..UNITS {
                // The small terms keep the numbers of unused facts from shrinking until they are slow.
                means[n] = 0.9 * means[n] + 0.1 * slopes[n] + 1e-12;
                squares[n] = 0.99 * squares[n] + 0.01 * slopes[n] * slopes[n] + 1e-12;
                weights[n] -=
                    rate * (means[n] / (squares[n].sqrt() + 0.05) + WEIGHT_DECAY * weights[n]);
            }
        }
    }
}
