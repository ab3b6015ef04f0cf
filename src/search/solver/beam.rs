//! A beam search, which finds an answer soon by playing on only from the most promising positions.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::space::{After, Finding, Search, Space};
use crate::search::keys::Move;

/// The most moves that a beam remembers in all, which keeps its memory near 100 MB.
const MOST_REMEMBERED: usize = 6_000_000;

pub(super) struct Beam<S: Space> {
    space: Arc<S>,
    width: usize,
    /// The positions that are being played on from, all after the same number of moves.
    nodes: Vec<S::Node>,
    parent: usize,
    /// The moves from `nodes[parent]` that have not been tried, the next one last.
    untried: Vec<Move>,
    candidates: Vec<Child>,
    seen: HashSet<u64, BuildHasherDefault<Unmixed>>,
    /// Each level's nodes have their parent's place here, and the move from there.
    history: Vec<Vec<(u32, Move)>>,
    has_left_lines_out: bool,
}

struct Child {
    /// The cost and then the order of finding, so that ties do not hang on how the library sorts.
    rank: (i32, u32),
    came_by: (u32, Move),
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

impl<S: Space> Beam<S> {
    pub fn new(space: Arc<S>, first_moves: &[Move], width: usize) -> Self {
        Self {
            nodes: vec![space.root()],
            space,
            width,
            parent: 0,
            untried: first_moves.iter().rev().copied().collect(),
            candidates: Vec::new(),
            seen: HashSet::default(),
            history: Vec::new(),
            has_left_lines_out: false,
        }
    }

    fn go_to_the_next_node(&mut self) -> Finding {
        self.parent += 1;
        if self.parent == self.nodes.len() {
            self.keep_the_best();
            if self.nodes.is_empty() && !self.has_left_lines_out {
                return Finding::Exhausted;
            }
            let horizon = self.space.horizon().min(MOST_REMEMBERED / self.width);
            if self.nodes.is_empty() || self.history.len() >= horizon {
                return Finding::Incomplete;
            }
        }
        self.space.moves(&self.nodes[self.parent], &mut self.untried);
        self.untried.reverse();
        Finding::NothingYet
    }

    /// Makes the best candidates the nodes of the next level.
    fn keep_the_best(&mut self) {
        if self.candidates.len() > self.width {
            self.candidates.select_nth_unstable_by_key(self.width, |it| it.rank);
            self.candidates.truncate(self.width);
            self.has_left_lines_out = true;
        }
        self.candidates.sort_unstable_by_key(|it| it.rank);
        let kept: Vec<(u32, Move)> = self.candidates.drain(..).map(|it| it.came_by).collect();
        let child = |&(parent, step): &(u32, Move)| match self
            .space
            .after(&self.nodes[parent as usize], step)
        {
            After::Open(child) => child,
            _ => unreachable!("it was open a moment ago"),
        };
        self.nodes = kept.iter().map(child).collect();
        self.history.push(kept);
        self.seen.clear();
        self.parent = 0;
    }

    fn line_ending_in(&self, last: Move) -> Vec<Move> {
        let (mut moves, mut parent) = (vec![last], self.parent);
        for level in self.history.iter().rev() {
            let (before, step) = level[parent];
            moves.push(step);
            parent = before as usize;
        }
        moves.reverse();
        moves
    }
}

impl<S: Space> Search for Beam<S> {
    fn try_a_move(&mut self) -> Finding {
        let Some(step) = self.untried.pop() else { return self.go_to_the_next_node() };
        match self.space.after(&self.nodes[self.parent], step) {
            After::Goal => return Finding::Line(self.line_ending_in(step)),
            After::Open(child) if self.seen.insert(self.space.fingerprint(&child)) => {
                let rank = (self.space.cost(&child), self.candidates.len() as u32);
                self.candidates.push(Child { rank, came_by: (self.parent as u32, step) });
            }
            _ => {}
        }
        Finding::NothingYet
    }
}
