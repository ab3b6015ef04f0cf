//! Which screen shows whatever was pasted, dropped or linked to, and keeping its games in Replays.

use super::Viewing;
use crate::engine::Seat;
use crate::formats::{self, OpenedGame};
use crate::home::Importer;
use crate::home::problem::Problem;
use crate::replay::Replay;
use crate::text::{counted, decode};
use crate::ui::{AnalysisPlan, Context, Plan, Route};
use crate::versus::find_invitation;

/// A game opens in the viewer, a shared moment on the analysis board, a puzzle or a fumen in practice,
/// and an invitation where it can be joined.
/// The home remembers the last file of games, so that the title can open it again.
pub(crate) fn open_file(file: &[u8], context: &mut Context) -> Result<Route, String> {
    if file.trim_ascii().is_empty() {
        return Err("it is empty".to_owned());
    }
    let error = match formats::open(file) {
        Ok(opened) => {
            context.home.workspace.save_last_opened(file);
            opened.warnings.iter().for_each(|warning| context.messages.refuse(warning));
            return Ok(route_for(opened.games));
        }
        Err(error) => error,
    };
    let text = String::from_utf8_lossy(&decode(file)).into_owned();
    match Plan::from_fumen(&text, context.home.workspace.rules()) {
        Ok(plan) => Ok(Route::Begin(plan)),
        _ if find_invitation(&text).is_some() => Ok(Route::Join(text)),
        _ if formats::looks_like_games(file) => Err(error.to_string()),
        Err(why) if text.contains("115@") => Err(why),
        Err(_) => Err("it is no game, share code, fumen or invitation".to_owned()),
    }
}

pub(crate) fn open_last_file(context: &mut Context) -> Result<Route, String> {
    let file = context.home.workspace.last_opened().ok_or("That file has gone.")?;
    open_file(&file, context)
}

fn route_for(games: Vec<OpenedGame>) -> Route {
    let [only @ OpenedGame { replay: Ok(game), .. }] = &games[..] else {
        return Route::Rounds(games);
    };
    let is_an_unplayed_puzzle = game.header().goal.is_some() && game.events().is_empty();
    match is_an_unplayed_puzzle.then(|| Plan::take_over(game, game.end())) {
        Some(Ok(plan)) => Route::Begin(plan),
        _ if AnalysisPlan::suits(game) => {
            let plan = AnalysisPlan::of(game.clone().seen_from_its_own_seat());
            Route::Analysis(plan.opened_at(Some((only.played_at, only.round))))
        }
        _ => Route::Viewer(Viewing::of(game.clone().seen_from_its_own_seat()).opened_as(only)),
    }
}

/// Adds games to Replays, unless they are there already. `claimed_as` is as for [`Importer::new`].
pub(crate) fn keep_games(
    games: &[OpenedGame],
    claimed_as: &str,
    context: &mut Context,
) -> Result<(), Problem> {
    let (now, home) = (context.now(), &mut context.home);
    let mut importer = Importer::new(home, claimed_as)?;
    let readable = games.iter().filter(|game| game.replay.is_ok()).cloned();
    importer.keep_all(home, "".as_ref(), readable, now);
    let tally = importer.finish(home);
    let kept = tally.games.len();
    if let Some(problem) = tally.refusals.first() {
        return Err(Problem::new(format!("Kept {}, and then: {problem}", counted(kept, "game"))));
    }
    let whose = if claimed_as.is_empty() { "" } else { " as yours" };
    context.messages.note(format!("Kept {} in Replays{whose}.", counted(kept, "game")));
    Ok(())
}

/// Adds one game to Replays. `opened` is when it was played, and its round.
pub(crate) fn keep_opened(
    game: &Replay,
    (played_at, round): (Option<u64>, usize),
    claimed_as: &str,
    context: &mut Context,
) -> Result<(), Problem> {
    let replay = Ok(game.clone().seen_from(Seat::One));
    keep_games(&[OpenedGame { replay, played_at, round, member: None }], claimed_as, context)
}
