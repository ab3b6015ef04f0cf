//! The viewer's list of keys.

use super::shared::{Hint, RACE, REVIEW};
use crate::render::scene::{Line, Panel};
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;

const MOVING: [Hint; 6] = [
    ("Pause", &[Intent::PlayOrPause]),
    ("Faster, slower", &[Intent::Up, Intent::Down]),
    ("By piece", &[Intent::Left, Intent::Right]),
    ("By action", &[Intent::ActionBack, Intent::ActionOn]),
    ("By tick", &[Intent::TickBack, Intent::TickOn]),
    ("Start, end", &[Intent::First, Intent::Last]),
];
const OTHERS: [Hint; 12] = [
    ("Last, next mark", &[Intent::LastMark, Intent::NextMark]),
    ("Which marks", &[Intent::FilterMarks]),
    ("The better line", &[Intent::BetterLine]),
    REVIEW,
    ("Practise from here", &[Intent::Practise]),
    ("Take over", &[Intent::Confirm]),
    RACE,
    ("Range", &[Intent::RangeStart, Intent::RangeEnd]),
    ("Save a GIF", &[Intent::SaveGif]),
    ("Code, fumen", &[Intent::SaveCode, Intent::SaveFumen]),
    ("Bar, boundary", &[Intent::ToggleBar, Intent::ToggleBoundary]),
    ("Leave", &[Intent::Back, Intent::Quit]),
];

pub(super) fn panel(is_a_match: bool, context: &Context) -> Panel {
    let [moving, others] =
        [&MOVING[..], &OTHERS].map(|it| Keymap::Viewer.hints(it, context.bindings()));
    let seeking = vec![Line::new("Seek", "0 to 9, or click")];
    let swap: &[Hint] = if is_a_match { &[("The other side", &[Intent::SwapSides])] } else { &[] };
    Panel {
        title: Some("Viewer".into()),
        lines: Vec::new(),
        keys: [moving, seeking, Keymap::Viewer.hints(swap, context.bindings()), others].concat(),
    }
}
