//! The way to an all clear of a given number of rows.
//!
//! Every row that has a cell must be filled, so no piece may stand above those rows.

use super::allowance::Allowance;
use super::space::{After, Space};
use crate::engine::{Game, Hand, Movement, Piece, WIDTH};
use crate::search::keys::Move;
use crate::search::placement::Placement;
use crate::search::stack::Stack;

/// Four such columns fit in a word.
const TALLEST: u32 = 16;

pub(super) struct AllClear {
    root: Node,
    movement: Movement,
    /// The falling piece first.
    queue: Vec<Piece>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    stack: Stack,
    /// Those that are left to clear.
    rows: u32,
    hand: Hand,
    allowance: Allowance,
}

impl AllClear {
    /// One for each number of rows that the cells allow, and whether no other way is possible.
    /// `None` where the reasoning above fails: garbage may rise, or a row hangs over an empty one.
    pub fn each_height(game: &Game, allowance: Allowance) -> Option<(Vec<Self>, bool)> {
        let stack = Stack::of(game);
        if super::bounds::garbage_may_rise(game)
            || stack.used_rows().count_ones() != stack.height()
            || stack.height() > TALLEST
        {
            return None;
        }
        let pieces = |rows: u32| {
            Some(rows * WIDTH as u32 - stack.cells()).filter(|it| it % 4 == 0).map(|it| it / 4)
        };
        let is_possible =
            |rows: &u32| pieces(*rows).is_some_and(|pieces| pieces <= allowance.locks());
        let space = |rows: u32| Self {
            root: Node { stack, rows, hand: Hand::new(game.hold()), allowance },
            movement: game.rulebook().movement,
            queue: game
                .piece()
                .into_iter()
                .chain(game.pieces_to_come())
                .take(3 * rows as usize + 2)
                .collect(),
        };
        let spaces = (stack.height().max(1)..=TALLEST).filter(is_possible).map(space).collect();
        Some((spaces, !(TALLEST + 1..=TALLEST + 2).any(|rows| is_possible(&rows))))
    }
}

impl Space for AllClear {
    type Node = Node;

    fn root(&self) -> Node {
        self.root
    }

    fn horizon(&self) -> usize {
        self.queue.len()
    }

    fn moves(&self, node: &Node, moves: &mut Vec<Move>) {
        let in_hand = node.hand.falling(&self.queue).zip(node.hand.by_holding(&self.queue));
        let (falling, other) = in_hand.expect("the queue has more pieces than the rows take");
        // Swapping like pieces changes nothing, except which of them came from the seed.
        let is_alike = other == falling && node.allowance.after_move(false).is_some();
        for (holds, piece) in
            [(false, falling), (true, other)].into_iter().take(if is_alike { 1 } else { 2 })
        {
            let placements = node.stack.placements_with(&self.movement, piece).into_iter();
            let is_low_enough = |placement: &Placement| u32::from(placement.row()) < node.rows;
            moves.extend(
                placements.filter(is_low_enough).map(|placement| Move { holds, placement }),
            );
        }
    }

    fn after(&self, node: &Node, Move { holds, placement }: Move) -> After<Node> {
        let fits = placement.cells_from_the_floor().iter().all(|&(_, y)| y < node.rows);
        let (true, Some(allowance)) = (fits, node.allowance.after_move(holds)) else {
            return After::DeadEnd;
        };
        let mut child = Node { allowance, hand: node.hand.after_move(holds, &self.queue), ..*node };
        child.rows -= child.stack.place(placement);
        if child.stack.used_rows() == 0 {
            After::Goal
        } else if child.has_a_bad_region() {
            After::DeadEnd
        } else {
            After::Open(child)
        }
    }

    fn fingerprint(&self, node: &Node) -> u64 {
        let hold = u64::from(Piece::number(node.hand.hold.0));
        node.stack.fingerprint(hold | u64::from(node.hand.next) << 8 | u64::from(node.rows) << 16)
    }

    /// The length of the edge between filled and empty cells, with overhangs counting for more.
    fn cost(&self, node: &Node) -> i32 {
        let (columns, inside) = (node.stack.columns, (1 << node.rows) - 1);
        let beside = |x: usize| if x == 0 { inside } else { columns[x - 1] } ^ columns.get(x).unwrap_or(&inside);
        let count = |word: &dyn Fn(usize) -> u64, len: usize| -> u32 {
            let packed = |first: usize| {
                (first..len.min(first + 4)).fold(0, |all, x| all << TALLEST | word(x))
            };
            [0, 4, 8].map(|first| packed(first).count_ones()).iter().sum()
        };
        let overhangs = count(&|x| columns[x] >> 1 & !columns[x], WIDTH);
        (count(&beside, WIDTH + 1) + 4 * overhangs + 2 * node.rows) as i32
    }
}

impl Node {
    /// Whether a wall that no piece can ever cross has gaps on its left that pieces cannot add up to.
    fn has_a_bad_region(&self) -> bool {
        let (columns, inside) = (&self.stack.columns, (1 << self.rows) - 1);
        let gaps_up_to = |x: usize| {
            columns[..=x].iter().map(|column| (inside & !column).count_ones()).sum::<u32>()
        };
        (0..WIDTH - 1).any(|x| columns[x] | columns[x + 1] == inside && gaps_up_to(x) % 4 != 0)
    }
}
