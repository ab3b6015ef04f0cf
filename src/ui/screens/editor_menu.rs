//! The panels in front of the board editor: its menu, and the form that saves a puzzle.

use super::shared::{edit_text, selector};
use crate::engine::Clear;
use crate::render::scene::{Line, Panel, Tone};
use crate::replay::{Claim, Figure, Flag};
use crate::study::goal_in_words;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::List;
use crate::ui::sketch::Sketch;
use crate::word::{Word, words};

const MAX_NAME_CHARACTERS: usize = 18;
pub(super) const ALL_CLEAR: Claim = Claim::Flag(Flag::AllClear, true);
/// The best comes first.
pub(super) const T_SPINS: [Claim; 3] = [
    Claim::Clear(Clear::TSpinTriple),
    Claim::Clear(Clear::TSpinDouble),
    Claim::Clear(Clear::TSpinSingle),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Draw,
    Play,
    AllClear,
    TSpin,
    Fumen,
    Puzzle,
    Queue,
    Hold,
    Mirror,
    Clear,
    Leave,
}

words!(Item {
    Draw => "Draw", Play => "Play it", AllClear => "Find an all clear", TSpin => "Find a T-spin",
    Fumen => "Copy as a fumen", Puzzle => "Save as a puzzle", Queue => "Type the queue", Hold => "Hold",
    Mirror => "Mirror", Clear => "Clear the board", Leave => "Leave",
});

pub(super) fn menu(list: List, sketch: &Sketch) -> Panel {
    let line = |n: usize| match Item::WORDS[n].0 {
        Item::Hold => {
            Line::new(Item::Hold, format!("< {} >", sketch.held.map_or("none", Word::word)))
        }
        item => Line::new(item, ""),
    };
    Panel {
        title: Some("Board editor".into()),
        lines: list.lines(Item::WORDS.len(), line),
        keys: Vec::new(),
    }
}

#[derive(Default)]
pub(super) struct PuzzleForm {
    pub name: String,
    /// A place among the [`goals`].
    goal: usize,
}

fn goals() -> Vec<Claim> {
    let lines = (1..=4).map(|lines| Claim::Figure(Figure::Lines, lines));
    let clears = T_SPINS.into_iter().rev().chain([Claim::Clear(Clear::Quad)]);
    [ALL_CLEAR].into_iter().chain(clears).chain(lines).collect()
}

impl PuzzleForm {
    pub fn goal(&self) -> Claim {
        goals().swap_remove(self.goal)
    }

    pub fn press(&mut self, intent: Intent) {
        let count = goals().len();
        match intent {
            Intent::Left => self.goal = (self.goal + count - 1) % count,
            Intent::Right => self.goal = (self.goal + 1) % count,
            _ => edit_text(&mut self.name, intent, MAX_NAME_CHARACTERS),
        }
    }

    pub fn panel(&self, context: &Context) -> Panel {
        let name = Line::new("Name", format!("{}_", self.name)).toned(Tone::Good);
        let hints = [
            ("Goal", &[Intent::Left, Intent::Right][..]),
            ("Save", &[Intent::Confirm]),
            ("Cancel", &[Intent::Back]),
        ];
        Panel {
            title: Some("Save as a puzzle".into()),
            lines: vec![name, selector(&goal_in_words(&self.goal()))],
            keys: Keymap::Text.hints(&hints, context.bindings()),
        }
    }
}
