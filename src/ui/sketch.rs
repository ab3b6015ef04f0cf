//! A position that is being drawn in the board editor, and its earlier versions.

use crate::engine::{EMPTY_ROW, Game, HEIGHT, Kind, Mode, Piece, Row, Setup, VISIBLE, is_full};

pub(super) const MAX_QUEUE: usize = 200;
const MOST_UNDOS: usize = 1000;

#[derive(Clone, PartialEq)]
pub(super) struct Sketch {
    /// The hidden rows come first. A row may be full.
    rows: [Row; HEIGHT],
    pub held: Option<Piece>,
    /// The piece in play comes first. With none, the seed deals.
    pub queue: Vec<Piece>,
}

impl Default for Sketch {
    fn default() -> Self {
        Self { rows: [EMPTY_ROW; HEIGHT], held: None, queue: Vec::new() }
    }
}

impl Sketch {
    pub fn of(setup: &Setup) -> Self {
        let queue = setup.pieces().iter().copied().take(MAX_QUEUE).collect();
        Self { rows: *Game::new(setup).tiles(), held: setup.held(), queue }
    }

    /// Where a game stands that began with `start`. Until its named pieces have all come, the queue is the rest of those.
    pub fn from_play(start: &Setup, game: &Game) -> Option<Self> {
        let mut sketch = Self::of(&Setup::practice_from(game)?);
        let dealt = game.pieces() as usize
            + 1
            + usize::from(start.held().is_none() && game.hold().is_some());
        if let Some(rest) = start.pieces().get(dealt..) {
            sketch.queue =
                game.piece().into_iter().chain(rest.iter().copied()).take(MAX_QUEUE).collect();
        }
        Some(sketch)
    }

    /// The cell must be a visible one.
    pub fn tile(&mut self, (x, y): (i32, i32)) -> &mut u8 {
        &mut self.rows[HEIGHT - VISIBLE + y as usize][x as usize]
    }

    pub fn clear_the_board(&mut self) {
        self.rows = [EMPTY_ROW; HEIGHT];
    }

    /// Goes through the seven pieces and an empty hold.
    pub fn hold_another(&mut self, is_forward: bool) {
        let count = Piece::ALL.len() + 1;
        let place = usize::from(Piece::number(self.held)) + if is_forward { 1 } else { count - 1 };
        self.held = Piece::ALL.get(place % count).copied();
    }

    pub fn mirror(&mut self) {
        self.rows.iter_mut().for_each(|row| row.reverse());
        for tile in self.rows.as_flattened_mut() {
            *tile = Piece::from_letter(*tile).map_or(*tile, |piece| piece.mirrored().letter());
        }
        self.held.iter_mut().chain(&mut self.queue).for_each(|piece| *piece = piece.mirrored());
    }

    fn setup_with(&self, rows: &[Row], seed: u64) -> Setup {
        let setup = Setup::of(Kind::modern(Mode::Practice))
            .with_seed(seed)
            .with_pieces(&self.queue)
            .with_rows(rows);
        self.held
            .into_iter()
            .fold(setup, |setup, piece| setup?.with_held(piece))
            .expect("practice has a hold, and takes any rows that are not full")
    }

    /// A practice game, without the rows that are full.
    pub fn setup(&self, seed: u64) -> Setup {
        self.setup_with(
            &self.rows.into_iter().filter(|row| !is_full(row)).collect::<Vec<_>>(),
            seed,
        )
    }

    /// The position just as it is drawn.
    pub fn picture(&self, seed: u64) -> Game {
        Game::new(&self.setup_with(&[], seed)).showing(&self.rows)
    }
}

#[derive(Default)]
pub(super) struct Sketchbook {
    pub now: Sketch,
    /// The latest comes last in both.
    earlier: Vec<Sketch>,
    undone: Vec<Sketch>,
    /// What it was when the present step began.
    settled: Sketch,
}

impl Sketchbook {
    /// Makes all that has changed since the last call one step to undo.
    pub fn end_a_step(&mut self) {
        if self.now != self.settled {
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
            self.earlier.push(std::mem::replace(&mut self.settled, self.now.clone()));
            self.undone.clear();
        }
    }

    pub fn open(&mut self, sketch: Sketch) {
        self.end_a_step();
        self.now = sketch;
    }

    pub fn cancel_the_step(&mut self) {
        self.now = self.settled.clone();
    }

    pub fn undo(&mut self) {
        self.end_a_step();
        if let Some(earlier) = self.earlier.pop() {
            self.undone.push(std::mem::replace(&mut self.settled, earlier));
            self.cancel_the_step();
        }
    }

    pub fn redo(&mut self) {
        self.end_a_step();
        if let Some(later) = self.undone.pop() {
            self.earlier.push(std::mem::replace(&mut self.settled, later));
            self.cancel_the_step();
        }
    }
}
