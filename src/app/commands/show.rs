//! `blocktape show`

use serde::Serialize;
use serde_json::Value;

use super::position;
use crate::app::{cli, output};
use crate::engine::{Cells, Game, Seat, Winner, row_text};
use crate::home::problem::Result;
use crate::replay::OtherBoard;
use crate::word::Word;

#[derive(Serialize)]
pub(super) struct GameJson {
    rules: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Vec<String>>,
    /// A file of several games says which of them this is, and how many there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_board: Option<OtherBoardJson>,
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
struct OtherBoardJson {
    rows: Vec<String>,
    pending: u32,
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
    chain: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dug: Option<u32>,
    #[serde(flatten)]
    versus: Option<VersusState>,
}

#[derive(Serialize)]
struct VersusState {
    pending: u64,
    sent: u32,
    risen: u32,
    /// Only a match has it, and there it is null until a player tops out.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Value>,
}

/// Returns a player's number, `"draw"`, or null.
pub(super) fn winner_json(winner: Option<Winner>) -> Value {
    match winner.map(Winner::seat) {
        Some(Some(seat)) => seat.number().into(),
        Some(None) => Winner::Draw.word().into(),
        None => Value::Null,
    }
}

pub(super) fn run(args: &cli::Show) -> Result<()> {
    let (replay, number) = position::load_round(&args.file, args.side.round)?;
    let replay = position::as_chosen(replay, &args.file, &args.side)?;
    let number = (number.rounds > 1).then_some(number);
    let game = replay.game_at(position::moment(&replay, &args.when));
    let source = replay.setup().source().map(Word::word);
    let players = &replay.header().players;
    let names = replay.setup().seats().iter().map(|&seat| players.names()[seat].clone());
    let names = (players.names() != &["", ""]).then(|| names.collect());
    let other_board =
        replay.header().other_board.as_ref().map(|OtherBoard { rows, pending }| OtherBoardJson {
            rows: rows.iter().map(|row| row_text(row).to_owned()).collect(),
            pending: *pending,
        });
    if args.json {
        if let Some(number) = number {
            number.note(args.side.round.is_some());
        }
        let (round, rounds) = number.map(|it| (it.round, it.rounds)).unzip();
        return output::print_json(&GameJson {
            source,
            players: names,
            round,
            rounds,
            comment: replay.comment().map(str::to_owned),
            other_board,
            ..state(&game)
        });
    }
    // These lines are comments, so that the output can still be pasted into a script.
    let mut text = game.to_string();
    for (seat, name) in Seat::BOTH.iter().zip(players.names()).filter(|(_, name)| !name.is_empty())
    {
        text += &format!("# Player {seat} is {name}.\n");
    }
    if let Some(number) = number {
        text += &format!("# This is {number}.\n");
    }
    if let Some(OtherBoardJson { rows, pending }) = other_board {
        text += &format!("# The other board, with {pending} pending:\n");
        text.extend(rows.iter().map(|row| format!("# |{row}|\n")));
        text += "# +----------+\n";
    }
    text.extend(replay.comment().map(|comment| format!("# Comment: {comment}\n")));
    output::print(text)
}

pub(super) fn state(game: &Game) -> GameJson {
    let piece = game.piece().zip(game.piece_cells());
    GameJson {
        rules: game.rules().word(),
        source: None,
        players: None,
        round: None,
        rounds: None,
        comment: None,
        other_board: None,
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
            chain: game.rules().properties().has_chain.then(|| game.chain()),
            dug: game.garbage_goal().map(|_| game.dug()),
            versus: game.is_versus().then(|| VersusState {
                pending: game.pending(),
                sent: game.sent(),
                risen: game.risen(),
                winner: game.seat().map(|_| winner_json(game.winner())),
            }),
        }),
    }
}
