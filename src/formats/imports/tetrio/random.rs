//! TETR.IO's generator, and the order of its pieces.

use super::options::Options;
use crate::engine::Piece::{self, I, J, L, O, S, T, Z};

const MODULUS: i64 = 2_147_483_647;

pub(super) struct Generator(i64);

impl Generator {
    pub fn new(seed: i64) -> Self {
        let state = seed % MODULUS;
        Self(if state > 0 { state } else { (state + MODULUS - 1).max(1) })
    }

    /// From 0 to just under 1.
    pub fn draw(&mut self) -> f64 {
        self.0 = self.0 * 16807 % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.draw() * count as f64) as usize
    }
}

pub(super) fn pieces(options: &Options, bags: usize) -> Vec<Piece> {
    let (mut generator, mut pieces) = (Generator::new(options.seed), Vec::new());
    for _ in 0..bags {
        let mut bag = [Z, L, O, S, I, J, T];
        (1..bag.len()).rev().for_each(|place| bag.swap(place, generator.below(place + 1)));
        while options.no_szo && pieces.is_empty() && matches!(bag[0], S | Z | O) {
            bag.rotate_left(1);
        }
        pieces.extend(bag);
    }
    pieces
}
