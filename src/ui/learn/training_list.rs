//! The list of drills and openers.

use super::training::{OUTLINED_TIMES, Training};
use crate::home::training_id;
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::study::goal_in_words;
use crate::ui::{CommandTable, Commands, Context, Cursor, Route, Screen, Trigger, View};

pub(crate) struct TrainingList {
    all: Vec<Training>,
    cursor: Cursor,
}

impl TrainingList {
    pub fn new(context: &Context) -> Self {
        Self { all: Training::all(&context.home.puzzles.openers()), cursor: Cursor::default() }
    }

    fn chosen(&self) -> &Training {
        &self.all[self.cursor.chosen(self.all.len())]
    }
}

impl Screen for TrainingList {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.list(self.all.len(), |it| &mut it.cursor, true);
            commands.add(Trigger::Confirm, "Play", |it, _| Route::NewLesson(it.chosen().clone()));
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let line = |n: usize| {
            let name = self.all[n].name();
            let tries = view.context.home.progress.tries(training_id(name));
            Line::new(
                name,
                if tries.tried > 0 {
                    format!("{}/{}", tries.solved, tries.tried)
                } else {
                    String::new()
                },
            )
        };
        let about = match self.chosen() {
            Training::Drill(_) => "A new puzzle every time.".to_owned(),
            Training::Opener(variants) => {
                format!(
                    "{}. Its shape is shown for {OUTLINED_TIMES} wins.",
                    goal_in_words(&variants[0].goal)
                )
            }
        };
        let list = Pane::List(self.cursor.list(self.all.len(), line));
        view.page(
            Some(&self.cursor.title("Training", self.all.len())),
            vec![list, Pane::gap(), Pane::paragraph(&about, Tone::Faint)],
        )
    }
}
