//! `blocktape fumen`

use std::path::Path;

use super::position;
use crate::app::cli::{Fumen, When};
use crate::app::paths::is_standard_stream;
use crate::app::problem::{Problem, Result};
use crate::app::{files, output};
use crate::formats::{fumen, script};
use crate::text::{counted, decode};

pub(super) fn run(command: Fumen) -> Result<()> {
    match command {
        Fumen::Import { text, page } => import(text, page),
        Fumen::Export { file, when, pages } => export(&file, &when, pages),
    }
}

fn import(mut text: String, page: u32) -> Result<()> {
    if is_standard_stream(Path::new(&text)) {
        text = String::from_utf8_lossy(&decode(&files::read(Path::new(&text))?).0).into_owned();
    }
    let imported = fumen::import(&text, page as usize).map_err(Problem::new)?;
    let mut comment = format!("# Page {page} of {} of a fumen.\n", imported.pages);
    if imported.full_rows > 0 {
        let note = format!("{} cleared", counted(imported.full_rows, "full row"));
        comment += &format!("# {note}.\n");
        output::note(format_args!("{note}, because a starting board can have none"));
    }
    output::print(comment + &script::setup_text(&imported.setup))
}

fn export(file: &Path, when: &When, pages: bool) -> Result<()> {
    let replay = position::load(file)?;
    let replay = replay.until(position::moment(&replay, when));
    let exported =
        if pages { fumen::export_pages(&replay) } else { fumen::export_board(&replay.last()) };
    if exported.too_tall {
        output::warn("a fumen has 23 rows, so the cells above them are left out");
    }
    output::print(exported.text + "\n")
}
