//! Practice, puzzles, drills and openers.

mod attempt;
mod course;
mod hint;
mod my_mistakes;
mod practice;
mod puzzles;
mod remark;
mod task;
mod training;
mod training_list;

pub(crate) use course::{Course, Lesson, drill_examples};
pub(crate) use my_mistakes::MyMistakes;
pub(crate) use practice::Practice;
pub(crate) use puzzles::PuzzleList;

pub(crate) use training::{NewLesson, Training};
pub(crate) use training_list::TrainingList;
