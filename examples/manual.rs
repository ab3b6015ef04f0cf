//! `make dist`: writes the pages for `man` in the folder that is named.

use std::io;
use std::path::Path;

fn main() -> io::Result<()> {
    let folder = std::env::args_os().nth(1).ok_or(io::Error::other("usage: manual FOLDER"))?;
    blocktape::tools::write_the_manual_pages(Path::new(&folder))
}
