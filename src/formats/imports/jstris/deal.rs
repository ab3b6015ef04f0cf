//! The order of Jstris's pieces.

use super::Config;
use crate::engine::Mode;
use crate::engine::Piece::{self, I, J, L, O, S, T, Z};

const TWO_TO_THE_32: f64 = 4_294_967_296.0;

pub(super) fn pieces(config: &Config, mode: Mode, bags: usize) -> Vec<Piece> {
    let (mut generator, mut pieces) = (Alea::new(&config.seed), Vec::new());
    for _ in 0..bags {
        let mut bag = vec![I, O, T, L, J, S, Z];
        while !bag.is_empty() {
            pieces.push(bag.remove((generator.draw() * bag.len() as f64) as usize));
        }
    }
    // An S or a Z at the start would leave an overhang, so some modes put it off.
    let avoids_a_pair =
        mode == Mode::Sprint || (config.version < 3.3 && !config.is_free_practice());
    match pieces[..2] {
        [S | Z, S | Z] if avoids_a_pair => pieces.swap(0, 2),
        [S | Z, _] if mode == Mode::Sprint => pieces.swap(0, 1),
        _ => {}
    }
    pieces
}

/// Johannes Baagøe's generator, whose results depend on how 64-bit floats round.
struct Alea {
    state: [f64; 3],
    carry: f64,
}

impl Alea {
    fn new(seed: &str) -> Self {
        let mut n = f64::from(0xefc8_249d_u32);
        let mut hash = |text: &str| {
            for code in text.encode_utf16() {
                let product = 0.025_196_032_824_169_38 * (n + f64::from(code));
                let mixed = product.fract() * product.trunc();
                n = mixed.trunc() + mixed.fract() * TWO_TO_THE_32;
            }
            n.trunc() % TWO_TO_THE_32 / TWO_TO_THE_32
        };
        let state = [" "; 3].map(&mut hash).map(|start| (start - hash(seed)).rem_euclid(1.0));
        Self { state, carry: 1.0 }
    }

    /// From 0 to just under 1.
    fn draw(&mut self) -> f64 {
        let [first, second, third] = self.state;
        let sum = 2_091_639.0 * first + self.carry / TWO_TO_THE_32;
        (self.state, self.carry) = ([second, third, sum.fract()], sum.trunc());
        sum.fract()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_generator_gives_its_known_first_draw() {
        assert_eq!(super::Alea::new("asdf").draw(), 0.802_418_850_362_300_9);
    }
}
