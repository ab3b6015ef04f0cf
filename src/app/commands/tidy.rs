//! `blocktape tidy`

use super::list::{game_line, print_each};
use super::{ExitStatus, now, open_home};
use crate::app::{cli, output};
use crate::home::problem::Result;
use crate::home::{Deleted, KEPT_DAYS};
use crate::text::counted;

pub(super) fn run(args: &cli::Tidy) -> Result<ExitStatus> {
    let mut home = open_home();
    if args.undo {
        let count = home.undelete(Deleted::Games)?;
        output::print(format!("brought back {}\n", counted(count, "game")))?;
        return Ok(ExitStatus::Fine);
    }
    if args.empty_trash {
        output::print(format!(
            "erased {} from the trash\n",
            counted(home.trash().empty()?, "file")
        ))?;
        return Ok(ExitStatus::Fine);
    }
    home.try_refresh()?;
    let abandoned = home.abandoned_games(args.under)?;
    home.messages().take_warnings().iter().for_each(output::warn);
    print_each(&home, abandoned.iter(), |_, game, place| game_line(game, place))?;
    let games = |count: usize| {
        format!("{} of under {}", counted(count, "abandoned game"), counted(args.under, "piece"))
    };
    if !args.yes {
        let advice = if abandoned.is_empty() { "" } else { "; add --yes to remove them" };
        output::print(format!("{}{advice}\n", games(abandoned.len())))?;
        return Ok(ExitStatus::Fine);
    }
    let failures = home.delete(&abandoned, now());
    failures.iter().for_each(output::error);
    let removed = abandoned.len() - failures.len();
    let advice = format!("; `blocktape tidy --undo` brings them back for {KEPT_DAYS} days");
    output::print(format!(
        "removed {}{}\n",
        games(removed),
        if removed > 0 { &advice } else { "" }
    ))?;
    Ok(if failures.is_empty() { ExitStatus::Fine } else { ExitStatus::BadInput })
}
