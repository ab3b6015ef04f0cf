//! The evaluation: a network with one hidden layer, which says how much more a position will earn
//! than a usual one.
//!
//! It only adds and multiplies, in a fixed order, so every machine gets the same bits.

use super::features::{COUNT, Features};

pub(in crate::search) const UNITS: usize = 32;
/// A file holds each weight as a little-endian `i16`, in this many parts of one: the rows, then the output.
const FILE_SCALE: f32 = 2048.0;

#[derive(Clone)]
pub(in crate::search) struct Network {
    /// What each fact adds to each unit.
    pub rows: Vec<[f32; UNITS]>,
    /// What each unit adds to the value, where it is above zero.
    pub output: [f32; UNITS],
}

impl Network {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weights: Vec<f32> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| f32::from(i16::from_le_bytes(pair)) / FILE_SCALE)
            .collect();
        let (&output, rows) = weights.as_chunks().0.split_last().expect("the weights are built in");
        assert_eq!(rows.len(), COUNT, "the weights were trained for other features");
        Self { rows: rows.into(), output }
    }

    #[cfg(feature = "tuning")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().chain([&self.output]).flatten();
        weights.flat_map(|weight| ((weight * FILE_SCALE).round() as i16).to_le_bytes()).collect()
    }

    #[inline]
    pub fn units(&self, features: &Features) -> [f32; UNITS] {
        let mut units = [0.0; UNITS];
        for &fact in features.facts() {
            for (unit, weight) in units.iter_mut().zip(&self.rows[usize::from(fact)]) {
                *unit += weight;
            }
        }
        units
    }

    #[inline]
    pub fn value(&self, features: &Features) -> f32 {
        // Four running sums, which the processor can keep side by side.
        let mut sums = [0.0; 4];
        for (n, (unit, weight)) in self.units(features).into_iter().zip(self.output).enumerate() {
            sums[n % 4] += if unit > 0.0 { unit } else { 0.0 } * weight;
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }
}
