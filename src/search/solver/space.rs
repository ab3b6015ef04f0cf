//! What the two ways of searching know of a goal.

use crate::search::keys::Move;

/// The positions on the way to one goal.
pub(super) trait Space: Send + Sync + 'static {
    type Node: Clone + Send;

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

/// One pass through a space, which is made a move at a time so that the caller can stop it.
pub(super) trait Search: Send {
    fn try_a_move(&mut self) -> Finding;
}

pub(super) enum Finding {
    NothingYet,
    /// These moves seem to reach the goal. The search can go on if their keys do not.
    Line(Vec<Move>),
    /// Every line has been tried.
    Exhausted,
    /// The pass has ended, but it left some lines out.
    Incomplete,
}
