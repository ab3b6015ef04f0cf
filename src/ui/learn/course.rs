//! Starting a lesson of the course, and what is said before and after it.

use super::{Lesson, LessonQueue, Training};
use crate::engine::Rules;
use crate::render::scene::{Line, Tone};
use crate::study::course::{COURSE, CourseLesson, Exercise, MOST_STARS, Performance};
use crate::ui::{Context, MatchPlan, Opponent, Plan, Route};

/// Returns the way to the screen that plays a lesson.
pub(in crate::ui) fn route_to(lesson: &'static CourseLesson, context: &Context) -> Route {
    let training = |training: Training| Route::NewLesson(training, Some(lesson));
    match &lesson.exercise {
        Exercise::Puzzle(puzzle) => {
            let plan = Plan::TakeOver { past: (**puzzle).clone(), continues: None };
            Route::Practice(LessonQueue::of_the_course(lesson, Lesson::of(plan)))
        }
        Exercise::Drill(drill) => training(Training::Drill(*drill)),
        Exercise::Opener(name) => {
            let openers = context.home.puzzles.openers();
            let first = openers.iter().find(|opener| opener.name == *name);
            training(Training::Opener([first.expect("the opener is built in").clone()].into()))
        }
        Exercise::Match(level) => {
            let plan = MatchPlan::new(Opponent::level(*level), 1).under(Rules::Modern);
            Route::Versus(Box::new(MatchPlan { lesson: Some(lesson), ..plan }))
        }
    }
}

/// Returns the first lesson that has no star, or else the first that lacks one.
pub(in crate::ui) fn next_lesson(context: &Context) -> &'static CourseLesson {
    let first_under =
        |stars: u32| COURSE.iter().find(|it| context.home.progress.stars(it.id) < stars);
    first_under(1).or(first_under(MOST_STARS)).unwrap_or(&COURSE[0])
}

/// Returns a text such as `★★·`.
pub(super) fn stars_in_a_row(stars: u32) -> String {
    (0..MOST_STARS).map(|n| if n < stars { '★' } else { '·' }).collect()
}

/// How a try at a lesson of the course ended.
#[derive(Clone, Copy)]
pub(in crate::ui) struct LessonResult {
    pub lesson: &'static CourseLesson,
    /// There is no performance if the goal was missed.
    pub performance: Option<Performance>,
}

impl LessonResult {
    pub fn save(self, context: &mut Context) -> Self {
        if let Some(performance) = &self.performance {
            context.home.progress.award_stars(self.lesson.id, self.lesson.stars_for(performance));
        }
        self
    }

    /// Returns each star with what earns it, or after a failure, the lesson's help.
    pub fn lines(self) -> Vec<Line> {
        let Some(performance) = self.performance else {
            return Line::paragraph(self.lesson.help, Tone::Note);
        };
        let challenges = self.lesson.challenges.map(|it| (it.in_words(), it.is_met(&performance)));
        let line = |(words, is_met): (String, bool)| match is_met {
            true => Line::new(format!("★ {words}"), "").toned(Tone::Selected),
            false => Line::faint(format!("· {words}"), ""),
        };
        [("Reach the goal".to_owned(), true)].into_iter().chain(challenges).map(line).collect()
    }
}
