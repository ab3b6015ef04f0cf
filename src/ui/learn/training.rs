//! The sources of lessons that never run out, and the wait while one of them makes a lesson.

use std::rc::Rc;
use std::time::Duration;

use super::course::CountedAs;
use super::task::Task;
use super::{Course, Lesson};
use crate::home::training_id;
use crate::render::scene::{Pane, Scene, Tone};
use crate::replay::Replay;
use crate::study::{Drill, Opener};
use crate::ui::work::request;
use crate::ui::{CommandTable, Commands, Context, Job, Next, Plan, Route, Screen, View};
use crate::word::Word;

/// An opener's shape is outlined until it has been built this many times.
pub(super) const OUTLINED_TIMES: u32 = 3;

#[derive(Clone)]
pub(crate) enum Training {
    Drill(Drill),
    /// An opener's variants and their mirror images. There is at least one.
    Opener(Rc<[Opener]>),
}

impl Training {
    /// Returns the drills, and then each opener once.
    pub fn all(openers: &[Opener]) -> Vec<Self> {
        let mut all: Vec<Self> = Drill::values().map(Self::Drill).collect();
        for opener in openers {
            if all.iter().all(|it| it.name() != opener.name) {
                all.push(Self::Opener(
                    openers.iter().filter(|it| it.name == opener.name).cloned().collect(),
                ));
            }
        }
        all
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Drill(drill) => drill.word(),
            Self::Opener(variants) => &variants[0].name,
        }
    }
}

pub(crate) struct NewLesson {
    training: Training,
    task: Task,
    puzzle: Job<Option<Replay>>,
}

impl NewLesson {
    pub fn new(training: Training, context: &mut Context) -> Self {
        let seed = context.random();
        let (task, puzzle) = match &training {
            Training::Drill(drill) => {
                (Task::OwnGoal, request::drill_puzzle(*drill, seed, context.runner()))
            }
            Training::Opener(variants) => {
                let opener = Rc::new(variants[(seed % variants.len() as u64) as usize].clone());
                let puzzle = request::opener_puzzle(&opener, seed, context.runner());
                let is_outlined =
                    context.home.progress.tries(training_id(&opener.name)).solved < OUTLINED_TIMES;
                (Task::Build { opener, is_outlined }, puzzle)
            }
        };
        Self { training, task, puzzle }
    }
}

impl Screen for NewLesson {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| _ = commands.back())
    }

    fn scene(&self, view: &View) -> Scene {
        view.page(
            Some(self.training.name()),
            vec![Pane::paragraph("Dealing the pieces...", Tone::Faint)],
        )
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        let Some(puzzle) = self.puzzle.result() else { return Next::Stay };
        let Some(past) = puzzle else {
            context.messages.refuse("No bag was found that builds it and makes its clear.");
            return Next::Back;
        };
        let (name, plan) =
            (self.training.name().to_owned(), Plan::TakeOver { past, continues: None });
        let counted_as = CountedAs::Training(training_id(&name));
        let lesson = Lesson { counted_as, name, task: self.task.clone(), ..Lesson::of(plan) };
        Next::Replace(Route::Practice(Course::of_a_training(self.training.clone(), lesson)))
    }
}
