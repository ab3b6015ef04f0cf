//! What there is to practise: a row of lessons, each a position and a task.

use std::rc::Rc;

use super::Training;
use super::course::route_to;
use super::task::Task;
use crate::engine::{Game, MAX_INCOMING, Mode, Setup};
use crate::home::id_of;
use crate::render::scene::Line;
use crate::replay::{Cause, Id, Recorder, Replay};
use crate::search::Placement;
use crate::study::course::{COURSE, CourseLesson};
use crate::study::{Finding, Mark};
use crate::ui::play::rules_change_notice;
use crate::ui::{Context, Plan, Route};

#[derive(Clone)]
pub(crate) struct LessonQueue {
    lessons: Rc<[Lesson]>,
    current: usize,
    /// A queue that comes from a training never runs out of lessons.
    training: Option<Training>,
    /// The lesson of the course that the one lesson here stands for.
    pub(super) of_the_course: Option<&'static CourseLesson>,
    pub(super) opened_from: OpenedFrom,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum OpenedFrom {
    /// The way out of the queue is the title.
    Elsewhere,
    /// A list or a review, which is worth going back to.
    List,
    Editor,
}

#[derive(Clone)]
pub(crate) struct Lesson {
    pub name: String,
    pub plan: Plan,
    pub task: Task,
    pub counted_as: CountedAs,
    /// These lines say that the position is from a game with other rules, if it is.
    pub rules_notice: Vec<Line>,
}

/// What a try at a lesson counts for in the player's progress.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CountedAs {
    /// It counts for its own puzzle, if it is one.
    Itself,
    Training(Id),
    Mistake {
        game: Id,
        piece: u32,
    },
}

impl Lesson {
    pub fn of(plan: Plan) -> Self {
        let rules_notice = match &plan {
            Plan::TakeOver { past, .. } => rules_change_notice(&past.last()),
            _ => Vec::new(),
        };
        Self {
            name: String::new(),
            plan,
            task: Task::OwnGoal,
            counted_as: CountedAs::Itself,
            rules_notice,
        }
    }

    /// Returns free practice from a position, unless the game has ended or is classic.
    pub fn at(game: &Game, seed: u64) -> Option<Self> {
        let past = Replay::from(Setup::practice_from(game)?.with_seed(seed));
        let plan = Plan::take_over(&past, past.end()).ok()?;
        let name = format!("From piece {}", game.pieces() + 1);
        Some(Self { name, rules_notice: rules_change_notice(game), ..Self::of(plan) })
    }

    /// Returns a drill of the piece that falls at the end of `game`, with any pending lines in view.
    fn retry(game: &Replay, game_id: Id, task: Task, name: &str, seed: u64) -> Option<Self> {
        let position = game.last();
        let piece = position.pieces() + 1;
        let mut lesson = Self::at(&position, seed)?;
        if position.pending() > 0 {
            let setup =
                Setup::practice_from(&position)?.with_seed(seed).with_mode(Mode::Versus).ok()?;
            let mut recorder = Recorder::new(&setup.into());
            for attack in position.pending_attacks() {
                recorder.add(Cause::Incoming(attack.lines.min(MAX_INCOMING) as u16));
            }
            lesson.plan = Plan::TakeOver { past: recorder.into_replay(), continues: None };
        }
        let counted_as = CountedAs::Mistake { game: game_id, piece };
        Some(Self { name: format!("Piece {piece}: {name}"), task, counted_as, ..lesson })
    }

    /// Returns a drill for each of a game's marks that can be retried.
    pub fn retries<'a>(
        replay: &Replay,
        marks: impl IntoIterator<Item = &'a Mark>,
        context: &mut Context,
    ) -> Vec<Self> {
        let game_id = id_of(replay);
        let retry = |mark: &Mark| {
            let game = replay.until(mark.spawn);
            let task = match &mark.finding {
                Finding::Finesse { placement, .. } => Task::Repeat(*placement),
                Finding::Move(_) | Finding::Hesitation { .. } => {
                    let better =
                        mark.assessment().and_then(|it| it.line().first()).map(|it| it.placement);
                    let marked = better.map(|_| Placement::of_lock(&mark.lock));
                    Task::PlaceWell { game: game.clone().into(), better, marked }
                }
            };
            Self::retry(&game, game_id, task, mark.finding.name(), context.random())
        };
        let lessons: Vec<Self> = marks.into_iter().filter_map(retry).collect();
        if !lessons.is_empty() {
            context.note_looking_ahead(replay);
        }
        lessons
    }
}

