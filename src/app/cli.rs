//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};

use super::store::WORTHWHILE_PIECES;
use super::store::settings::MAX_SCALE;
use super::times::ticks;
use super::ui::{MAX_SPEED, MIN_SPEED};
use crate::engine::{Kind, MAX_GARBAGE, MAX_LEVEL, Mode, Rules};
use crate::formats::recording;
use crate::render::Style;
use crate::search::bot::{DEFAULT_EFFORT, MAX_EFFORT};
use crate::word::Word;

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let (package, format) = (env!("CARGO_PKG_VERSION"), recording::VERSION);
    let rules = Rules::ALL.map(Word::word).join(", ");
    format!(
        "{package}\nreads: recording formats 1 to {format}, scripts, share codes\nrules: {rules}"
    )
});

const AFTER_HELP: &str = "\
With no command, the title menu opens in a window; with only a FILE, it is watched.

A FILE is a .replay recording or a .script, told apart by content; `-` is standard input.
It may also be a share code, or a name that `list` prints.
A time T is ticks (60 a second), seconds such as 65s, or minutes and seconds such as 1:05.5.
Exit status: 0 fine; 1 a check failed or the games differ; 2 bad input or usage.
BLOCKTAPE_HOME, if set, holds the settings, the scores and the recordings.";

/// A retro falling-block game that records every game and replays it exactly
#[derive(Parser)]
#[command(name = "blocktape", version = VERSION.as_str(), after_help = AFTER_HELP)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Open the title menu in this terminal
    #[arg(long)]
    pub terminal: bool,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Start a game at once
    Play(Play),
    /// Watch a game, step through it, or take it over
    Replay(Watch),
    /// Print a game's figures, its marks, and what cost the most
    Review(Review),
    /// Print the board and figures, at the end or at some moment
    Show(Show),
    /// Print a line for each locked piece
    Log(Log),
    /// Re-drive games against their checks and `expect`s
    Verify(Verify),
    /// Turn a recording into a script, or back
    Convert(Convert),
    /// Draw a game as a PNG or an animated GIF
    Export(Export),
    /// Print a game as one line of text, which any command takes as a FILE
    Share { file: PathBuf },
    /// Find where two games part
    Diff(Diff),
    /// Cut a game down to a short script that still shows something
    Shrink(Shrink),
    /// Find placements that reach a puzzle's goal, or any condition
    Solve(Solve),
    /// Have a bot play a game into a recording
    Bot(Bot),
    /// Serve the built-in bot over the Tetris Bot Protocol, on standard input and output
    Tbp(Effort),
    /// Exchange boards with other programs in fumen notation
    #[command(subcommand)]
    Fumen(Fumen),
    /// List your recordings and best results
    List(List),
    /// List your short abandoned games, and remove them if told to
    Tidy(Tidy),
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
}

fn word<T: Word + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::words()).try_map(|word| T::from_word(word).ok_or("unknown word"))
}

fn title() -> impl TypedValueParser<Value = &'static str> {
    let known = |word: String| Kind::titles().find(|title| title.eq_ignore_ascii_case(&word));
    PossibleValuesParser::new(Kind::titles()).try_map(move |word| known(word).ok_or("unknown word"))
}

fn speed(text: &str) -> Result<f64, String> {
    let speed = text.trim_end_matches(['x', '×']).parse().ok();
    let allowed = speed.filter(|speed| (MIN_SPEED..=MAX_SPEED).contains(speed));
    allowed.ok_or_else(|| format!("use a number from {MIN_SPEED} to {MAX_SPEED}"))
}

fn milliseconds(text: &str) -> Result<u64, &'static str> {
    let number = text.trim_end_matches("ms").parse().ok();
    number.filter(|&it| it <= 60_000).ok_or("use milliseconds from 0 to 60000")
}

fn pace(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|pace| (0.1..=30.0).contains(pace))
        .ok_or("use a number from 0.1 to 30")
}

#[derive(Args)]
pub(super) struct FrontEnd {
    /// Window pixels to a game pixel [default: from the settings, at first 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_SCALE)))]
    pub scale: Option<u32>,
    /// Use this terminal instead of a window
    #[arg(long)]
    pub terminal: bool,
}

/// A moment of a game.
#[derive(Args)]
#[group(id = "when", multiple = false)]
pub(super) struct When {
    /// After the actions stamped with this time
    #[arg(long, value_name = "T", value_parser = ticks)]
    pub at: Option<u32>,
    /// Just after this many pieces have locked; 0 is before any action
    #[arg(long, value_name = "N")]
    pub piece: Option<u32>,
}

impl When {
    pub fn is_given(&self) -> bool {
        self.at.or(self.piece).is_some()
    }
}

