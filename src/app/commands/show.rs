//! `blocktape show`

use serde::Serialize;

use super::position;
use crate::app::{cli, output};
use crate::engine::{Cells, Game};
use crate::home::problem::Result;
use crate::word::Word;

#[derive(Serialize)]
pub(super) struct GameJson {
    rules: &'static str,
    tick: u32,
    score: u64,
    lines: u32,
    pieces: u32,
    status: &'static str,
    board: Vec<String>,
    piece: Option<FallingPiece>,
    boundary: Vec<(i32, i32)>,
    #[serde(flatten)]
    modern: Option<ModernState>,
}

#[derive(Serialize)]
struct FallingPiece {
    kind: &'static str,
    cells: Cells,
}

#[derive(Serialize)]
struct ModernState {
    level: u32,
    hold: Option<&'static str>,
    next: String,
    attack: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    dug: Option<u32>,
}

pub(super) fn run(args: &cli::Show) -> Result<()> {
    let replay = position::load(&args.file)?;
    let game = replay.game_at(position::moment(&replay, &args.when));
    if args.json { output::print_json(&state(&game)) } else { output::print(game.to_string()) }
}

pub(super) fn state(game: &Game) -> GameJson {
    let piece = game.piece().zip(game.piece_cells());
    GameJson {
        rules: game.rules().word(),
        tick: game.tick(),
        score: game.score(),
        lines: game.lines(),
        pieces: game.pieces(),
        status: game.status().word(),
        board: game.board(),
        piece: piece.map(|(kind, cells)| FallingPiece { kind: kind.word(), cells }),
        boundary: game.boundary(),
        modern: game.mode().map(|_| ModernState {
            level: game.level(),
            hold: game.hold().map(Word::word),
            next: game.next().map(Word::word).concat(),
            attack: game.attack(),
            dug: game.garbage_goal().map(|_| game.dug()),
        }),
    }
}