/// Returns the way to a drill of these mistakes. Each is a game, seen from the side that made it, and a piece from 1.
pub(crate) fn drill_examples(
    examples: &[(Replay, u32)],
    context: &mut Context,
) -> Result<Route, &'static str> {
    let retry = |(replay, piece): &(Replay, u32)| {
        let turn = replay.turns().nth(piece.checked_sub(1)? as usize)?;
        let (game, marked) = (replay.until(turn.spawn), Some(Placement::of_lock(&turn.lock)));
        let task = Task::PlaceWell { game: game.clone().into(), better: None, marked };
        context.note_looking_ahead(replay);
        Lesson::retry(&game, id_of(replay), task, "a habit", context.random())
    };
    let queue = LessonQueue::new(examples.iter().filter_map(retry).collect(), 0);
    queue.map(Route::Practice).ok_or("None of these can be drilled.")
}

impl LessonQueue {
    /// Returns `None` if there is no lesson number `current`.
    pub fn new(lessons: Vec<Lesson>, current: usize) -> Option<Self> {
        (current < lessons.len()).then(|| Self {
            lessons: lessons.into(),
            current,
            training: None,
            of_the_course: None,
            opened_from: OpenedFrom::List,
        })
    }

    /// Returns a queue of one game that was not chosen from a list.
    pub fn of(plan: Plan) -> Self {
        Self {
            lessons: Rc::new([Lesson::of(plan)]),
            current: 0,
            training: None,
            of_the_course: None,
            opened_from: OpenedFrom::Elsewhere,
        }
    }

    pub fn from_the_editor(plan: Plan) -> Self {
        Self { opened_from: OpenedFrom::Editor, ..Self::of(plan) }
    }

    pub(super) fn of_a_training(training: Training, lesson: Lesson) -> Self {
        Self {
            lessons: Rc::new([lesson]),
            current: 0,
            training: Some(training),
            of_the_course: None,
            opened_from: OpenedFrom::List,
        }
    }

    pub(super) fn of_the_course(course_lesson: &'static CourseLesson, lesson: Lesson) -> Self {
        Self {
            lessons: Rc::new([Lesson { name: course_lesson.title.to_owned(), ..lesson }]),
            current: 0,
            training: None,
            of_the_course: Some(course_lesson),
            opened_from: OpenedFrom::List,
        }
    }

    pub(super) fn lesson(&self) -> &Lesson {
        &self.lessons[self.current]
    }

    /// Returns a text such as `3/12`, which is empty if there is only one lesson.
    pub(super) fn place(&self) -> String {
        match (self.of_the_course, self.lessons.len()) {
            (Some(lesson), _) => format!("{}/{}", lesson.index + 1, COURSE.len()),
            (None, 1) => String::new(),
            (None, count) => format!("{}/{count}", self.current + 1),
        }
    }

    /// Returns the way to the next lesson, if there is one.
    pub(super) fn next(&self, context: &Context) -> Option<Route> {
        if let Some(lesson) = self.of_the_course {
            return lesson.next().map(|next| route_to(next, context));
        }
        match &self.training {
            Some(training) => Some(Route::NewLesson(training.clone(), None)),
            None if self.current + 1 == self.lessons.len() => None,
            None => Some(Route::Practice(Self { current: self.current + 1, ..self.clone() })),
        }
    }

    /// Returns the same queue, with the current lesson started by another plan.
    pub(super) fn with_plan(&self, plan: Plan) -> Self {
        let mut lessons = self.lessons.to_vec();
        let lesson = &mut lessons[self.current];
        lesson.plan = plan;
        // Only the first try shows whether a mistake has been learnt from.
        if matches!(lesson.counted_as, CountedAs::Mistake { .. }) {
            lesson.counted_as = CountedAs::Itself;
        }
        Self { lessons: lessons.into(), ..self.clone() }
    }
}
