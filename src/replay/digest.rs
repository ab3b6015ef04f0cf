//! The small check of a game's state. Part of both formats, so frozen: see docs/reference/recordings.md.

use crate::engine::{EMPTY, Game, Piece, Status};

pub(crate) fn status_code(status: Status) -> u8 {
    match status {
        Status::Playing => 0,
        Status::Over => 1,
        Status::Finished => 2,
    }
}

pub(crate) fn letter_or_empty(piece: Option<Piece>) -> u8 {
    piece.map_or(EMPTY, Piece::letter)
}

pub(crate) fn digest(game: &Game) -> u16 {
    let cells = game.piece_cells().unwrap_or_default().map(|(x, y)| [x as u8, y as u8]);
    let mut figures = [0; 37];
    figures[..4].copy_from_slice(&game.tick().to_le_bytes());
    figures[4..12].copy_from_slice(&game.score().to_le_bytes());
    figures[12..16].copy_from_slice(&game.lines().to_le_bytes());
    figures[16..20].copy_from_slice(&game.pieces().to_le_bytes());
    figures[20] = game.level() as u8;
    figures[21] = status_code(game.status());
    figures[22] = letter_or_empty(game.hold());
    figures[23] = letter_or_empty(game.piece());
    figures[24..32].copy_from_slice(cells.as_flattened());
    figures[32..].copy_from_slice(&game.next().map(Piece::letter));

    let mut crc = crc32fast::Hasher::new();
    crc.update(&figures);
    crc.update(game.tiles().as_flattened());
    if game.is_versus() {
        let totals = [game.pending(), game.sent().into(), game.risen().into()];
        crc.update(totals.map(u64::to_le_bytes).as_flattened());
    }
    if game.rules().properties().has_chain {
        crc.update(&game.chain().to_le_bytes());
    }
    crc.finalize() as u16
}