const NEW_GAME: [&str; 6] = ["rules", "mode", "garbage", "level", "seed", "daily"];

#[derive(Args)]
pub(super) struct Play {
    /// The rule set [default: classic, or modern if --mode or --level is given]
    #[arg(long, value_name = "R", value_parser = word::<Rules>(), ignore_case = true)]
    pub rules: Option<Rules>,
    /// The modern mode [default: endless]
    #[arg(long, value_name = "M", value_parser = word::<Mode>(), ignore_case = true)]
    pub mode: Option<Mode>,
    /// The rows to dig; it implies --mode dig [default: 18]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_GARBAGE)))]
    pub garbage: Option<u32>,
    /// The modern starting level; only level 1 ranks [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_LEVEL)))]
    pub level: Option<u32>,
    /// Deal this seed's pieces; a seeded game does not rank
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Deal today's pieces, the same for everyone on a UTC date; the mode defaults to sprint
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
    /// Record here instead of the recordings folder; later games get -2, -3 and so on
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Let --record replace a file
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub front_end: FrontEnd,
}

#[derive(Args)]
pub(super) struct Watch {
    /// The game [default: your latest recording]
    pub file: Option<PathBuf>,
    /// From 0.25 to 16
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    pub speed: f64,
    #[command(flatten)]
    pub when: When,
    #[command(flatten)]
    pub front_end: FrontEnd,
}

#[derive(Args)]
pub(super) struct Show {
    /// The game
    pub file: PathBuf,
    #[command(flatten)]
    pub when: When,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Review {
    /// The game
    pub file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Log {
    /// The game
    pub file: PathBuf,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Verify {
    /// Files, and folders to search for .replay and .script files
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Rewrite each script's expectations and checks to what the engine gives
    #[arg(long)]
    pub bless: bool,
}

#[derive(Args)]
pub(super) struct Convert {
    /// The game
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// Ends in .replay or .script; `-` prints a script
    pub out: PathBuf,
    /// Leave out the checks and `expect`s, for editing by hand
    #[arg(long)]
    pub plain: bool,
    /// Save the intact start of a damaged recording
    #[arg(long)]
    pub salvage: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct Export {
    /// The game
    pub file: PathBuf,
    /// Ends in .png or .gif
    pub out: PathBuf,
    #[command(flatten)]
    pub when: When,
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
    /// Picture pixels to a game pixel
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..=16))]
    pub scale: u8,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct Diff {
    /// One game
    pub a: PathBuf,
    /// The other
    pub b: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Shrink {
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
}

#[derive(Args)]
pub(super) struct Solve {
    /// The game, which is played on from its end
    pub file: PathBuf,
    /// An `expect` condition to reach instead of the file's goal; a number means at least
    #[arg(long, value_name = "CONDITION")]
    pub until: Option<String>,
    /// The most locks to add [default: what the file's goal allows, or its named pieces]
    #[arg(long, value_name = "N")]
    pub within: Option<u32>,
    /// Give up after this long
    #[arg(long, value_name = "T", default_value = "60s", value_parser = ticks)]
    pub timeout: u32,
}

#[derive(Args)]
pub(super) struct Effort {
    /// The positions that the built-in bot keeps after each piece; its time grows in step
    #[arg(long, value_name = "E", default_value_t = DEFAULT_EFFORT, value_parser = value_parser!(u32).range(1..=i64::from(MAX_EFFORT)))]
    pub effort: u32,
}

#[derive(Args)]
pub(super) struct Bot {
    /// The recording to write, or a .script; `-` prints a script
    pub out: PathBuf,
    /// The modern mode [default: marathon]
    #[arg(long, value_name = "M", value_parser = word::<Mode>(), ignore_case = true)]
    pub mode: Option<Mode>,
    /// The rows to dig; it implies --mode dig [default: 18]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_GARBAGE)))]
    pub garbage: Option<u32>,
    /// The starting level [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_LEVEL)))]
    pub level: Option<u32>,
    /// Deal this seed's pieces [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play on from the end of this game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mode", "garbage", "level", "seed"])]
    pub from: Option<PathBuf>,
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
    #[arg(long, value_name = "T", default_value = "5s", requires = "tbp", value_parser = ticks)]
    pub timeout: u32,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct List {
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
pub(super) struct Tidy {
    /// A game is short if it has fewer pieces than this
    #[arg(long, value_name = "N", default_value_t = WORTHWHILE_PIECES)]
    pub under: u32,
    /// Remove them for good
    #[arg(long, alias = "force")]
    pub yes: bool,
}

#[derive(Subcommand)]
pub(super) enum Fumen {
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
        /// A page for each piece locked by then
        #[arg(long)]
        pages: bool,
    },
}
