//! A network's weights as floats, which is the form that they learn in.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::search::bot::{Features, INPUTS, Network, Row, SCALE, UNITS};

/// A weight is rounded to a multiple of this, which plays as well and compresses better for the page.
const STEP: f32 = 4.0;

pub(super) struct Weights {
    pub rows: Vec<[f32; UNITS]>,
    pub output: [f32; UNITS],
}

impl Weights {
    pub fn zeros() -> Self {
        Self { rows: vec![[0.0; UNITS]; INPUTS], output: [0.0; UNITS] }
    }

    pub fn noise(dice: &mut Pcg32) -> Self {
        let mut weight = || (dice.next_u32() as f32 / u32::MAX as f32 - 0.45) * 0.1;
        let rows = (0..INPUTS).map(|_| std::array::from_fn(|_| weight())).collect();
        Self { rows, output: std::array::from_fn(|n| if n % 2 == 0 { 0.3 } else { -0.3 }) }
    }

    pub fn of(network: &Network) -> Self {
        let floats = |row: &Row| row.0.map(|weight| f32::from(weight) / SCALE);
        Self { rows: network.rows.iter().map(floats).collect(), output: floats(&network.output) }
    }

    pub fn to_network(&self) -> Network {
        let round = |weight: f32| ((weight * SCALE / STEP).round() * STEP) as i16;
        let rows = self.rows.iter().map(|row| Row(row.map(round))).collect();
        Network { rows, output: Row(self.output.map(round)) }
    }

    pub fn units(&self, features: &Features) -> [f32; UNITS] {
        let mut units = [0.0; UNITS];
        for &fact in features.facts() {
            for (unit, weight) in units.iter_mut().zip(&self.rows[usize::from(fact)]) {
                *unit += weight;
            }
        }
        units
    }

    pub fn value(&self, features: &Features) -> f32 {
        let units = self.units(features).into_iter();
        units.zip(self.output).map(|(unit, weight)| unit.max(0.0) * weight).sum()
    }
}
