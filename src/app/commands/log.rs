//! `blocktape log`

use serde::Serialize;

use super::batch::{Batch, BatchGame};
use super::{ExitStatus, log_table};
use crate::app::paths::shown;
use crate::app::{cli, output};
use crate::engine::Cells;
use crate::home::problem::Result;
use crate::study::{LogEntry, log};
use crate::word::Word;

/// Lines are printed in batches of about this many bytes.
const PRINTED_BYTES: usize = 1 << 16;

#[derive(Serialize)]
struct EntryJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    piece: u32,
    kind: &'static str,
    cells: Cells,
    tick: u32,
    actions: Vec<String>,
    rows: u32,
    clear: &'static str,
    combo: u32,
    back_to_back: bool,
    all_clear: bool,
    points: u64,
    attack: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    sent: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    risen: Option<u32>,
    presses: Option<u32>,
    par: Option<u32>,
}

pub(super) fn run(args: &cli::Log) -> Result<ExitStatus> {
    let batch = Batch::new(&args.files, &args.selection);
    if args.csv {
        output::print(log_table::HEADINGS)?;
    }
    // A long game's log is too large to hold, so it is made while it is printed.
    batch.print_each(
        |_| (),
        |game, ()| {
            let path = shown(&game.path);
            let mut text = if args.json || args.csv { String::new() } else { batch.heading(game) };
            for entry in log(&game.replay) {
                text += &match (args.csv, args.json) {
                    (true, _) => log_table::row(&path, game, &entry),
                    (_, true) => output::json(&EntryJson {
                        path: batch.has_many_files.then_some(&path),
                        ..entry_json(game, &entry)
                    }),
                    _ => format!("{entry}\n"),
                };
                if text.len() >= PRINTED_BYTES {
                    output::print(std::mem::take(&mut text))?;
                }
            }
            output::print(text)
        },
    )
}

fn entry_json<'a>(game: &'a BatchGame, entry: &LogEntry) -> EntryJson<'a> {
    let (lock, presses, par) = (entry.turn.lock, entry.presses, entry.par);
    let in_versus = |lines: u32| entry.turn.before.is_versus().then_some(lines);
    EntryJson {
        path: None,
        round: game.round(),
        player: game.player(),
        name: game.player_name(),
        piece: lock.number(),
        kind: lock.piece().word(),
        cells: lock.cells(),
        tick: lock.tick(),
        actions: entry.turn.inputs().map(|input| input.stroke.to_string()).collect(),
        rows: lock.rows(),
        clear: lock.clear().word(),
        combo: lock.combo(),
        back_to_back: lock.is_back_to_back(),
        all_clear: lock.is_all_clear(),
        points: lock.points(),
        attack: lock.attack(),
        sent: in_versus(lock.sent()),
        risen: in_versus(lock.risen()),
        presses,
        par,
    }
}
