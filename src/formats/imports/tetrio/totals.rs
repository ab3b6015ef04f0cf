//! What a file says of how its game ended, which the reading must agree with.

use serde::Deserialize;

use crate::engine::{EMPTY, FILLER, Game};
use crate::error::{Error, ErrorKind};

/// All 40 rows, top first.
pub(super) type Board = Vec<Vec<Option<String>>>;

#[derive(Deserialize)]
pub(super) struct Stats {
    piecesplaced: u32,
    lines: u32,
    score: Option<u64>,
    /// The game's length in milliseconds. Only the new layout has it here.
    pub finaltime: Option<f64>,
    #[serde(default)]
    garbage: GarbageStats,
}

#[derive(Default, Deserialize)]
struct GarbageStats {
    attack: Option<u64>,
}

pub(super) struct Totals {
    pub pieces: u32,
    lines: u32,
    score: Option<u64>,
    attack: Option<u64>,
    board: Option<Board>,
}

impl Totals {
    /// A game without garbage does not count its attack.
    pub fn new(stats: Stats, board: Option<Board>, has_garbage: bool) -> Self {
        let Stats { piecesplaced: pieces, lines, score, garbage, .. } = stats;
        Self { pieces, lines, score, attack: garbage.attack.filter(|_| has_garbage), board }
    }

    pub fn compare(&self, game: &Game) -> Result<(), Error> {
        // In an old file a piece is now and then dropped from a row higher, which changes only its points.
        let figures = [
            ("pieces", Some(self.pieces.into()), game.pieces().into(), 0),
            ("lines", Some(self.lines.into()), game.lines().into(), 0),
            ("lines of attack", self.attack, game.attack().into(), 0),
            ("points", self.score, game.score(), self.pieces.into()),
        ];
        let differ = |how: String| {
            Err(Error::new(
                ErrorKind::Damaged,
                format!("the game does not match its own totals: {how}"),
            ))
        };
        for (name, said, found, leeway) in figures {
            if let Some(said) = said.filter(|said: &u64| said.abs_diff(found) > leeway) {
                return differ(format!("the file has {said} {name}, but its keys give {found}"));
            }
        }
        let tile = |cell: &Option<String>| match cell.as_deref().map(str::as_bytes) {
            None => EMPTY,
            Some(&[letter]) => letter.to_ascii_uppercase(),
            Some(_) => FILLER,
        };
        let is_ours = |board: &Board| {
            board.iter().flatten().map(tile).eq(game.tiles().as_flattened().iter().copied())
        };
        if self.board.as_ref().is_some_and(|board| !is_ours(board)) {
            return differ("its keys give another board than the file's".to_owned());
        }
        Ok(())
    }
}
