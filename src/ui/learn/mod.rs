//! The course, practice, puzzles, drills and openers.

mod attempt;
pub(super) mod course;
mod course_list;
mod hint;
mod lesson;
mod my_mistakes;
mod practice;
mod practice_scene;
mod puzzles;
mod remark;
mod task;
mod training;

pub(crate) use course_list::CourseList;
pub(crate) use lesson::{Lesson, LessonQueue, drill_examples};
pub(crate) use my_mistakes::MyMistakes;
pub(crate) use practice::Practice;
pub(crate) use training::{NewLesson, Training};
