//! A link to one side and one moment of a game: `ADDRESS#CODE&player=2&at=TICK.EVENTS`.

use crate::engine::Seat;
use crate::formats::{self, share};
use crate::replay::{Moment, Replay};
use crate::ui::{SharedGame, Viewing};

pub(super) fn write(
    address: &str,
    code: &str,
    SharedGame { replay, moment, .. }: &SharedGame,
) -> String {
    let mut link = share::link(address, code);
    if replay.seat() != replay.header().players.own_seat {
        link += &format!("&player={}", replay.seat().number());
    }
    // A bookmark names its own moment.
    if *moment != Moment::default() && replay.header().bookmark.is_none() {
        link += &format!("&at={}.{}", moment.tick, moment.events);
    }
    link
}

/// Returns `None` unless the text is a link to one game that names a side or a moment.
pub(super) fn viewing_of(text: &[u8]) -> Option<Viewing> {
    let (_, fragment) = str::from_utf8(text).ok()?.trim().split_once("#blocktape:")?;
    let (_, options) = fragment.split_once('&')?;
    let option = |name| options.split('&').find_map(|option| option.strip_prefix(name));
    let [opened] = &formats::open(text).ok()?.games[..] else { return None };
    let game = opened.replay.clone().ok()?;
    let game = match option("player=").filter(|_| game.is_a_match()) {
        Some("1") => game.seen_from(Seat::One),
        Some("2") => game.seen_from(Seat::Two),
        _ => game.seen_from_its_own_seat(),
    };
    let paused_at = option("at=").and_then(|at| nearest_moment(at, &game));
    Some(Viewing { paused_at, ..Viewing::of(game).opened_as(opened) })
}

/// Anyone can edit a link, so its numbers are brought within the game.
fn nearest_moment(at: &str, game: &Replay) -> Option<Moment> {
    let (tick, events) = at.split_once('.').unwrap_or((at, ""));
    let tick = game.end().tick.min(tick.parse().ok()?);
    let fewest = game.events().partition_point(|event| event.tick < tick) as u32;
    let most = game.events().partition_point(|event| event.tick <= tick) as u32;
    Some(Moment { tick, events: events.parse().unwrap_or(most).clamp(fewest, most) })
}
