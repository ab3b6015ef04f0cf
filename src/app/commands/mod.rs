//! One module a command.

mod batch;
mod bot;
mod coach;
mod convert;
mod diff;
mod duel;
mod duel_jobs;
mod duel_report;
mod duel_solo;
mod duel_usage;
mod duellist;
mod export;
mod fumen;
mod import;
mod insights;
mod judge;
mod junit;
mod list;
mod log;
mod log_table;
mod network_bot;
mod play;
mod position;
mod review;
mod share;
mod show;
mod shrink;
mod solo;
mod solve;
mod tidy;
mod verify;
mod verify_report;
mod versus;

use std::sync::Arc;
use std::time::SystemTime;

use clap::CommandFactory;

use super::cli::{Cli, Command, Host, Join, NetworkSeat, Play, Session, Watch};
use super::disk::{FileSystem, locate_home};
use super::output;
use crate::home::problem::Result;
use crate::home::{Home, dates};
use crate::replay::Id;

/// How a command ended, once it has said all it has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ExitStatus {
    Fine,
    Failed,
    BadInput,
}

fn open_home() -> Home {
    Home::open(Arc::new(FileSystem::new()), locate_home(), Id(rand::random()))
}

/// Returns the time in seconds since 1970.
fn now() -> u64 {
    dates::seconds(SystemTime::now())
}

pub(super) fn run(mut cli: Cli) -> Result<ExitStatus> {
    if let Some(
        Command::Play(Play { session: Session { front_end, .. }, .. })
        | Command::Replay(Watch { front_end, .. })
        | Command::Host(Host {
            seat: NetworkSeat { session: Session { front_end, .. }, .. }, ..
        })
        | Command::Join(Join {
            seat: NetworkSeat { session: Session { front_end, .. }, .. }, ..
        }),
    ) = &mut cli.command
    {
        front_end.terminal |= cli.terminal;
    }
    match cli.command {
        Some(Command::Verify(args)) => return verify::run(&args),
        Some(Command::Diff(args)) => return diff::run(&args),
        Some(Command::Shrink(args)) => return shrink::run(&args),
        Some(Command::Solve(args)) => return solve::run(&args),
        Some(Command::Import(args)) => return import::run(&args),
        Some(Command::Review(args)) => return review::run(&args),
        Some(Command::Insights(args)) => return insights::run(&args),
        Some(Command::Log(args)) => return log::run(&args),
        Some(Command::Tidy(args)) => return tidy::run(&args),
        None => play::menu(cli.terminal),
        Some(Command::Play(args)) => play::play(args),
        Some(Command::Host(args)) => versus::host(args),
        Some(Command::Join(args)) => versus::join(args),
        Some(Command::Replay(args)) => play::watch(args),
        Some(Command::Bot(args)) => bot::run(&args),
        Some(Command::Duel(args)) => duel::run(&args),
        Some(Command::Tbp(args)) => bot::serve(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Share(args)) => share::run(&args),
        Some(Command::Fumen(args)) => fumen::run(args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "blocktape", &mut script);
            output::print(script)
        }
    }?;
    Ok(ExitStatus::Fine)
}
