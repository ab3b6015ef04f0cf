//! What a set of matches shows: its lobby, its boards, and its menus.

use std::fmt;

use super::shared::{BACK, GO, REVIEW, page};
use crate::engine::{Game, Seat, TICKS_PER_SECOND, Winner};
use crate::home::LevelRecord;
use crate::home::settings::{Control, Entry};
use crate::render::Look;
use crate::render::figures::{exact_time, pieces_per_second};
use crate::render::scene::{Line, Panel, Scene, Tone};
use crate::text::capitalised;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::{List, len_with_quit};
use crate::ui::live_match::LiveMatch;
use crate::ui::match_plan::Opponent;
use crate::ui::set::Set;
use crate::versus::{BotLevel, Link};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Resume,
    Restart,
    NextMatch,
    Rematch,
    Level(BotLevel),
    Review,
    Watch,
    Settings,
    Menu,
    Quit,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Resume => "Resume",
            Self::Restart => "Restart",
            Self::NextMatch => "Next match",
            Self::Rematch => "Rematch",
            Self::Level(level) => return write!(f, "Play {level}"),
            Self::Review => "Review",
            Self::Watch => "Watch the replay",
            Self::Settings => "Settings",
            Self::Menu => "Menu",
            Self::Quit => "Quit",
        })
    }
}

/// How the player stands against a level, and the level to play next.
pub(super) struct Standing {
    record: LevelRecord,
    suggested: BotLevel,
}

impl Standing {
    pub fn against(level: BotLevel, context: &mut Context) -> Self {
        Self {
            record: context.store.level_record(level),
            suggested: context.store.suggested_level(),
        }
    }
}

pub(super) fn choices_in_play(set: &Set) -> Vec<Choice> {
    let choices = match set.plan.opponent {
        Opponent::Bot(_) => {
            vec![Choice::Resume, Choice::Restart, Choice::Settings]
        }
        Opponent::SecondPlayer => vec![Choice::Resume, Choice::Restart],
        Opponent::Remote { .. } => vec![Choice::Resume],
    };
    with_ways_out(choices)
}

pub(super) fn choices_after(set: &Set, standing: Option<&Standing>) -> Vec<Choice> {
    let mut choices = Vec::new();
    if set.broken_off.is_none() {
        let is_decided = set.winner().is_some() || set.first_to() == 1;
        choices.push(if is_decided { Choice::Rematch } else { Choice::NextMatch });
        let harder =
            standing.map(|it| it.suggested).filter(|&it| is_decided && Some(it) > set.level());
        choices.extend(harder.map(Choice::Level));
    }
    with_ways_out([choices, vec![Choice::Review, Choice::Watch]].concat())
}

fn with_ways_out(choices: Vec<Choice>) -> Vec<Choice> {
    [&choices, &[Choice::Menu, Choice::Quit][..len_with_quit(2)]].concat()
}

fn menu(choices: &[Choice], list: List) -> Vec<Line> {
    list.lines(choices.len(), |n| Line::new(choices[n], ""))
}

pub(super) fn lobby(set: &Set, context: &Context) -> Scene {
    let length = Line::new(format!("First to {}", set.first_to()), "").toned(Tone::Faint);
    let Opponent::Remote { link, invitation } = &set.plan.opponent else {
        let side = |seat: Seat| {
            let lines = [keys_of(seat, context), vec![Line::default(), length.clone()]].concat();
            page(
                Some(&format!("Player {seat}")),
                lines,
                &[("Start", &[Intent::Confirm]), BACK],
                context,
            )
        };
        return Scene { beside: Some(Box::new(side(Seat::Two))), ..side(Seat::One) };
    };
    let mut hints = vec![BACK];
    let lines = match (&set.broken_off, link.players(), invitation) {
        (Some(why), ..) => Line::paragraph(&sentence(why), Tone::Bad),
        (None, None, None) => Line::paragraph("Calling the host...", Tone::Plain),
        (None, None, Some(invitation)) => [
            Line::paragraph("Send this invitation to your guest. It has been copied.", Tone::Plain),
            Line::paragraph(invitation, Tone::Good),
            Line::paragraph("Waiting for a guest...", Tone::Faint),
        ]
        .join(&Line::default()),
        (None, Some(players), _) => {
            hints.insert(0, ("I am ready", &[Intent::Confirm]));
            let state = |seat: Seat| if link.is_ready(seat) { "ready" } else { "not ready" };
            let players = Seat::BOTH.map(|seat| Line::new(players.label(seat), state(seat)));
            [&players[..], &[Line::default(), length]].concat()
        }
    };
    page(Some(if invitation.is_some() { "Hosting" } else { "Joining" }), lines, &hints, context)
}

