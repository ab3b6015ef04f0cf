//! The shapes and kick tests of modern and league, with every turn written out.

use super::{Cell, Falling, Move, Rules};

/// Columns right and rows up.
pub type Kick = (i32, i32);

pub fn cells(piece: Falling) -> [Cell; 4] {
    let (side, mut cells) = match piece.kind {
        b'I' => (4, [(0, 1), (1, 1), (2, 1), (3, 1)]),
        b'J' => (3, [(0, 0), (0, 1), (1, 1), (2, 1)]),
        b'L' => (3, [(2, 0), (0, 1), (1, 1), (2, 1)]),
        b'O' => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
        b'S' => (3, [(1, 0), (2, 0), (0, 1), (1, 1)]),
        b'T' => (3, [(1, 0), (0, 1), (1, 1), (2, 1)]),
        _ => (3, [(0, 0), (1, 0), (1, 1), (2, 1)]),
    };
    for _ in 0..piece.facing {
        cells = cells.map(|(x, y)| (side - 1 - y, x));
    }
    cells.map(|(x, y)| (piece.x + x, piece.y + y))
}

/// One piece turning one way from one facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub rules: Rules,
    pub kind: char,
    pub from: usize,
    pub way: Move,
}

impl Turn {
    pub fn all(rules: Rules, kinds: &str) -> impl Iterator<Item = Self> {
        let mut turns = Vec::new();
        for kind in kinds.chars() {
            for from in 0..4 {
                turns.extend([Move::Cw, Move::Ccw, Move::Flip].map(|way| Self {
                    rules,
                    kind,
                    from,
                    way,
                }));
            }
        }
        turns.into_iter()
    }

    pub fn to(self) -> usize {
        match self.way {
            Move::Cw => (self.from + 1) % 4,
            Move::Flip => (self.from + 2) % 4,
            _ => (self.from + 3) % 4,
        }
    }

    pub fn tests(self) -> &'static [Kick] {
        if self.rules == Rules::League { self.league_tests() } else { self.modern_tests() }
    }

    fn league_tests(self) -> &'static [Kick] {
        match (self.kind == 'I', self.from, self.to()) {
            (true, 0, 1) => &[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
            (true, 1, 0) => &[(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
            (true, 1, 2) => &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
            (true, 2, 1) => &[(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
            (true, 2, 3) => &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
            (true, 3, 2) => &[(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
            (true, 3, 0) => &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
            (true, 0, 3) => &[(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)],
            (true, 0, 2) => &[(0, 0), (0, 1)],
            (true, 2, 0) => &[(0, 0), (0, -1)],
            (true, 1, 3) => &[(0, 0), (1, 0)],
            (true, 3, 1) => &[(0, 0), (-1, 0)],
            (false, 0, 2) => &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
            (false, 2, 0) => &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
            (false, 1, 3) => &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
            (false, 3, 1) => &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
            _ => self.modern_tests(),
        }
    }

    fn modern_tests(self) -> &'static [Kick] {
        match (self.kind == 'I', self.from, self.to()) {
            (false, 0, 1) => &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
            (false, 1, 0) => &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            (false, 1, 2) => &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            (false, 2, 1) => &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
            (false, 2, 3) => &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
            (false, 3, 2) => &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
            (false, 3, 0) => &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
            (false, 0, 3) => &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
            (true, 0, 1) => &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
            (true, 1, 0) => &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
            (true, 1, 2) => &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
            (true, 2, 1) => &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
            (true, 2, 3) => &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
            (true, 3, 2) => &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
            (true, 3, 0) => &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
            (true, 0, 3) => &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
            _ => &[(0, 0), (0, 1), (1, 0), (-1, 0)],
        }
    }

    /// Where a test would put a piece that makes this turn.
    pub fn tried(self, piece: Falling, (right, up): Kick) -> Falling {
        Falling { facing: self.to(), ..piece.moved(right, -up) }
    }
}
