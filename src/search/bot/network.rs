//! The evaluation: a network with one hidden layer, which says how much more a position will earn
//! than a usual one.
//!
//! It only adds and multiplies, in a fixed order, so every machine gets the same bits.

use super::aim::Aim;
use super::features::{Features, input_count, names_of_inputs};

pub(in crate::search) const UNITS: usize = 32;
/// After its header, a file holds each weight as a little-endian `i16`, in this many parts of one:
/// the rows, and then the output.
const FILE_SCALE: f32 = 2048.0;

#[derive(Clone)]
pub(in crate::search) struct Network {
    /// What each fact adds to each unit.
    pub rows: Vec<[f32; UNITS]>,
    /// What each unit adds to the value, where it is above zero.
    pub output: [f32; UNITS],
}

/// The first line of a file of weights, which names what they were trained for.
fn header(aim: Aim) -> String {
    format!("blocktape weights, {UNITS} units, inputs {}\n", names_of_inputs(aim))
}

impl Network {
    pub fn from_bytes(aim: Aim, file: &[u8]) -> Result<Self, &'static str> {
        let body = file.strip_prefix(header(aim).as_bytes());
        let body = body.ok_or("the weights were trained for other inputs; train them afresh")?;
        let inputs = input_count(aim);
        if body.len() != 2 * (inputs + 1) * UNITS {
            return Err("the file of weights is cut off or damaged");
        }
        let weight = |&pair: &[u8; 2]| f32::from(i16::from_le_bytes(pair)) / FILE_SCALE;
        let weights: Vec<f32> = body.as_chunks().0.iter().map(weight).collect();
        let rows = weights.as_chunks().0;
        Ok(Self { rows: rows[..inputs].into(), output: rows[inputs] })
    }

    #[cfg(any(feature = "tuning", test))]
    pub fn to_bytes(&self, aim: Aim) -> Vec<u8> {
        let weights = self.rows.iter().chain([&self.output]).flatten();
        let body = weights.flat_map(|weight| ((weight * FILE_SCALE).round() as i16).to_le_bytes());
        header(aim).bytes().chain(body).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_for_other_inputs_are_refused_even_if_there_are_as_many() {
        let file = include_bytes!("weights/dig.bin");
        assert!(Network::from_bytes(Aim::Dig, file).is_ok());
        let stale = header(Aim::Dig).replace("height:21 cells:70", "cells:70 height:21");
        let stale = [stale.as_bytes(), &file[header(Aim::Dig).len()..]].concat();
        assert!(
            Network::from_bytes(Aim::Dig, &stale).is_err_and(|why| why.contains("other inputs"))
        );
        assert!(
            Network::from_bytes(Aim::Dig, &file[..file.len() - 2])
                .is_err_and(|why| why.contains("cut off"))
        );
    }
}
