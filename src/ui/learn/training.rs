//! The sources of lessons that never run out, and the wait while one of them makes a lesson.

use std::rc::Rc;
use std::time::Duration;

use super::lesson::CountedAs;
use super::task::Task;
use super::{Lesson, LessonQueue};
use crate::home::training_id;
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::replay::Replay;
use crate::study::course::CourseLesson;
use crate::study::{Drill, Opener, goal_in_words};
use crate::ui::work::request;
use crate::ui::{CommandTable, Commands, Context, Job, Next, Plan, Route, Screen, View};
use crate::word::Word;

/// An opener's shape is outlined until it has been built this many times.
const OUTLINED_TIMES: u32 = 3;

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

    /// Returns its name, and how many of its tries were solved.
    pub(super) fn line(&self, context: &Context) -> Line {
        match context.home.progress.tries(training_id(self.name())) {
            tries if tries.tried == 0 => Line::new(self.name(), ""),
            tries => Line::new(self.name(), format!("{}/{}", tries.solved, tries.tried)),
        }
    }

    pub(super) fn about(&self) -> String {
        let Self::Opener(variants) = self else { return "A new puzzle every time.".to_owned() };
        let goal = goal_in_words(&variants[0].goal);
        format!("{goal}. Its shape is shown for {OUTLINED_TIMES} wins.")
    }
}

pub(crate) struct NewLesson {
    training: Training,
    of_the_course: Option<&'static CourseLesson>,
    task: Task,
    puzzle: Job<Option<Replay>>,
}

impl NewLesson {
    pub fn new(
        training: Training,
        of_the_course: Option<&'static CourseLesson>,
        context: &mut Context,
    ) -> Self {
        let seed = context.random();
        let (task, puzzle) = match &training {
            Training::Drill(drill) => {
                (Task::OwnGoal, request::drill_puzzle(*drill, seed, context.runner()))
            }
            Training::Opener(variants) => {
                let opener = Rc::new(variants[(seed % variants.len() as u64) as usize].clone());
                let puzzle = request::opener_puzzle(&opener, seed, context.runner());
                let is_outlined = of_the_course.is_some()
                    || context.home.progress.tries(training_id(&opener.name)).solved
                        < OUTLINED_TIMES;
                (Task::Build { opener, is_outlined }, puzzle)
            }
        };
        Self { training, of_the_course, task, puzzle }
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
        Next::Replace(Route::Practice(match self.of_the_course {
            Some(course_lesson) => LessonQueue::of_the_course(course_lesson, lesson),
            None => LessonQueue::of_a_training(self.training.clone(), lesson),
        }))
    }
}
