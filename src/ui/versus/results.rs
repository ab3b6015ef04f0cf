//! What is said about a match that has ended.

use super::series::MatchSeries;
use crate::engine::{Game, TICKS_PER_SECOND, Winner};
use crate::render::figures::{exact_time, pieces_per_second};
use crate::render::scene::{Line, Tone, shortened};
use crate::text::capitalised;
use crate::ui::Context;
use crate::ui::live::LiveGame;
use crate::versus::Link;

pub(super) fn title(live: &LiveGame, series: &MatchSeries) -> String {
    let players = &live.header().players;
    let what = if series.first_to() > 1 && series.is_decided() { " the set" } else { "" };
    match live.recorder().game().winner().map(Winner::seat) {
        None => "Broken off".to_owned(),
        Some(None) => "A draw".to_owned(),
        Some(Some(seat)) if series.has_two_players_here() => {
            format!("{} wins{what}", shortened(&players.label(seat), 12))
        }
        Some(Some(seat)) if seat == players.own_seat => format!("You win{what}"),
        Some(Some(_)) => format!("You lose{what}"),
    }
}

pub(super) fn figures(live: &LiveGame, series: &MatchSeries, context: &Context) -> Vec<Line> {
    let players = &live.header().players;
    let seats = [players.own_seat, players.own_seat.other()];
    let games = seats.map(|seat| live.recorder().arena().game(seat));
    let row = |name: &str, values: [String; 2]| {
        let [left, right] = values.map(|value| shortened(&value, 8));
        Line::new(format!("{name:9}{left:>8} {right:>8}"), "")
    };
    let figure = |name: &str, of: fn(&Game) -> String| row(name, games.map(of));
    let is_you = |seat| seat == players.own_seat && !series.has_two_players_here();
    let name = |seat| if is_you(seat) { "You".to_owned() } else { players.label(seat) };
    let mut lines = vec![
        row("", seats.map(name)).toned(Tone::Faint),
        figure("Pieces/s", pieces_per_second),
        figure("Attack", |game| game.attack().to_string()),
        figure(" a minute", attack_a_minute),
        figure("Cancelled", |game| game.cancelled().to_string()),
    ];
    if series.first_to() > 1 {
        lines.push(
            row("Matches", seats.map(|seat| series.wins[seat].to_string())).toned(Tone::Good),
        );
    }
    lines.push(Line::faint("Time", exact_time(games[0].tick())));
    if let Some(level) = series.level() {
        let record = context.home.progress.level_record(series.rules(), level);
        lines.push(Line::faint("Record", record.in_words()));
    }
    match (&series.broken_off, series.link()) {
        (Some(why), _) => {
            lines.extend(Line::paragraph(&(capitalised(why) + "."), Tone::Bad).into_iter().take(4))
        }
        (None, Some(link)) => lines.extend(readiness(link, &players.label(seats[1]))),
        (None, None) => {}
    }
    lines
}

fn attack_a_minute(game: &Game) -> String {
    let minutes = f64::from(game.tick().max(TICKS_PER_SECOND)) / f64::from(60 * TICKS_PER_SECOND);
    format!("{:.1}", f64::from(game.attack()) / minutes)
}

fn readiness(link: &Link, their_name: &str) -> Option<Line> {
    let text = match (link.is_ready(link.seat), link.is_ready(link.seat.other())) {
        (true, _) => format!("Waiting for {their_name}"),
        (false, true) => format!("{their_name} is ready"),
        (false, false) => return None,
    };
    Some(Line::new(text, "").toned(Tone::Good))
}
