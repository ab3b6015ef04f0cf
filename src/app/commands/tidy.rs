//! `blocktape tidy`

use super::list::{print_each, recording_line};
use super::{Verdict, open_store};
use crate::app::{cli, output};
use crate::home::problem::{Problem, Result};
use crate::home::{Catalogue, Summary};
use crate::text::counted;

pub(super) fn run(args: &cli::Tidy) -> Result<Verdict> {
    let mut store = open_store(None);
    let (catalogue, problems) = Catalogue::new(store.shelf()?, &mut store);
    store.news.drain(..).for_each(output::warn);
    if let Some(problem) = problems.first() {
        return Err(Problem::new(format!(
            "{problem}; nothing is removed, since it says what to keep"
        )));
    }
    let (shelf, scores, labels) = (&*catalogue.shelf, &catalogue.scores, &catalogue.labels);
    let is_litter =
        |game: &Summary| store.is_abandoned(game, args.under) && !catalogue.is_treasured(game);
    let places: Vec<usize> = (0..shelf.recordings.len())
        .filter(|&n| shelf.game(n).is_some_and(is_litter) && !shelf.is_being_played(n))
        .collect();
    print_each(&places, |n| recording_line(shelf, n, scores, labels))?;
    let games = |count: usize| {
        format!("{} of under {}", counted(count, "abandoned game"), counted(args.under, "piece"))
    };
    if !args.yes {
        let advice = if places.is_empty() { "" } else { "; add --yes to remove them for good" };
        output::print(format!("{}{advice}\n", games(places.len())))?;
        return Ok(Verdict::Fine);
    }
    let failures = store.remove(&places, shelf);
    failures.iter().for_each(output::error);
    output::print(format!("removed {}\n", games(places.len() - failures.len())))?;
    Ok(if failures.is_empty() { Verdict::Fine } else { Verdict::BadInput })
}
