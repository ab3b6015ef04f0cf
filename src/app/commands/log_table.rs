//! `log --csv`

use serde::Serialize;

use super::batch::BatchGame;
use super::log::{PositionBefore, previews};
use crate::engine::TICKS_PER_SECOND;
use crate::search::Stack;
use crate::study::LogEntry;
use crate::word::Word;

const HEADINGS: &str = "file,mode,piece,kind,tick,time,seconds_taken,hold,queue,height,holes,\
rows,clear,combo,back_to_back,all_clear,points,attack,sent,risen,presses,par,round,player";
/// The table has `hold` already. It gains `cells`, since a position is of no use without its move.
const POSITION_HEADINGS: &str = ",board,falling,next,pending,chain,won,cells";

pub(super) fn headings(has_positions: bool) -> String {
    format!("{HEADINGS}{}\n", if has_positions { POSITION_HEADINGS } else { "" })
}

pub(super) fn row(
    file: &str,
    game: &BatchGame,
    entry: &LogEntry,
    position: Option<PositionBefore>,
) -> String {
    let (turn, lock) = (&entry.turn, &entry.turn.lock);
    let seconds = |ticks: u32| format!("{:.3}", f64::from(ticks) / f64::from(TICKS_PER_SECOND));
    let player = game.player().map(|player| player.as_str().map_or(player.to_string(), as_text));
    let (stack, hold) =
        (Stack::of(&turn.before).after_lock(lock), turn.before.hold().map(Word::word));
    let row = (
        (as_text(file), game.replay.setup().kind().title(), lock.number(), lock.piece().word()),
        (lock.tick(), seconds(lock.tick()), seconds(turn.ticks())),
        (hold, previews(&turn.before), stack.height(), stack.covered_cells()),
        (
            lock.rows(),
            lock.clear().word(),
            lock.combo(),
            lock.is_back_to_back(),
            lock.is_all_clear(),
        ),
        (lock.points(), lock.attack(), lock.sent(), lock.risen(), entry.presses, entry.par),
        (game.round(), player),
    );
    let Some(PositionBefore { board, falling, next, pending, chain, won, .. }) = position else {
        return csv_line(row);
    };
    let cells = lock.cells().map(|(x, y)| format!("{x},{y}")).join(" ");
    csv_line((row, board.join("/"), falling, next, pending, chain, won, cells))
}

fn csv_line(row: impl Serialize) -> String {
    let mut table =
        csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(Vec::new());
    table.serialize(row).expect("plain data always goes into memory");
    String::from_utf8_lossy(&table.into_inner().expect("so does a flush")).into_owned()
}

/// A spreadsheet would run a cell that starts as a formula does.
fn as_text(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}
