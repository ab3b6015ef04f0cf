//! The options of the commands for matches.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::values::{milliseconds, pace};
use crate::app::times::timeout;
use crate::search::bot::{DEFAULT_EFFORT, MAX_EFFORT};
use crate::versus::BotLevel;

const MAX_GAMES: u32 = 100_000;

#[derive(Args)]
pub(crate) struct Duel {
    /// `builtin`, `builtin:EFFORT`, `level:N`, or a command that speaks the Tetris Bot Protocol
    #[arg(value_parser = entrant)]
    pub a: Entrant,
    /// The other bot
    #[arg(value_parser = entrant)]
    pub b: Entrant,
    /// An even number, since each seed is played from both sides
    #[arg(long, value_name = "N", default_value = "20", value_parser = games)]
    pub games: u32,
    /// The seed of the first pair of games; each later pair has the next
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// A match that reaches this many pieces a side is a draw
    #[arg(long, value_name = "N", default_value = "1000", value_parser = value_parser!(u32).range(1..=100_000))]
    pub pieces: u32,
    /// Pieces a second in game time; a level keeps its own
    #[arg(long, value_name = "N", default_value = "2", value_parser = pace)]
    pub pace: f64,
    /// The milliseconds that a command gets before it is asked for each move
    #[arg(long, value_name = "MS", default_value = "10", value_parser = milliseconds)]
    pub think: u64,
    /// How long it may then take to answer
    #[arg(long, value_name = "T", default_value = "5s", value_parser = timeout)]
    pub timeout: Duration,
    /// Keep each match as a file in this folder
    #[arg(long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    /// Let --out replace files
    #[arg(long)]
    pub force: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

/// A bot in a duel, with the words that named it.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub name: String,
    pub kind: EntrantKind,
}

#[derive(Clone, Copy)]
pub(crate) enum EntrantKind {
    BuiltIn { effort: u32 },
    Level(BotLevel),
    Command,
}

fn entrant(text: &str) -> Result<Entrant, String> {
    let kind = match text.to_lowercase().trim().split_once(':') {
        None if text.trim().eq_ignore_ascii_case("builtin") => {
            EntrantKind::BuiltIn { effort: DEFAULT_EFFORT }
        }
        Some(("builtin", effort)) => {
            let effort = effort.parse().ok().filter(|it| (1..=MAX_EFFORT).contains(it));
            EntrantKind::BuiltIn {
                effort: effort.ok_or(format!("use an effort from 1 to {MAX_EFFORT}"))?,
            }
        }
        Some(("level", number)) => EntrantKind::Level(bot_level(number)?),
        _ => EntrantKind::Command,
    };
    Ok(Entrant { name: text.to_owned(), kind })
}

pub(super) fn bot_level(text: &str) -> Result<BotLevel, String> {
    let level = text.parse().ok().and_then(BotLevel::new);
    level.ok_or_else(|| format!("use a level from 1 to {}", BotLevel::COUNT))
}

fn games(text: &str) -> Result<u32, String> {
    let games =
        text.parse().ok().filter(|it: &u32| (2..=MAX_GAMES).contains(it) && it.is_multiple_of(2));
    games.ok_or_else(|| format!("games come in pairs, so use an even number from 2 to {MAX_GAMES}"))
}
