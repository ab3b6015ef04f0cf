//! The options of the commands for players.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::new_game::NewGame;
use super::values::{Side, When, speed, title, word};
use super::versus::Match;
use crate::engine::Rules;
use crate::home::WORTHWHILE_PIECES;
use crate::home::settings::MAX_SCALE;

#[derive(Args)]
pub(crate) struct FrontEnd {
    /// Window pixels to a game pixel [default: from the settings, at first 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_SCALE)))]
    pub scale: Option<u32>,
    /// Use this terminal instead of a window
    #[arg(long)]
    pub terminal: bool,
}

/// How a person's games are shown, and where they are recorded.
#[derive(Args)]
pub(crate) struct Session {
    /// Record here instead of the recordings folder; later games get -2, -3 and so on
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Replace the files that are named, if they exist
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub front_end: FrontEnd,
}

const NEW_GAME: [&str; 7] = ["rules", "mode", "lines", "garbage", "level", "seed", "daily"];

#[derive(Args)]
pub(crate) struct Play {
    /// The rule set [default: classic, or modern if --mode or --level is given]
    #[arg(long, value_name = "R", value_parser = word::<Rules>(), ignore_case = true)]
    pub rules: Option<Rules>,
    #[command(flatten)]
    pub game: NewGame,
    /// Deal this seed's pieces; a seeded game does not rank
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Deal today's pieces, the same for everyone on a UTC date; a modern game defaults to sprint
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
    /// Open this puzzle, or take over this game at its end or at --at or --piece
    #[arg(long, value_name = "FILE", conflicts_with_all = NEW_GAME)]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub when: When,
    /// Practise on the board of a fumen, or of a link or any text that has one
    #[arg(long, value_name = "TEXT", conflicts_with_all = NEW_GAME, conflicts_with_all = ["from", "race"])]
    pub fumen: Option<String>,
    /// Play this game's setup against its pace
    #[arg(long, value_name = "FILE", conflicts_with_all = NEW_GAME, conflicts_with = "from")]
    pub race: Option<PathBuf>,
    #[command(flatten)]
    pub session: Session,
    #[command(flatten)]
    pub side: Side,
    #[command(flatten)]
    pub versus: Match,
}

#[derive(Args)]
pub(crate) struct Watch {
    /// The game [default: your latest recording]
    pub file: Option<PathBuf>,
    /// From 0.25 to 16
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    pub speed: f64,
    #[command(flatten)]
    pub when: When,
    #[command(flatten)]
    pub front_end: FrontEnd,
    #[command(flatten)]
    pub side: Side,
}

#[derive(Args)]
pub(crate) struct Review {
    /// Games, or folders of them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print one JSON object for each game, a line each
    #[arg(long)]
    pub json: bool,
    /// Search four times as hard
    #[arg(long)]
    pub deep: bool,
    #[command(flatten)]
    pub selection: super::Selection,
}

#[derive(Args)]
pub(crate) struct Insights {
    /// Games, or folders of them [default: your own games in the home]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The player to report on [default: the one who is in the most matches]
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Only games from this day on, such as 2026-11-30
    #[arg(long, value_name = "DATE", value_parser = crate::home::dates::start_of_day)]
    pub since: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(crate) struct List {
    /// Only classic games, or those of one modern mode
    #[arg(long, value_name = "M", value_parser = title(), ignore_case = true)]
    pub mode: Option<&'static str>,
    /// Only games that were played out: a sprint or a dig to its goal, any other to its end
    #[arg(long)]
    pub finished: bool,
    /// Only starred games
    #[arg(long)]
    pub starred: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(crate) struct Tidy {
    /// A game is short if it has fewer pieces than this
    #[arg(long, value_name = "N", default_value_t = WORTHWHILE_PIECES)]
    pub under: u32,
    /// Move them to the home's trash, where they stay for 30 days
    #[arg(long)]
    pub yes: bool,
    /// Bring back the games of the latest deletion, by this command or in the game
    #[arg(long, conflicts_with_all = ["yes", "under"])]
    pub undo: bool,
    /// Erase all that is in the home's trash, for good
    #[arg(long, conflicts_with_all = ["yes", "under", "undo"])]
    pub empty_trash: bool,
}
