//! The search itself: ever wider beams to find an answer soon, and then every line to be sure.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use crate::search::keys::Move;

const BEAM_WIDTHS: [usize; 7] = [8, 32, 128, 400, 1200, 4000, 16_000];
/// The most moves that a beam remembers in all. With the next, it keeps the memory under 300 MB.
const MOST_REMEMBERED: usize = 6_000_000;
const DEAD_END_SLOTS: usize = 1 << 24;
/// No search of every line could finish past this depth.
const DEEPEST: usize = 64;
const POSITIONS_A_REPORT: u64 = 2048;

/// The positions on the way to one goal.
pub(super) trait Space {
    type Node: Clone;

    fn root(&self) -> Self::Node;

    /// How many moves a beam is worth running for.
    fn horizon(&self) -> usize;

    /// It may leave out moves that cannot lead to the goal.
    fn moves(&self, node: &Self::Node, moves: &mut Vec<Move>);

    fn after(&self, node: &Self::Node, step: Move) -> After<Self::Node>;

    /// The same for two nodes only if the same moves reach the goal from both.
    fn fingerprint(&self, node: &Self::Node) -> u64;

    /// Lower where the goal seems nearer.
    fn cost(&self, node: &Self::Node) -> i32;
}

pub(super) enum After<Node> {
    Goal,
    /// The goal is surely out of reach.
    DeadEnd,
    Open(Node),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Found,
    /// Every line was tried.
    Exhausted,
    Unfinished,
    Stopped,
}

pub(super) struct Hunt<'a> {
    /// They stand for the root's own, since its piece may have left its spawn.
    pub first_moves: Vec<Move>,
    /// Says whether a line that seems to reach the goal really does.
    pub accepts: &'a mut dyn FnMut(&[Move]) -> bool,
    pub goes_on: &'a mut dyn FnMut(u64) -> bool,
    pub tried: u64,
}

/// Fingerprints are well mixed already.
#[derive(Default)]
struct Unmixed(u64);

impl Hasher for Unmixed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().expect("only fingerprints are hashed"));
    }
}

impl Hunt<'_> {
    /// The spaces take turns at each width, so that a hard one does not hide an easy answer in another.
    pub fn through(&mut self, spaces: &[impl Space]) -> Outcome {
        let mut open: Vec<_> = spaces.iter().collect();
        for width in BEAM_WIDTHS {
            for space in std::mem::take(&mut open) {
                match self.beam(space, width) {
                    Outcome::Exhausted => {}
                    Outcome::Unfinished => open.push(space),
                    end => return end,
                }
            }
        }
        let mut all = Outcome::Exhausted;
        for space in open {
            match self.every_line(
                space,
                &space.root(),
                &mut Vec::new(),
                &mut vec![0; DEAD_END_SLOTS],
            ) {
                Outcome::Exhausted => {}
                Outcome::Unfinished => all = Outcome::Unfinished,
                end => return end,
            }
        }
        all
    }

    /// `false` if it is time to stop.
    fn list_moves<S: Space>(
        &mut self,
        space: &S,
        node: &S::Node,
        depth: usize,
        moves: &mut Vec<Move>,
    ) -> bool {
        moves.clear();
        if depth == 0 {
            moves.extend(&self.first_moves);
        } else {
            space.moves(node, moves);
        }
        self.tried += moves.len() as u64 + 1;
        self.tried < POSITIONS_A_REPORT || (self.goes_on)(std::mem::take(&mut self.tried))
    }

    fn beam<S: Space>(&mut self, space: &S, width: usize) -> Outcome {
        let (mut nodes, mut moves, mut has_cut) = (vec![space.root()], Vec::new(), false);
        // For each level's nodes, the parent's place and the move.
        let mut history: Vec<Vec<(u32, Move)>> = Vec::new();
        let mut seen = HashSet::<u64, BuildHasherDefault<Unmixed>>::default();
        while !nodes.is_empty() {
            if history.len() >= space.horizon().min(MOST_REMEMBERED / width) {
                return Outcome::Unfinished;
            }
            let mut candidates: Vec<(i32, u32, u32, Move)> = Vec::new();
            seen.clear();
            for (node, parent) in nodes.iter().zip(0..) {
                if !self.list_moves(space, node, history.len(), &mut moves) {
                    return Outcome::Stopped;
                }
                for &step in &moves {
                    match space.after(node, step) {
                        After::Goal if (self.accepts)(&line(&history, parent, step)) => {
                            return Outcome::Found;
                        }
                        After::Open(child) if seen.insert(space.fingerprint(&child)) => {
                            candidates.push((
                                space.cost(&child),
                                candidates.len() as u32,
                                parent,
                                step,
                            ));
                        }
                        _ => {}
                    }
                }
            }
            let rank = |&(cost, n, ..): &(i32, u32, u32, Move)| (cost, n);
            if candidates.len() > width {
                candidates.select_nth_unstable_by_key(width, rank);
                candidates.truncate(width);
                has_cut = true;
            }
            candidates.sort_unstable_by_key(rank);
            let kept: Vec<(u32, Move)> =
                candidates.iter().map(|&(.., parent, step)| (parent, step)).collect();
            let child =
                |&(parent, step): &(u32, Move)| match space.after(&nodes[parent as usize], step) {
                    After::Open(child) => child,
                    _ => unreachable!("it was open a moment ago"),
                };
            nodes = kept.iter().map(child).collect();
            history.push(kept);
        }
        if has_cut { Outcome::Unfinished } else { Outcome::Exhausted }
    }

    /// `dead_ends` is a hash table of fingerprints, in which a newcomer takes the place of any other.
    fn every_line<S: Space>(
        &mut self,
        space: &S,
        node: &S::Node,
        line: &mut Vec<Move>,
        dead_ends: &mut [u64],
    ) -> Outcome {
        let (mut moves, mut all) = (Vec::with_capacity(96), Outcome::Exhausted);
        if line.len() >= DEEPEST {
            return Outcome::Unfinished;
        } else if !self.list_moves(space, node, line.len(), &mut moves) {
            return Outcome::Stopped;
        }
        for step in moves {
            line.push(step);
            match space.after(node, step) {
                After::Goal if (self.accepts)(line) => return Outcome::Found,
                After::Open(child) => {
                    let fingerprint = space.fingerprint(&child).max(1);
                    let slot = fingerprint as usize % DEAD_END_SLOTS;
                    if std::mem::replace(&mut dead_ends[slot], fingerprint) != fingerprint {
                        match self.every_line(space, &child, line, dead_ends) {
                            Outcome::Exhausted => {}
                            Outcome::Unfinished => all = Outcome::Unfinished,
                            end => return end,
                        }
                    }
                }
                _ => {}
            }
            line.pop();
        }
        all
    }
}

fn line(history: &[Vec<(u32, Move)>], mut parent: u32, last: Move) -> Vec<Move> {
    let mut moves = vec![last];
    for level in history.iter().rev() {
        let (before, step) = level[parent as usize];
        moves.push(step);
        parent = before;
    }
    moves.reverse();
    moves
}
