//! `blocktape tidy`

use super::list::{print_each, recording_line};
use super::{ExitStatus, now, open_store};
use crate::app::{cli, output};
use crate::home::problem::Result;
use crate::home::{KEPT_DAYS, Recording};
use crate::text::counted;

pub(super) fn run(args: &cli::Tidy) -> Result<ExitStatus> {
    let mut store = open_store();
    if args.undo {
        output::print(format!("brought back {}\n", counted(store.undo_deletion()?, "game")))?;
        return Ok(ExitStatus::Fine);
    }
    let shelf = store.checked_shelf()?;
    let catalogue = store.catalogue(shelf);
    let places = store.abandoned(&catalogue, args.under)?;
    store.messages.take_warnings().iter().for_each(output::warn);
    print_each(&places, |n| recording_line(&catalogue, n))?;
    let games = |count: usize| {
        format!("{} of under {}", counted(count, "abandoned game"), counted(args.under, "piece"))
    };
    if !args.yes {
        let advice = if places.is_empty() { "" } else { "; add --yes to remove them" };
        output::print(format!("{}{advice}\n", games(places.len())))?;
        return Ok(ExitStatus::Fine);
    }
    let recordings: Vec<&Recording> =
        places.iter().map(|&n| &catalogue.shelf.recordings[n]).collect();
    let failures = store.delete(&recordings, &catalogue.shelf, now());
    failures.iter().for_each(output::error);
    let removed = places.len() - failures.len();
    let advice = format!("; `blocktape tidy --undo` brings them back for {KEPT_DAYS} days");
    output::print(format!(
        "removed {}{}\n",
        games(removed),
        if removed > 0 { &advice } else { "" }
    ))?;
    Ok(if failures.is_empty() { ExitStatus::Fine } else { ExitStatus::BadInput })
}
