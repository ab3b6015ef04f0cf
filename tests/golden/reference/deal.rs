//! Pieces from a seed.

use std::collections::VecDeque;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Rules, Setup};
use crate::faults::{Bug, Fault};

pub const LETTERS: &[u8; 7] = b"IJLOSTZ";

#[derive(Clone)]
pub struct Deal {
    fault: Option<Fault>,
    uses_a_bag: bool,
    generator: Pcg32,
    bag: Vec<u8>,
    pub queue: VecDeque<u8>,
}

impl Deal {
    pub fn new(setup: &Setup, fault: Option<Fault>) -> Self {
        let has = |bug: Bug| fault == Some(Fault::Bug(bug));
        let seed = if has(Bug::SeedIsCutTo32Bits) { setup.seed & 0xffff_ffff } else { setup.seed };
        let mut deal = Self {
            fault,
            uses_a_bag: (setup.rules != Rules::Classic) != has(Bug::RuleSetsSwapTheirDeals),
            generator: Pcg32::new(seed, 0x0a02_bdbf_7bb3_c0a7),
            bag: Vec::new(),
            queue: setup.pieces.iter().copied().collect(),
        };
        if has(Bug::NamedPiecesReplaceTheSeeds) {
            for _ in &setup.pieces {
                deal.random_piece();
            }
        }
        if has(Bug::NamedPiecesLeaveTheBag) {
            deal.bag = LETTERS.iter().copied().filter(|it| !setup.pieces.contains(it)).collect();
        }
        deal.fill_previews();
        deal
    }

    pub fn take(&mut self) -> u8 {
        let piece = self.queue.pop_front().unwrap();
        self.fill_previews();
        piece
    }

    fn fill_previews(&mut self) {
        while self.queue.len() < 5 {
            let piece = self.random_piece();
            self.queue.push_back(piece);
        }
    }

    fn random_piece(&mut self) -> u8 {
        if !self.uses_a_bag {
            return LETTERS[self.below(7)];
        }
        if self.bag.is_empty() {
            self.bag = LETTERS.to_vec();
        }
        if self.bag.len() == 1 && self.has(Bug::LastPieceOfABagDoesNotDraw) {
            return self.bag.remove(0);
        }
        let index = self.below(self.bag.len());
        if self.has(Bug::BagLosesItsOrder) {
            return self.bag.swap_remove(index);
        }
        self.bag.remove(index)
    }

    fn below(&mut self, n: usize) -> usize {
        let random = u64::from(self.generator.next_u32());
        if self.has(Bug::BelowTakesARemainder) {
            return (random % n as u64) as usize;
        }
        ((random * n as u64) >> 32) as usize
    }

    fn has(&self, bug: Bug) -> bool {
        self.fault == Some(Fault::Bug(bug))
    }
}
