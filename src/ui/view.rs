//! What a screen is given to draw itself with.

use super::commands::Listing;
use super::{CommandTable, Context, Cursor, key_guide};
use crate::render::scene::{HintStyle, Hints, Line, List, Notice, Pane, Room, Scene};

pub(crate) struct View<'a> {
    pub context: &'a Context,
    pub room: Room,
    /// The screen's own commands, which its hints and its menu are made from.
    pub table: &'a CommandTable,
}

impl View<'_> {
    /// Returns a screen that is all text. With no title it has the logo.
    pub fn page(&self, title: Option<&str>, body: Vec<Pane>) -> Scene {
        let mut scene = Scene::new(self.room);
        scene.add_page(0, title, body, self.hints());
        scene.add_page_message(self.message());
        scene
    }

    pub fn hints(&self) -> Hints {
        let hints = self.table.hints(|command| command.listing == Listing::Hint, self.context);
        Hints { hints, style: HintStyle::Table }
    }

    /// Returns the hints with one key each, for the little room around a board.
    pub fn short_hints(&self) -> Hints {
        let mut hints = self.hints().hints;
        hints.iter_mut().for_each(|hint| hint.keys.truncate(1));
        Hints { hints, style: HintStyle::Flowing }
    }

    /// Lists the keys of the game behind a pause menu.
    pub fn legend(&self, table: &CommandTable) -> Vec<Pane> {
        vec![Pane::Rule, key_guide::in_full(table, self.context)]
    }

    /// Returns the table's menu. Each line ends with its value, or else with its short cut.
    pub fn menu(&self, cursor: Cursor) -> Pane {
        let commands = self.table.commands.iter().enumerate();
        let items: Vec<_> =
            commands.filter(|(_, command)| command.listing == Listing::Menu).collect();
        let line = |n: usize| {
            let (number, command) = items[n];
            let short_cut = self.table.hint(number, self.context).keys.first().map(|key| key.0);
            Line::new(&command.label, command.value.as_deref().or(short_cut).unwrap_or(""))
        };
        Pane::List(List {
            is_tall: self.context.device.is_none(),
            ..cursor.list(items.len(), line)
        })
    }

    /// A warning hides a note.
    pub fn message(&self) -> Option<Notice> {
        self.context.warning().map(Notice::Warning).or(self.context.note().map(Notice::Note))
    }
}
