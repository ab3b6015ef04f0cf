//! A list of all the commands of the screen underneath. Choosing one runs it, so a gamepad or a
//! finger can reach the commands that have no button.

use super::{CommandTable, Commands, Context, Cursor, Next, Screen, Trigger, View};
use crate::render::scene::{Line, Pane, Scene};

pub(super) struct Help {
    lines: Vec<(Line, Trigger)>,
    cursor: Cursor,
}

impl Help {
    pub fn new(table: &CommandTable, context: &Context) -> Self {
        let line = |(number, command): (usize, &super::commands::Command)| {
            let is_listed = !["", "Help", "Choose"].contains(&command.label.as_str());
            let line = Line::new(&command.label, table.hint(number, context).key_names());
            Some((line, command.trigger().filter(|_| is_listed)?))
        };
        let lines = table.commands.iter().enumerate().filter_map(line).collect();
        let mut cursor = Cursor::default();
        cursor.suit_a_finger(context.device.is_none());
        Self { lines, cursor }
    }
}

impl Screen for Help {
    fn commands(&self, _: &Context) -> CommandTable {
        let (_, chosen) = self.lines[self.cursor.chosen(self.lines.len())];
        Commands::<Self>::table(|commands| {
            commands.list(self.lines.len(), |it| &mut it.cursor, true);
            commands.add(Trigger::Confirm, "Do it", move |_, _| Next::BackAndRun(chosen));
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let list = self.cursor.list(self.lines.len(), |n| self.lines[n].0.clone());
        view.page(Some(&self.cursor.title("Help", self.lines.len())), vec![Pane::List(list)])
    }
}
