//! The order in which pieces arrive.

use std::sync::Arc;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::piece::Piece;
use super::setup::Setup;

const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

/// Indices into [`Piece::ALL`], four bits each, the first lowest.
const FULL_BAG: u32 = 0x654_3210;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deal {
    named: Arc<[Piece]>,
    named_dealt: usize,
    generator: Pcg32,
    /// Classic has no bag: each piece is drawn from all seven.
    bag: Option<Bag>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Bag {
    pieces: u32,
    len: u32,
}

/// Spelt out, because `rand`'s own ranges change between its versions.
pub(super) fn below(generator: &mut Pcg32, n: u32) -> u32 {
    ((u64::from(generator.next_u32()) * u64::from(n)) >> 32) as u32
}

impl Deal {
    pub fn new(setup: &Setup) -> Self {
        Self {
            named: Arc::clone(&setup.pieces),
            named_dealt: 0,
            generator: Pcg32::new(setup.seed(), STREAM),
            bag: if setup.rules().properties().has_bag { Some(Bag::default()) } else { None },
        }
    }

    #[inline(always)]
    pub fn draw(&mut self) -> Piece {
        if let Some(&piece) = self.named.get(self.named_dealt) {
            self.named_dealt += 1;
            return piece;
        }
        let index = match &mut self.bag {
            None => below(&mut self.generator, 7),
            Some(bag) => {
                if bag.len == 0 {
                    *bag = Bag { pieces: FULL_BAG, len: 7 };
                }
                bag.remove(below(&mut self.generator, bag.len))
            }
        };
        Piece::ALL[index as usize]
    }

    /// The kinds that the piece after so many more may be, as far as the bag tells.
    pub fn possible_after(&self, pieces: usize) -> Vec<Piece> {
        let mut ahead = self.clone();
        (0..pieces).for_each(|_| _ = ahead.draw());
        match ahead.bag.filter(|bag| bag.len > 0) {
            Some(mut bag) => (0..bag.len).map(|_| Piece::ALL[bag.remove(0) as usize]).collect(),
            None => Piece::ALL.into(),
        }
    }

    pub fn preview<const N: usize>(&self) -> [Piece; N] {
        let mut ahead = self.clone();
        std::array::from_fn(|_| ahead.draw())
    }
}

impl Bag {
    fn remove(&mut self, position: u32) -> u32 {
        let shift = 4 * position;
        let from_here = self.pieces >> shift;
        self.pieces = self.pieces - (from_here << shift) + (from_here >> 4 << shift);
        self.len -= 1;
        from_here & 0xf
    }
}
