//! A depth-first search of every line, which is how the solver can be sure that there is no answer.

use std::sync::Arc;
use std::vec;

use super::space::{After, Finding, Search, Space};
use crate::search::keys::Move;

const VISITED_SLOTS: usize = 1 << 24;
/// No search of every line could finish past this depth.
const DEEPEST: usize = 64;

pub(super) struct DepthFirst<S: Space> {
    space: Arc<S>,
    /// Each position of the line that is being tried, with the moves from it that are left.
    path: Vec<(S::Node, vec::IntoIter<Move>)>,
    line: Vec<Move>,
    /// A hash table of fingerprints, in which a newcomer takes the place of any other.
    visited: Vec<u64>,
    has_left_lines_out: bool,
}

impl<S: Space> DepthFirst<S> {
    pub fn new(space: Arc<S>, first_moves: Vec<Move>) -> Self {
        Self {
            path: vec![(space.root(), first_moves.into_iter())],
            space,
            line: Vec::new(),
            visited: vec![0; VISITED_SLOTS],
            has_left_lines_out: false,
        }
    }

    fn visit(&mut self, step: Move, node: S::Node) {
        let fingerprint = self.space.fingerprint(&node).max(1);
        let slot = &mut self.visited[fingerprint as usize % VISITED_SLOTS];
        if std::mem::replace(slot, fingerprint) == fingerprint {
            return;
        }
        if self.path.len() >= DEEPEST {
            self.has_left_lines_out = true;
            return;
        }
        let mut moves = Vec::with_capacity(96);
        self.space.moves(&node, &mut moves);
        self.path.push((node, moves.into_iter()));
        self.line.push(step);
    }
}

impl<S: Space> Search for DepthFirst<S> {
    fn try_a_move(&mut self) -> Finding {
        let Some((node, untried)) = self.path.last_mut() else {
            return if self.has_left_lines_out { Finding::Incomplete } else { Finding::Exhausted };
        };
        let Some(step) = untried.next() else {
            self.path.pop();
            self.line.pop();
            return Finding::NothingYet;
        };
        match self.space.after(node, step) {
            After::Goal => return Finding::Line([self.line.as_slice(), &[step]].concat()),
            After::Open(child) => self.visit(step, child),
            After::DeadEnd => {}
        }
        Finding::NothingYet
    }
}
