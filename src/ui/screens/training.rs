//! The list of drills and openers.

use super::shared::{BACK, CHOOSE, page};
use crate::home::training_id;
use crate::render::scene::{Line, Scene, Tone};
use crate::study::goal_in_words;
use crate::ui::context::Context;
use crate::ui::course::Course;
use crate::ui::intent::Intent;
use crate::ui::list::List;
use crate::ui::screen::{Next, Route, Screen};
use crate::ui::training::{SHOWN_TIMES, Training};

pub(super) struct TrainingList {
    all: Vec<Training>,
    list: List,
}

impl TrainingList {
    pub fn new(context: &mut Context) -> Self {
        context.store.load_tally();
        Self { all: Training::all(&context.store.openers()), list: List::default() }
    }
}

impl Screen for TrainingList {
    fn scene(&self, context: &Context) -> Scene {
        let line = |n: usize| {
            let (name, tries) =
                (self.all[n].name(), context.store.tries(training_id(self.all[n].name())));
            Line::new(
                name,
                if tries.tried > 0 {
                    format!("{}/{}", tries.solved, tries.tried)
                } else {
                    String::new()
                },
            )
        };
        let about = match &self.all[self.list.chosen] {
            Training::Drill(_) => "A new puzzle every time.".to_owned(),
            Training::Opener(variants) => format!(
                "{}. Its shape is shown for {SHOWN_TIMES} wins.",
                goal_in_words(&variants[0].goal)
            ),
        };
        let lines = [
            self.list.lines(self.all.len(), line),
            vec![Line::default()],
            Line::paragraph(&about, Tone::Faint),
        ];
        let title = self.list.title("Training", self.all.len());
        page(Some(&title), lines.concat(), &[("Play", &[Intent::Confirm]), CHOOSE, BACK], context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        self.list.steer(intent, self.all.len());
        match intent {
            Intent::Back => return Next::Back,
            Intent::Confirm => match Course::endless(self.all[self.list.chosen].clone(), context) {
                Some(course) => return Next::Open(Route::Practice(course)),
                None => {
                    context.messages.refuse("No bag was found that builds it and makes its clear.")
                }
            },
            _ => {}
        }
        Next::Stay
    }
}
