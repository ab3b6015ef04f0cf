//! The options of the commands for studying and sharing games.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};

use super::values::{Side, When, pace, word};
use crate::app::times::{ticks, timeout};
use crate::render::{Effects, Style};

/// The rounds and players to take, for the commands that take many.
#[derive(Args)]
pub(crate) struct Selection {
    /// In a match, the player to follow, by number or by name; `all` takes both
    #[arg(long, value_name = "N")]
    pub player: Option<String>,
    /// Only this round of a match, or this game of a file that has several [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub round: Option<u16>,
}

impl Selection {
    pub fn has_all_players(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.eq_ignore_ascii_case("all"))
    }

    /// Returns the numbers of the chosen rounds, in a file that has so many.
    pub fn rounds_among(&self, rounds: usize) -> RangeInclusive<usize> {
        self.round.map_or(1..=rounds, |round| round.into()..=round.into())
    }
}

#[derive(Args)]
pub(crate) struct Show {
    /// The game
    pub file: PathBuf,
    #[command(flatten)]
    pub when: When,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub side: Side,
}

#[derive(Args)]
pub(crate) struct Log {
    /// Games, or folders of them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Print one table, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Add what the player saw before each move, and whether they won
    #[arg(long)]
    pub positions: bool,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
pub(crate) struct Share {
    /// The game
    pub file: PathBuf,
    /// Print a link that opens it in the web page at this address
    #[arg(long, value_name = "BASE")]
    pub link: Option<String>,
    /// Include the players' names, which are otherwise left out
    #[arg(long)]
    pub names: bool,
    /// Open just after this many pieces have locked, on the side of --player
    #[arg(long, value_name = "N")]
    pub piece: Option<u32>,
    /// Hold only that position, as its player saw it, in under 500 characters
    #[arg(long, conflicts_with = "names")]
    pub position: bool,
    /// A line of up to 200 characters, for whoever opens it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub comment: Option<String>,
    #[command(flatten)]
    pub side: Side,
}

#[derive(Args)]
pub(crate) struct Convert {
    /// The game
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// Ends in .replay or .script; `-` prints a script
    pub out: PathBuf,
    #[command(flatten)]
    pub when: When,
    /// Leave out the checks and `expect`s, for editing by hand
    #[arg(long)]
    pub plain: bool,
    /// Save the intact start of a damaged recording
    #[arg(long)]
    pub salvage: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub side: Side,
}

#[derive(Args)]
pub(crate) struct Export {
    /// The game
    pub file: PathBuf,
    /// Ends in .png or .gif
    pub out: PathBuf,
    #[command(flatten)]
    pub when: When,
    /// Draw the analysis board with its graph, at the next move after --at or --piece, or else on the game's story
    #[arg(long)]
    pub board: bool,
    /// A GIF's first moment [default: 0]
    #[arg(long, value_name = "T", value_parser = ticks)]
    pub start: Option<u32>,
    /// A GIF's last moment [default: the end]
    #[arg(long, value_name = "T", value_parser = ticks)]
    pub end: Option<u32>,
    /// Show a GIF at this many pieces a second, whatever the game's own waits
    #[arg(long, value_name = "N", value_parser = pace)]
    pub pace: Option<f64>,
    /// How a modern game is drawn; a classic one is always retro
    #[arg(long, value_name = "LOOK", default_value = "retro", value_parser = word::<Style>(), ignore_case = true)]
    pub look: Style,
    /// The colours: a theme that is built in, such as amber, or one from your themes folder
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// How much of the modern look's effects a GIF shows
    #[arg(long, value_name = "LEVEL", default_value = "full", value_parser = word::<Effects>(), ignore_case = true)]
    pub effects: Effects,
    /// Picture pixels to a game pixel
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..=16))]
    pub scale: u8,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub side: Side,
}

#[derive(Args)]
pub(crate) struct Solve {
    /// The game, which is played on from its end, or from --at or --piece
    pub file: PathBuf,
    #[command(flatten)]
    pub when: When,
    /// An `expect` condition to reach instead of the file's goal; a number means at least
    #[arg(long, value_name = "CONDITION")]
    pub until: Option<String>,
    /// The most locks to add [default: what the file's goal allows, or its named pieces]
    #[arg(long, value_name = "N")]
    pub within: Option<u32>,
    /// Give up after this long
    #[arg(long, value_name = "T", default_value = "60s", value_parser = timeout)]
    pub timeout: Duration,
    #[command(flatten)]
    pub side: Side,
}

#[derive(Subcommand)]
pub(crate) enum Fumen {
    /// Print a modern script of a fumen's board
    Import {
        /// A fumen string, or a link or any text that has one; `-` reads standard input
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// The page to take
        #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u32).range(1..))]
        page: u32,
        /// Deal the pieces of the later pages too
        #[arg(long)]
        pages: bool,
    },
    /// Print a game's board as a fumen string
    Export {
        /// The game
        file: PathBuf,
        #[command(flatten)]
        when: When,
        #[command(flatten)]
        side: Side,
        /// A page for each piece locked by then
        #[arg(long)]
        pages: bool,
    },
}

#[derive(Args)]
pub(crate) struct Import {
    /// Replays, texts with Jstris codes, .zip and .gz files of them, or folders to search
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Your name in those games, so that Insights reports on yours [default: the `name` setting].
    /// A Jstris replay names nobody, and is yours only if you give this
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
}
