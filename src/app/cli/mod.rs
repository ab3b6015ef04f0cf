//! The command line's grammar.

mod new_game;
mod playing;
mod studying;
mod testing;
mod values;
mod versus;

pub(super) use playing::{FrontEnd, Insights, List, Play, Review, Session, Tidy, Watch};
pub(super) use studying::{Convert, Export, Fumen, Import, Log, Selection, Share, Show, Solve};
pub(super) use testing::{Bot, Diff, Effort, Shrink, Verify};
pub(super) use values::{Side, When};
pub(super) use versus::{Duel, Entrant, EntrantKind, Host, Join, NetworkSeat};

use std::sync::LazyLock;

use clap::{Parser, Subcommand};

use crate::engine::Rules;
use crate::formats::recording;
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

A FILE is a .replay recording, a .script, or a TETR.IO or Jstris replay, told apart by content.
It may also be a share code, a Jstris code, a name that `list` prints, or `-` for standard input.
A time T is ticks (60 a second), seconds such as 65s, or minutes and seconds such as 1:05.5.
Exit status: 0 fine; 1 a check failed, the games differ, or a goal cannot be reached;
2 bad input or usage, or `solve` gave up, or a bot failed.
BLOCKTAPE_HOME, if set, holds the settings, the scores and the recordings.";

/// A retro falling-block game that records every game, replays it exactly, and coaches you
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
    /// Start a game at once, by default an endless one
    Play(Play),
    /// Wait for a guest on another machine, and print the invitation
    Host(Host),
    /// Play against the host who sent you an invitation
    Join(Join),
    /// Watch a game, step through it, or take it over
    Replay(Watch),
    /// Print a game's figures, its marks, and what cost the most
    Review(Review),
    /// Report on many games: your figures, your habits, and how you lose
    Insights(Insights),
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
    Share(Share),
    /// Find where two games part
    Diff(Diff),
    /// Cut a game down to a short script that still shows something
    Shrink(Shrink),
    /// Find placements that reach a puzzle's goal, or any condition
    Solve(Solve),
    /// Have a bot play a game, by default a marathon, into a recording
    Bot(Bot),
    /// Set two bots against each other, in matches or alone on the same seeds
    Duel(Duel),
    /// Serve the built-in bot over the Tetris Bot Protocol, on standard input and output
    Tbp(Effort),
    /// Exchange boards with other programs in fumen notation
    #[command(subcommand)]
    Fumen(Fumen),
    /// Keep TETR.IO and Jstris replays among your recordings
    Import(Import),
    /// List your recordings and best results
    List(List),
    /// List your short abandoned games, and remove them if told to
    Tidy(Tidy),
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
}
