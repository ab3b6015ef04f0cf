//! The same pieces and moves in falling-tetromino-engine.

use std::sync::Arc;
use std::time::Duration;

use blocktape::{Action, Piece, Replay};
use falling_tetromino_engine::prelude_base::{
    Button, GameRng, Input, SuperRot, Tetromino, TetrominoGenerator,
};
use falling_tetromino_engine::prelude_generic::Game;

const TICK: Duration = Duration::from_nanos(16_666_667);

#[derive(Clone)]
pub struct Listed {
    pieces: Arc<[Tetromino]>,
    dealt: usize,
}

impl TetrominoGenerator for Listed {
    fn from_rng(_: &mut GameRng) -> Self {
        Self { pieces: Arc::new([]), dealt: 0 }
    }

    fn using_rng<'a>(&'a mut self, _: &'a mut GameRng) -> impl Iterator<Item = Tetromino> + 'a {
        // Past the last piece played, anything will do for the preview.
        std::iter::repeat_with(|| {
            self.dealt += 1;
            self.pieces.get(self.dealt - 1).copied().unwrap_or(Tetromino::O)
        })
    }
}

pub type Peer = Game<Listed, SuperRot, Tetromino>;

/// Everything is translated beforehand, so that only the peer's own work is timed.
pub struct Run {
    pieces: Listed,
    inputs: Vec<(Duration, Input)>,
}

impl Run {
    pub fn new(replay: &Replay, moves: &[(u32, Action)]) -> Self {
        let mut game = replay.player().game().clone();
        let (mut pieces, mut inputs) = (Vec::new(), Vec::new());
        for &(tick, action) in moves {
            game.wait(tick - game.tick());
            if action == Action::Drop {
                pieces.extend(game.piece().map(tetromino));
            }
            game.apply(action);
            // Its inputs are buttons: one left down would repeat, or act on the next piece.
            let button = button(action);
            inputs.extend(
                [Input::Activate(button), Input::Deactivate(button)].map(|it| (TICK * tick, it)),
            );
        }
        Self { pieces: Listed { pieces: pieces.into(), dealt: 0 }, inputs }
    }

    pub fn play(&self) -> Peer {
        let mut game = Peer::builder()
            .seed(0)
            .tetromino_generator(self.pieces.clone())
            .spawn_delay(Duration::ZERO)
            .line_clear_duration(Duration::ZERO)
            .send_notifications(false)
            .build();
        for &(time, input) in &self.inputs {
            game.update(time, Some(input)).expect("the peer's game goes on");
        }
        game
    }
}

/// As `blocktape::Game::board` gives it.
pub fn board(game: &Peer) -> Vec<String> {
    let cell = |cell: &Option<Tetromino>| cell.map_or(".".to_owned(), |piece| format!("{piece:?}"));
    let rows = game.state().board.iter().map(|(row, _)| row.iter().map(cell).collect());
    let mut rows: Vec<String> = rows.collect();
    rows.resize(20, ".".repeat(10));
    rows.reverse();
    rows
}

fn tetromino(piece: Piece) -> Tetromino {
    let is_same = |theirs: &Tetromino| format!("{theirs:?}") == piece.to_string();
    Tetromino::VARIANTS.into_iter().find(is_same).expect("both have the same seven letters")
}

fn button(action: Action) -> Button {
    match action {
        Action::Left => Button::MoveLeft,
        Action::Right => Button::MoveRight,
        Action::Ccw => Button::RotateLeft,
        Action::Cw => Button::RotateRight,
        Action::Flip => Button::Rotate180,
        Action::Drop => Button::DropHard,
        other => unreachable!("the bot does not use {other} in modern"),
    }
}
