//! `blocktape log`

use serde::Serialize;

use super::position;
use crate::app::{cli, output};
use crate::engine::Cells;
use crate::home::problem::Result;
use crate::replay::Input;
use crate::study::{LogEntry, log};
use crate::word::Word;

/// Lines are printed in batches of about this many bytes.
const BATCH: usize = 1 << 16;

#[derive(Serialize)]
struct EntryJson<'a> {
    piece: u32,
    kind: &'static str,
    cells: Cells,
    tick: u32,
    #[serde(serialize_with = "as_words")]
    actions: &'a [Input],
    rows: u32,
    clear: &'static str,
    combo: u32,
    back_to_back: bool,
    all_clear: bool,
    points: u64,
    attack: u32,
    presses: Option<u32>,
    par: Option<u32>,
}

fn as_words<S: serde::Serializer>(inputs: &[Input], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_seq(inputs.iter().map(|input| input.stroke.to_string()))
}

pub(super) fn run(args: &cli::Log) -> Result<()> {
    let replay = position::load(&args.file)?;
    let mut text = String::new();
    for entry in log(&replay) {
        text += &if args.json { output::json(&line(&entry)) } else { format!("{entry}\n") };
        if text.len() >= BATCH {
            output::print(std::mem::take(&mut text))?;
        }
    }
    output::print(text)
}

fn line<'a>(entry: &LogEntry<'a>) -> EntryJson<'a> {
    let (lock, inputs, presses, par) =
        (entry.turn.lock, entry.turn.inputs, entry.presses, entry.par);
    EntryJson {
        piece: lock.number(),
        kind: lock.piece().word(),
        cells: lock.cells(),
        tick: lock.tick(),
        actions: inputs,
        rows: lock.rows(),
        clear: lock.clear().word(),
        combo: lock.combo(),
        back_to_back: lock.is_back_to_back(),
        all_clear: lock.is_all_clear(),
        points: lock.points(),
        attack: lock.attack(),
        presses,
        par,
    }
}
