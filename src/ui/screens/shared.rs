//! What several screens have in common.

use crate::home::Recording;
use crate::home::dates;
use crate::home::problem::{Problem, shown};
use crate::render::scene::{Line, PANEL_COLUMNS, Panel, Scene};
use crate::replay::{Id, Replay};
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
    Scene {
        panel: Some(panel),
        warning: context.warning(),
        note: context.note(),
        ..Scene::default()
    }
}

/// The line above a list that Left and Right change.
pub(super) fn selector(shown: &str) -> Line {
    Line::new(format!("{:^PANEL_COLUMNS$}", format!("< {shown} >")), "")
}

/// When a recording was played, or if that is not known, the start of its file's name.
pub(super) fn when(recording: &Recording) -> String {
    match recording.summary.as_ref().and_then(|game| game.began) {
        Some(began) => dates::local(Some(began), "%b %e %H:%M"),
        None => format!("{:12.12}", shown(recording.name.as_ref())),
    }
}

/// What confirming, or asking to race or to review, does to a listed game.
pub(super) fn open_game(intent: Intent, game: Result<Replay, Problem>, context: &Context) -> Next {
    match game {
        Ok(replay) if intent == Intent::Race => Next::Open(Route::Begin(Plan::Race(replay))),
        Ok(replay) if intent == Intent::Review => Next::Open(Route::Review(replay, None)),
        Ok(replay) => Next::Open(Route::Viewer(Viewing::of(replay))),
        Err(problem) => {
            context.messages.refuse(problem);
            Next::Stay
        }
    }
}

/// The game is looked up again, since another running copy may have taken it meanwhile.
pub(super) fn continue_game(id: Id, context: &mut Context) -> Next {
    let (shelf, store) = (context.shelf(), &mut context.store);
    let mut unfinished = store.unfinished(&shelf).into_iter().filter_map(|n| shelf.game(n));
    let Some(game) = unfinished.find(|game| game.id() == id) else {
        context.messages.refuse("That game has gone, or is being played.");
        return Next::Title;
    };
    match store.game(id) {
        Ok(past) => {
            let is_a_first_try = store.is_still_a_first_try(game, &shelf);
            Next::Open(Route::Begin(Plan::Continue { past, is_a_first_try }))
        }
        Err(problem) => {
            context.messages.refuse(problem);
            Next::Stay
        }
    }
}

/// Applies a key to a line of text that is being typed, and that may have so many characters.
pub(super) fn edit_text(text: &mut String, intent: Intent, most: usize) {
    match intent {
        Intent::Type(character) if text.chars().count() < most => text.push(character),
        Intent::Erase => _ = text.pop(),
        Intent::Reset => text.clear(),
        _ => {}
    }
}
