//! `blocktape log`

use serde::Serialize;
use serde_json::Value;

use super::batch::{Batch, BatchGame};
use super::{ExitStatus, log_table};
use crate::app::paths::shown;
use crate::app::{cli, output};
use crate::engine::{Cells, Game};
use crate::home::problem::Result;
use crate::replay::Replay;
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
    player: Option<Value>,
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
    #[serde(flatten)]
    position: Option<PositionBefore>,
}

/// What the player saw as a piece spawned, and how the match ended for them.
#[derive(Serialize)]
pub(super) struct PositionBefore {
    pub board: Vec<String>,
    pub falling: Option<&'static str>,
    hold: Option<&'static str>,
    pub next: Option<String>,
    pub pending: u64,
    pub chain: u32,
    pub won: Option<bool>,
}

impl PositionBefore {
    fn new(game: &Game, won: Option<bool>) -> Self {
        Self {
            board: game.board(),
            falling: game.piece().map(Word::word),
            hold: game.hold().map(Word::word),
            next: previews(game),
            pending: game.pending(),
            chain: game.chain(),
            won,
        }
    }

    /// Returns the stack's rows, and then a line of the other figures.
    fn text(&self) -> String {
        let stack = self.board.iter().skip_while(|row| row.chars().all(|cell| cell == '.'));
        let rows: String = stack.map(|row| format!("    |{row}|\n")).collect();
        let [falling, hold, next] =
            [self.falling, self.hold, self.next.as_deref()].map(|word| word.unwrap_or("none"));
        let won = self.won.map_or("", |won| if won { ", won yes" } else { ", won no" });
        let (pending, chain) = (self.pending, self.chain);
        let figures = format!(
            "falling {falling}, hold {hold}, next {next}, pending {pending}, chain {chain}"
        );
        format!("\n{rows}    +----------+  {figures}{won}\n")
    }
}

/// Returns the letters of the coming pieces, if the rules show them.
pub(super) fn previews(game: &Game) -> Option<String> {
    game.rules().properties().has_previews.then(|| game.next().map(Word::word).concat())
}

/// Returns `None` unless the game is a match that was played to its end.
fn has_won(replay: &Replay) -> Option<bool> {
    replay.last().winner().map(|winner| winner.seat() == Some(replay.seat()))
}

pub(super) fn run(args: &cli::Log) -> Result<ExitStatus> {
    let batch = Batch::new(&args.files, &args.selection);
    if args.csv {
        output::print(log_table::headings(args.positions))?;
    }
    // A long game's log is too large to hold, so it is made while it is printed.
    batch.print_each(
        |game| if args.positions { has_won(&game.replay) } else { None },
        |game, won| {
            let path = shown(&game.path);
            let mut text = if args.json || args.csv { String::new() } else { batch.heading(game) };
            for entry in log(&game.replay) {
                let position = args.positions.then(|| PositionBefore::new(&entry.turn.before, won));
                text += &match (args.csv, args.json) {
                    (true, _) => log_table::row(&path, game, &entry, position),
                    (_, true) => output::json(&EntryJson {
                        path: batch.has_many_files.then_some(&path),
                        position,
                        ..entry_json(game, &entry)
                    }),
                    _ => {
                        format!("{}{entry}\n", position.map(|seen| seen.text()).unwrap_or_default())
                    }
                };
                if text.len() >= PRINTED_BYTES {
                    output::print(std::mem::take(&mut text))?;
                }
            }
            output::print(text)
        },
    )
}

fn entry_json(game: &BatchGame, entry: &LogEntry) -> EntryJson<'static> {
    let (lock, presses, par) = (entry.turn.lock, entry.presses, entry.par);
    let in_versus = |lines: u32| entry.turn.before.is_versus().then_some(lines);
    EntryJson {
        path: None,
        round: game.round(),
        player: game.player(),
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
        position: None,
    }
}
