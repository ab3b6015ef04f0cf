//! What several screens have in common.

use std::path::Path;

use crate::app::paths::shown;
use crate::formats::share;
use crate::home::Shelf;
use crate::home::dates;
use crate::render::scene::{Line, PANEL_COLUMNS, Panel, Scene};
use crate::replay::Id;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::plan::Plan;
use crate::ui::screen::{Next, Route, Viewing};

pub(super) type Hint = (&'static str, &'static [Intent]);

pub(super) const CHOOSE: Hint = ("Choose", &[Intent::Up, Intent::Down]);
pub(super) const CHANGE: Hint = ("Change", &[Intent::Left, Intent::Right]);
pub(super) const GO: Hint = ("Go", &[Intent::Confirm]);
pub(super) const BACK: Hint = ("Back", &[Intent::Back]);
pub(super) const WATCH: Hint = ("Watch", &[Intent::Confirm]);
pub(super) const REVIEW: Hint = ("Review", &[Intent::Review]);
pub(super) const RACE: Hint = ("Race it", &[Intent::Race]);

/// A screen that is all panel.
pub(super) fn page(
    title: Option<&str>,
    lines: Vec<Line>,
    hints: &[Hint],
    context: &Context,
) -> Scene {
    page_with(Keymap::Menu, title, lines, hints, context)
}

pub(super) fn page_with(
    keymap: Keymap,
    title: Option<&str>,
    lines: Vec<Line>,
    hints: &[Hint],
    context: &Context,
) -> Scene {
    let keys = keymap.hints(hints, context.bindings());
    let panel = Panel { title: title.map(str::to_owned), lines, keys };
    Scene { panel: Some(panel), warning: context.notice.clone(), ..Scene::default() }
}

/// The line above a list that Left and Right change.
pub(super) fn selector(shown: &str) -> Line {
    Line::new(format!("{:^PANEL_COLUMNS$}", format!("< {shown} >")), "")
}

/// When a recording was played, or if that is not known, the start of its file's name.
pub(super) fn when(shelf: &Shelf, n: usize) -> String {
    match shelf.game(n).and_then(|game| game.began) {
        Some(began) => dates::local(Some(began), "%b %e %H:%M"),
        None => format!("{:12.12}", shown(shelf.recordings[n].name.as_ref())),
    }
}

/// What confirming, or asking to race or to review, does to a listed recording.
pub(super) fn open_recording(intent: Intent, path: &Path, context: &mut Context) -> Next {
    if !matches!(intent, Intent::Confirm | Intent::Race | Intent::Review) {
        return Next::Stay;
    }
    match context.outside.store.load(path) {
        Ok(replay) if intent == Intent::Race => Next::Open(Route::Begin(Plan::Race(replay))),
        Ok(replay) if intent == Intent::Review => Next::Open(Route::Review(replay, None)),
        Ok(replay) => Next::Open(Route::Viewer(Viewing::of(replay))),
        Err(problem) => {
            context.tell(&problem);
            Next::Stay
        }
    }
}

/// The game is looked up again, since another running copy may have taken it meanwhile.
pub(super) fn continue_game(id: Id, context: &mut Context) -> Next {
    let shelf = context.shelf();
    let found = shelf.find(id).filter(|n| shelf.unfinished().contains(n));
    let Some((n, game)) = found.and_then(|n| Some((n, shelf.game(n)?))) else {
        context.notice = Some("That game has gone, or is being played.".into());
        return Next::Title;
    };
    let store = &context.outside.store;
    match store.load(&shelf.path(n)) {
        Ok(past) => Next::Open(Route::Begin(Plan::Continue {
            past,
            may_rank: store.may_rank(game, &shelf),
        })),
        Err(problem) => {
            context.tell(&problem);
            Next::Stay
        }
    }
}

/// A fumen opens in practice, and a share code in the viewer.
pub(super) fn open_pasted(text: &str, context: &mut Context) -> Next {
    let route = if share::has_a_code(text.as_bytes()) {
        text.parse()
            .map(|game| Route::Viewer(Viewing::of(game)))
            .map_err(|error: crate::Error| error.to_string())
    } else if text.trim().is_empty() {
        Err("there is no text to paste".to_owned())
    } else {
        Plan::from_fumen(text).map(Route::Begin)
    };
    context.notice = route.as_ref().err().map(|why| format!("Not opened: {why}"));
    route.map_or(Next::Stay, Next::Open)
}

pub(super) fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
