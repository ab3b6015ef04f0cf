//! The options of the commands for testers and bot writers.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::new_game::NewGame;
use super::studying::Selection;
use super::values::{Side, When, match_rules, milliseconds, pace};
use crate::app::times::timeout;
use crate::engine::Rules;
use crate::search::bot::{DEFAULT_EFFORT, MAX_EFFORT};

#[derive(Args)]
pub(crate) struct Verify {
    /// Files, and folders to search for .replay and .script files
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Rewrite each script's `expect`s and checks to what the engine gives; an `assert` or a comparison stays
    #[arg(long)]
    pub bless: bool,
    /// Also write a JUnit report, which CI systems show; `-` prints only that
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Let --junit replace a file that is not an earlier report
    #[arg(long, requires = "junit")]
    pub force: bool,
}

#[derive(Args)]
pub(crate) struct Diff {
    /// One game
    pub a: PathBuf,
    /// The other
    pub b: PathBuf,
    /// Compare only where each piece went, whatever the keys and the times
    #[arg(long)]
    pub placements: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
pub(crate) struct Shrink {
    /// The game
    pub file: PathBuf,
    /// The script to write; `-` prints it
    pub out: PathBuf,
    /// Keep this `expect` condition true at some time, such as "score 1200"; a number means at least
    #[arg(long, value_name = "CONDITION", required_unless_present_any = ["command", "against"])]
    pub until: Option<String>,
    /// Keep this other build of blocktape disagreeing with this one
    #[arg(long, value_name = "BINARY", conflicts_with_all = ["until", "command"])]
    pub against: Option<PathBuf>,
    /// Keep this command failing; {} stands for the script being tried
    #[arg(last = true, conflicts_with = "until")]
    pub command: Vec<OsString>,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub side: Side,
}

#[derive(Args)]
pub(crate) struct Effort {
    /// The positions that the built-in bot keeps after each piece; its time grows in step
    #[arg(long, value_name = "E", default_value_t = DEFAULT_EFFORT, value_parser = value_parser!(u32).range(1..=i64::from(MAX_EFFORT)))]
    pub effort: u32,
}

#[derive(Args)]
pub(crate) struct Bot {
    /// The recording to write, or a .script; `-` prints a script
    pub out: PathBuf,
    /// The rule set, modern or league; a league game is practice unless --mode says versus
    #[arg(long, value_name = "R", default_value = "modern", value_parser = match_rules)]
    pub rules: Rules,
    #[command(flatten)]
    pub game: NewGame,
    /// Deal this seed's pieces [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play on from the end of this game, or from --at or --piece
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "mode", "lines", "garbage", "level", "seed"])]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub when: When,
    /// Stop after this many more locks; endless and practice need it
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=1_000_000))]
    pub pieces: Option<u32>,
    /// Pieces a second in the recording, or more where a piece would lock by itself
    #[arg(long, value_name = "N", default_value = "2", value_parser = pace)]
    pub pace: f64,
    #[command(flatten)]
    pub effort: Effort,
    /// Let this program play, over the Tetris Bot Protocol; it is split as a shell would
    #[arg(long, value_name = "COMMAND", conflicts_with = "effort")]
    pub tbp: Option<String>,
    /// The milliseconds that it gets before it is asked for each move
    #[arg(long, value_name = "MS", default_value = "10", requires = "tbp", value_parser = milliseconds)]
    pub think: u64,
    /// How long it may then take to answer
    #[arg(long, value_name = "T", default_value = "5s", requires = "tbp", value_parser = timeout)]
    pub timeout: Duration,
    /// Stop at its first choice that cannot be played, instead of playing a later one
    #[arg(long, requires = "tbp")]
    pub strict: bool,
    /// Write every line that goes to it or comes from it to this file
    #[arg(long, value_name = "FILE", requires = "tbp")]
    pub log: Option<PathBuf>,
    /// Replace OUT and the log if they exist
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub side: Side,
}
