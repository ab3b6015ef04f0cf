//! Everything that touches the clock, files, the environment or a device.

mod arguments;
mod cli;
mod commands;
pub(crate) mod disk;
mod files;
mod folders;
pub(crate) mod front;
mod help;
pub(crate) mod local_files;
pub(crate) mod network;
mod output;
mod paths;
mod replace;
mod signals;
mod sound;
pub(crate) mod tbp;
mod times;

use std::process::ExitCode;

use commands::ExitStatus;

#[cfg(feature = "tools")]
pub(crate) fn commands_and_their_help() -> clap::Command {
    <cli::Cli as clap::CommandFactory>::command()
}

/// The whole of the `blocktape` command. Not part of the library's interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    signals::survive_file_size_limit();
    ExitCode::from(match commands::run(arguments::parse()) {
        Ok(ExitStatus::Fine) => 0,
        Ok(ExitStatus::Failed) => 1,
        Ok(ExitStatus::BadInput) => 2,
        Err(problem) => {
            output::error(problem);
            2
        }
    })
}
