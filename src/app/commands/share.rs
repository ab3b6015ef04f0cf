//! `blocktape share`

use super::position;
use crate::app::{cli, output};
use crate::formats::share::{self, Contents};
use crate::home::problem::{Problem, Result};
use crate::replay::{Bookmark, Comment};
use crate::text::{counted, printable};

pub(super) fn run(args: &cli::Share) -> Result<()> {
    let comment = args.comment.as_deref().map(Comment::new).transpose();
    let comment = comment.map_err(|error| Problem::new(error.to_string()))?;
    let mut game = position::load_as(&args.file, &args.side)?;
    if let Some(piece) = args.piece.filter(|&piece| game.after_piece(piece).is_none()) {
        let pieces = counted(game.last().pieces(), "piece");
        return Err(Problem::at(&args.file, format!("the game has {pieces}, not {piece}")));
    }
    if args.side.player.is_some() && args.piece.is_none() && !args.position {
        game = game.side();
    }
    if args.piece.is_some() || comment.is_some() {
        // A game that was shared before keeps whichever of the two is not given again.
        let old = game.bookmark_for(game.seat()).unwrap_or_default();
        let comment = comment.unwrap_or(old.comment);
        game = game.with_bookmark(Bookmark { piece: args.piece.or(old.piece), comment });
    }
    let contents = match (args.position, args.names) {
        (true, _) => Contents::Position,
        (_, true) => Contents::GameWithNames,
        _ => Contents::Game,
    };
    let code = share::write_as(&game, contents).map_err(|error| Problem::at(&args.file, error))?;
    let line = match &args.link {
        Some(page) => share::link(&printable(page), &code),
        None => code,
    };
    output::print(line + "\n")
}
