//! The pages for `man`, which are made from the commands' own help.

use std::io;
use std::path::Path;

use crate::app::commands_and_their_help;

/// Writes `blocktape.1`, and a page such as `blocktape-verify.1` for each command.
pub fn write_the_manual_pages(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    // What `--version` prints has several lines, which would spill out of a page's heading.
    let commands = commands_and_their_help().version(env!("CARGO_PKG_VERSION"));
    clap_mangen::generate_to(commands, folder)
}
