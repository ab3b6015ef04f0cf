//! The menu in front of a practice game that is paused, or has its verdict.

use crate::home::settings::Control;
use crate::render::scene::{Line, Panel};
use crate::ui::IS_IN_A_BROWSER;
use crate::ui::attempt::Verdict;
use crate::ui::context::Context;
use crate::ui::course::Course;
use crate::ui::intent::Intent;
use crate::ui::list::List;
use crate::word::words;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Resume,
    PlayOn,
    Next,
    Undo,
    Retry,
    NewPieces,
    Edit,
    Strict,
    Watch,
    Settings,
    Back,
    Menu,
    Quit,
}

words!(Item {
    Resume => "Resume", PlayOn => "Play on", Next => "Next", Undo => "Undo", Retry => "Retry",
    NewPieces => "Retry, new pieces", Edit => "Edit the board", Strict => "Strict finesse", Watch => "Watch the replay",
    Settings => "Settings", Back => "Back", Menu => "Menu", Quit => "Quit",
});

pub(super) struct Menu {
    /// With none, it is a pause.
    verdict: Option<Verdict>,
    is_helped: bool,
    items: Vec<Item>,
    list: List,
}

impl Menu {
    pub fn new(
        verdict: Option<Verdict>,
        is_helped: bool,
        course: &Course,
        can_go_on: bool,
    ) -> Self {
        use Item::*;
        let way_out = if course.has_a_way_back { Back } else { Menu };
        let mut items = match verdict {
            None => {
                vec![Resume, Retry, NewPieces, Edit, Settings, Strict, Watch, Next, way_out, Quit]
            }
            Some(Verdict::Solved) => vec![Next, PlayOn, Retry, way_out],
            Some(Verdict::Failed) => vec![Retry, Undo, Next, way_out],
            Some(Verdict::ToppedOut) => vec![Undo, Retry, NewPieces, way_out],
        };
        items.retain(|&item| (item != Next || course.has_next()) && (item != PlayOn || can_go_on));
        items.retain(|&item| item != Quit || !IS_IN_A_BROWSER);
        Self { verdict, is_helped, items, list: List::default() }
    }

    pub fn has_a_verdict(&self) -> bool {
        self.verdict.is_some()
    }

    /// What the key chooses, if it does not only move the highlight.
    pub fn press(&mut self, intent: Intent) -> Option<Item> {
        self.list.steer(intent, self.items.len());
        match intent {
            Intent::Back | Intent::Control(Control::Pause) if self.verdict.is_none() => {
                Some(Item::Resume)
            }
            Intent::Back => self.items.last().copied(),
            Intent::Quit => Some(Item::Quit),
            Intent::Confirm => Some(self.items[self.list.chosen]),
            _ => None,
        }
    }

    pub fn panel(&self, context: &Context) -> Panel {
        let is_strict = context.settings.strict_finesse;
        let line = |n: usize| match self.items[n] {
            Item::Strict => Line::new(Item::Strict, if is_strict { "on" } else { "off" }),
            item => Line::new(item, ""),
        };
        let (title, controls): (_, &[Control]) = match self.verdict {
            None => ("Paused", &[Control::Undo, Control::Redo, Control::Hint, Control::Restart]),
            Some(Verdict::Solved) if self.is_helped => ("Solved with help", &[]),
            Some(Verdict::Solved) => ("Solved", &[]),
            Some(Verdict::Failed) => ("Failed", &[]),
            Some(Verdict::ToppedOut) => ("Game over", &[]),
        };
        let keys = controls
            .iter()
            .map(|&it| Line::new(it.label(), context.bindings().describe(it)))
            .collect();
        Panel { title: Some(title.into()), lines: self.list.lines(self.items.len(), line), keys }
    }
}
