//! The options of the commands for matches.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::builder::ArgPredicate;
use clap::{Args, value_parser};

use super::new_game::NewGame;
use super::playing::Session;
use super::values::{match_rules, milliseconds, pace};
use crate::app::files;
use crate::app::network::DEFAULT_ADDRESS;
use crate::app::times::timeout;
use crate::engine::Rules;
use crate::search::bot::{DEFAULT_EFFORT, MAX_EFFORT, Network};
use crate::versus::{BotLevel, SET_LENGTHS, Sprt};

const MAX_GAMES: i64 = 100_000;
const MAX_JOBS: i64 = 256;
/// A lead of this many Elo points already stands for a score of 99.7%.
const MAX_ELO_BOUND: f64 = 1000.0;

/// The options of `play` that make it a match. Each implies `--mode versus`.
#[derive(Args)]
#[command(next_help_heading = "Versus")]
#[group(id = "a_match", conflicts_with_all = ["from", "race", "fumen", "garbage", "lines"])]
pub(crate) struct Match {
    /// Play against this level of the bot, from 1 to 10 [default: the one that is suggested]
    #[arg(long, value_name = "LEVEL", value_parser = bot_level)]
    pub bot: Option<BotLevel>,
    /// Play against this program, over the Tetris Bot Protocol
    #[arg(long, value_name = "COMMAND", conflicts_with = "bot")]
    pub tbp: Option<String>,
    /// That program's pieces a second [default: 1]
    #[arg(long, value_name = "N", requires = "tbp", value_parser = pace)]
    pub pace: Option<f64>,
    /// The milliseconds that it gets before it is asked for each move [default: 100]
    #[arg(long, value_name = "MS", requires = "tbp", value_parser = milliseconds)]
    pub think: Option<u64>,
    /// Write every line that goes to it or comes from it to this file
    #[arg(long, value_name = "FILE", requires = "tbp")]
    pub log: Option<PathBuf>,
    /// Two people play, at this keyboard or with pads
    #[arg(long, conflicts_with_all = ["bot", "tbp"])]
    pub two_players: bool,
    /// The matches that win the set: 1, 3 or 5 [default: 1]
    #[arg(long, value_name = "N", value_parser = set_length)]
    pub first_to: Option<u32>,
}

impl Match {
    pub fn is_given(&self) -> bool {
        self.bot.is_some() || self.tbp.is_some() || self.two_players || self.first_to.is_some()
    }
}

#[derive(Args)]
pub(crate) struct Host {
    /// Where to wait for the guest; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = DEFAULT_ADDRESS, value_parser = address)]
    pub listen: SocketAddr,
    /// The rule set, modern or league, which the guest plays by too
    #[arg(long, value_name = "R", default_value = "modern", value_parser = match_rules)]
    pub rules: Rules,
    /// The matches that win the set: 1, 3 or 5
    #[arg(long, value_name = "N", default_value = "1", value_parser = set_length, conflicts_with = "bot")]
    pub first_to: u32,
    #[command(flatten)]
    pub seat: NetworkSeat,
}

#[derive(Args)]
pub(crate) struct Join {
    /// The line that `host` printed: ws://ADDRESS:PORT/SECRET
    pub invitation: String,
    #[command(flatten)]
    pub seat: NetworkSeat,
}

/// Who plays at this end of a link.
#[derive(Args)]
pub(crate) struct NetworkSeat {
    /// The name that the other side sees [default: from the settings]
    #[arg(long)]
    pub name: Option<String>,
    /// Let this level of the bot play one match, with no window
    #[arg(long, value_name = "LEVEL", value_parser = bot_level, requires = "record", conflicts_with_all = ["scale", "terminal"])]
    pub bot: Option<BotLevel>,
    #[command(flatten)]
    pub session: Session,
}

