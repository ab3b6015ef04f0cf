//! `blocktape fumen`

use std::path::Path;

use super::position;
use crate::app::cli::{Fumen, When};
use crate::app::paths::is_standard_stream;
use crate::app::{files, output};
use crate::formats::{fumen, script};
use crate::home::problem::{Problem, Result};
use crate::replay::Replay;
use crate::text::{counted, decode};

pub(super) fn run(command: Fumen) -> Result<()> {
    match command {
        Fumen::Import { text, page, pages } => {
            import(text, fumen::Wanted { page: page as usize, later_pieces: pages })
        }
        Fumen::Export { file, when, side, pages } => {
            export(&position::load_as(&file, &side)?, &when, pages)
        }
    }
}

fn import(mut text: String, wanted: fumen::Wanted) -> Result<()> {
    if is_standard_stream(Path::new(&text)) {
        text = String::from_utf8_lossy(&decode(&files::read(Path::new(&text))?)).into_owned();
    }
    let imported = fumen::import(&text, wanted).map_err(Problem::new)?;
    let mut comment = format!("# Page {} of {} of a fumen.\n", wanted.page, imported.pages);
    if imported.others > 0 {
        let others = counted(imported.others, "other fumen");
        output::note(format_args!("took the first whole fumen, and left {others}"));
    }
    if imported.full_rows() > 0 {
        let note = format!("{} cleared", counted(imported.full_rows(), "full row"));
        comment += &format!("# {note}.\n");
        output::note(format_args!("{note}, because a starting board can have none"));
    }
    output::print(comment + &script::setup_text(&imported.setup))
}

fn export(replay: &Replay, when: &When, pages: bool) -> Result<()> {
    let replay = replay.until(position::moment(replay, when));
    let exported =
        if pages { fumen::export_pages(&replay) } else { fumen::export_board(&replay.last()) };
    if exported.too_tall {
        output::warn("a fumen has 23 rows, so the cells above them are left out");
    }
    output::print(exported.text + "\n")
}