fn keys_of(seat: Seat, context: &Context) -> Vec<Line> {
    let (own, other) = (context.settings_of(Some(seat)), context.settings_of(Some(seat.other())));
    let line = |control: Control| {
        let is_shared = own.keys.of(control).iter().any(|&key| other.keys.has(key));
        let (remark, tone) = if is_shared { (" (shared)", Tone::Bad) } else { ("", Tone::Plain) };
        Line::new(control.label(), own.keys.describe(control) + remark).toned(tone)
    };
    let controls = own.entries().filter_map(|entry| match entry {
        Entry::Keys(control, device) if device == own.keys.device => Some(control),
        _ => None,
    });
    controls.map(line).collect()
}

fn sentence(words: &str) -> String {
    capitalised(words) + "."
}

/// Two people here get a frame each. Otherwise the other board is small.
pub(super) fn boards(live: &LiveMatch, set: &Set, look: Look) -> Scene {
    let ([own, other], players) = (live.games(), &live.header().players);
    let mut scene = Scene::of(own, Some(other), players, look);
    let wins = |seat: Seat| {
        if set.first_to() > 1 {
            format!("{} of {}", set.wins[seat], set.first_to())
        } else {
            String::new()
        }
    };
    if set.has_two_players_here() {
        scene.headline = Some(Line::new(players.label(Seat::One), wins(Seat::One)));
        scene.beside.iter_mut().for_each(|it| {
            it.headline = Some(Line::new(players.label(Seat::Two), wins(Seat::Two)))
        });
        return scene;
    }
    let (seat, name) = (players.own_seat, players.label(players.own_seat.other()));
    let score = if set.first_to() > 1 {
        format!("{}-{}", set.wins[seat], set.wins[seat.other()])
    } else {
        String::new()
    };
    scene.headline = Some(match live.game.must_wait(seat) && set.broken_off.is_none() {
        true => Line::new(format!("Waiting for {name}"), "").toned(Tone::Bad),
        false => Line::new(format!("Against {name}"), score).toned(Tone::Faint),
    });
    scene.narrowed()
}

pub(super) fn paused(set: &Set, list: List) -> Panel {
    let title = if set.link().is_some() { "Play goes on" } else { "Paused" };
    Panel { title: Some(title.into()), lines: menu(&choices_in_play(set), list), keys: Vec::new() }
}

pub(super) fn results(
    live: &LiveMatch,
    set: &Set,
    standing: Option<&Standing>,
    list: List,
    context: &Context,
) -> Panel {
    let (players, arena) = (&live.header().players, live.game.recorder().arena());
    let seats = [players.own_seat, players.own_seat.other()];
    let games = seats.map(|seat| arena.game(seat));
    let row = |name: &str, [left, right]: [String; 2]| {
        Line::new(format!("{name:9}{left:>8.8} {right:>8.8}"), "")
    };
    let figure = |name: &str, of: fn(&Game) -> String| row(name, games.map(of));
    let mut lines = vec![
        row("", seats.map(|seat| players.label(seat))).toned(Tone::Faint),
        figure("Pieces/s", pieces_per_second),
        figure("Attack", |game| game.attack().to_string()),
        figure(" a minute", attack_a_minute),
        figure("Cancelled", |game| game.cancelled().to_string()),
    ];
    if set.first_to() > 1 {
        lines.push(row("Matches", seats.map(|seat| set.wins[seat].to_string())).toned(Tone::Good));
    }
    lines.push(Line::new("Time", exact_time(games[0].tick())).toned(Tone::Faint));
    lines.extend(standing.map(|it| Line::new("In all", it.record.in_words()).toned(Tone::Faint)));
    match (&set.broken_off, set.link()) {
        (Some(why), _) => {
            lines.extend(Line::paragraph(&sentence(why), Tone::Bad).into_iter().take(4))
        }
        (None, Some(link)) => lines.extend(readiness(link, &players.label(seats[1]))),
        (None, None) => {}
    }
    lines.push(Line::default());
    lines.extend(menu(&choices_after(set, standing), list));
    let title = match games[0].winner().map(Winner::seat) {
        None => "Broken off".to_owned(),
        Some(None) => "A draw".to_owned(),
        Some(Some(seat)) => {
            let what = if set.first_to() > 1 && set.winner().is_some() { " the set" } else { "" };
            match (set.has_two_players_here(), seat == players.own_seat) {
                (true, _) => format!("{:.9} wins{what}", players.label(seat)),
                (false, true) => format!("You win{what}"),
                (false, false) => format!("You lose{what}"),
            }
        }
    };
    Panel { title: Some(title), lines, keys: Keymap::Menu.hints(&[GO, REVIEW], context.bindings()) }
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
