//! The `blocktape` command.

fn main() -> std::process::ExitCode {
    blocktape::run_command_line()
}
