//! A search that keeps to the lines of play whose keys are easy enough for a player.

use super::space::{After, Space};
use crate::engine::{Game, Spin};
use crate::replay::Claim;
use crate::search::{Move, SoftDrop};

/// Another space, less the lines whose moves' [difficulties](SoftDrop::difficulty) add up to more
/// than a limit.
pub(super) struct EasyKeys<S> {
    space: S,
    start: Game,
    limit: u32,
    goal_is_a_clear: bool,
}

#[derive(Clone)]
pub(super) struct Node<Inner> {
    inner: Inner,
    game: Game,
    difficulty_left: u32,
}

impl<S> EasyKeys<S> {
    pub fn new(space: S, game: &Game, goal: &Claim, limit: u32) -> Self {
        Self { space, start: game.clone(), limit, goal_is_a_clear: matches!(goal, Claim::Clear(_)) }
    }
}

impl<S: Space> Space for EasyKeys<S> {
    type Node = Node<S::Node>;

    fn root(&self) -> Self::Node {
        Node { inner: self.space.root(), game: self.start.clone(), difficulty_left: self.limit }
    }

    fn horizon(&self) -> usize {
        self.space.horizon()
    }

    fn moves(&self, node: &Self::Node, moves: &mut Vec<Move>) {
        self.space.moves(&node.inner, moves);
    }

    fn after(&self, node: &Self::Node, step: Move) -> After<Self::Node> {
        let mut limit = node.difficulty_left;
        match self.space.after(&node.inner, step) {
            After::DeadEnd => After::DeadEnd,
            After::Goal => {
                // A T-spin cannot be made without a soft drop, so the one that is asked for is free.
                if self.goal_is_a_clear && step.placement.spin() != Spin::None {
                    limit = limit.max(SoftDrop::ToTheFloor.difficulty());
                }
                step.difficulty_within(limit, &node.game).map_or(After::DeadEnd, |_| After::Goal)
            }
            After::Open(inner) => {
                let Some(difficulty) = step.difficulty_within(limit, &node.game) else {
                    return After::DeadEnd;
                };
                let mut game = node.game.clone();
                step.make(&mut game);
                After::Open(Node { inner, game, difficulty_left: limit - difficulty })
            }
        }
    }

    fn fingerprint(&self, node: &Self::Node) -> u64 {
        self.space.fingerprint(&node.inner) ^ u64::from(node.difficulty_left)
    }

    fn cost(&self, node: &Self::Node) -> i32 {
        self.space.cost(&node.inner)
    }
}
