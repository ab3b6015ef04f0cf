//! Which screen shows whatever was pasted, dropped or linked to.

use super::plan::Plan;
use super::screen::{Route, Viewing};
use crate::formats::{imports, recording, script, share, within_limit};
use crate::replay::Replay;
use crate::text::decode;
use crate::versus::find_invitation;

/// A game opens in the viewer, a puzzle or a fumen in practice, and an invitation where it can be joined.
pub(super) fn route_for(file: &[u8]) -> Result<Route, String> {
    within_limit(file).map_err(|error| error.to_string())?;
    if recording::is_recording(file) {
        return Replay::from_bytes(file).map(route_for_a_game).map_err(|error| error.to_string());
    } else if let Some(import) = imports::read(file) {
        let route = import.and_then(|all| match all.rounds.len() {
            1 => all.round(1).map(route_for_a_game),
            _ => Ok(Route::Rounds(all.rounds)),
        });
        return route.map_err(|error| error.to_string());
    }
    // A message may start with a script's word, so a script's error counts only if it is nothing else.
    let is_like_a_script = script::starts_like_one(file);
    let is_a_game = is_like_a_script || share::has_a_code(file);
    let game = if is_like_a_script { Replay::from_bytes(file) } else { share::read(file) };
    let text = String::from_utf8_lossy(&decode(file)).into_owned();
    match (game, Plan::from_fumen(&text)) {
        (Ok(game), _) => Ok(route_for_a_game(game)),
        (_, Ok(plan)) => Ok(Route::Begin(plan)),
        _ if find_invitation(&text).is_some() => Ok(Route::Join(text)),
        _ if text.trim().is_empty() => Err("it is empty".to_owned()),
        (Err(error), _) if is_a_game => Err(error.to_string()),
        (_, Err(why)) if text.contains("115@") => Err(why),
        _ => Err("it is no game, share code, fumen or invitation".to_owned()),
    }
}

fn route_for_a_game(game: Replay) -> Route {
    let is_an_unplayed_puzzle = game.header().goal.is_some() && game.events().is_empty();
    match is_an_unplayed_puzzle.then(|| Plan::take_over(&game, game.end())) {
        Some(Ok(plan)) => Route::Begin(plan),
        _ => Route::Viewer(Viewing::of(game.seen_from_its_own_seat())),
    }
}