#[derive(Args)]
pub(crate) struct Duel {
    /// `builtin`, `builtin:EFFORT`, `level:N`, `weights:FILE`, `weights:EFFORT:FILE`, or a command that speaks the Tetris Bot Protocol
    #[arg(value_parser = entrant)]
    pub a: Entrant,
    /// The other bot
    #[arg(value_parser = entrant)]
    pub b: Entrant,
    /// The rule set, modern or league
    #[arg(long, value_name = "R", default_value = "modern", value_parser = match_rules)]
    pub rules: Rules,
    #[command(flatten)]
    pub game: NewGame,
    /// The seeds to play alone; or the matches, which come in pairs since each seed is played from both sides. With --sprt it is the most to play, by default 20000
    #[arg(long, value_name = "N", default_value = "20", default_value_if("sprt", ArgPredicate::IsPresent, "20000"), value_parser = value_parser!(u32).range(1..=MAX_GAMES))]
    pub games: u32,
    /// Stop as soon as the matches show that A leads by ELO1 (accepted) or by only ELO0 (rejected), at 5% for both errors
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = sprt)]
    pub sprt: Option<Sprt>,
    /// The games to play at once [default: one for each core, or half as many if a command plays]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_JOBS))]
    pub jobs: Option<u32>,
    /// The first seed; the others follow it
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// The most pieces that a bot places in a game; a match that reaches them is a draw
    #[arg(long, value_name = "N", default_value = "500", value_parser = value_parser!(u32).range(1..=100_000))]
    pub pieces: u32,
    /// Pieces a second in game time; a `level:N` bot plays at that level's speed
    #[arg(long, value_name = "N", default_value = "2", value_parser = pace)]
    pub pace: f64,
    /// The milliseconds that a command gets before it is asked for each move; an answer over 100 ms later is an overrun
    #[arg(long, value_name = "MS", default_value = "10", value_parser = milliseconds)]
    pub think: u64,
    /// How long a command may take to answer before it forfeits
    #[arg(long, value_name = "T", default_value = "5s", value_parser = timeout)]
    pub timeout: Duration,
    /// Let a command lose any game in which it overruns --think, or its first choice cannot be played
    #[arg(long)]
    pub strict: bool,
    /// Keep each game as a file in this folder
    #[arg(long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    /// Write every line that goes to a command or comes from it to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Let --out and --log replace files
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

#[derive(Clone)]
pub(crate) enum EntrantKind {
    /// Without a network of its own, the bot plays by the built-in one.
    BuiltIn {
        effort: u32,
        network: Option<Arc<Network>>,
    },
    Level(BotLevel),
    Command,
}

fn entrant(text: &str) -> Result<Entrant, String> {
    let (word, detail) = match text.trim().split_once(':') {
        Some((word, detail)) => (word, Some(detail)),
        None => (text.trim(), None),
    };
    let kind = match (word.to_lowercase().as_str(), detail) {
        ("builtin", _) => EntrantKind::BuiltIn {
            effort: detail.map_or(Ok(DEFAULT_EFFORT), effort)?,
            network: None,
        },
        ("weights", Some(detail)) => bot_with_weights(detail)?,
        ("level", Some(number)) => EntrantKind::Level(bot_level(number)?),
        _ => EntrantKind::Command,
    };
    Ok(Entrant { name: text.to_owned(), kind })
}

/// Parses `FILE` or `EFFORT:FILE`, and reads the file.
fn bot_with_weights(text: &str) -> Result<EntrantKind, String> {
    let (effort, file) = match text.split_once(':') {
        Some((number, file)) if number.parse::<i64>().is_ok() => (effort(number)?, file),
        _ => (DEFAULT_EFFORT, text),
    };
    if file.is_empty() {
        return Err("name a file of weights after the colon".to_owned());
    }
    let bytes = files::read(Path::new(file)).map_err(|problem| problem.to_string())?;
    Ok(EntrantKind::BuiltIn { effort, network: Some(Arc::new(Network::from_bytes(&bytes)?)) })
}

fn effort(text: &str) -> Result<u32, String> {
    let effort = text.parse().ok().filter(|effort| (1..=MAX_EFFORT).contains(effort));
    effort.ok_or_else(|| format!("use an effort from 1 to {MAX_EFFORT}"))
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let bound =
        |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO_BOUND);
    match text.split_once(',').and_then(|(elo0, elo1)| bound(elo0).zip(bound(elo1))) {
        Some((elo0, elo1)) if elo0 < elo1 => Ok(Sprt { elo0, elo1 }),
        Some(_) => Err("the first bound must be below the second, as in 0,20".to_owned()),
        None => Err(format!(
            "use two Elo bounds from -{MAX_ELO_BOUND} to {MAX_ELO_BOUND}, such as 0,20"
        )),
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let address = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    address.ok_or("use an address and a port, such as 0.0.0.0:7407")
}

fn set_length(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|it| SET_LENGTHS.contains(it)).ok_or("use 1, 3 or 5")
}

fn bot_level(text: &str) -> Result<BotLevel, String> {
    let level = text.parse().ok().and_then(BotLevel::new);
    level.ok_or_else(|| format!("use a level from 1 to {}", BotLevel::COUNT))
}
