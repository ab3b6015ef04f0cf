//! The course: short lessons that lead from the first key press to beating the bot.
//!
//! In `lessons.txt`, `==` starts a chapter and `## id: Title` starts a lesson. A lesson has these lines:
//!
//! - `says` is shown while it is played, and `help` after a failure.
//! - `stars` has the challenges for the second and the third star. Meeting the goal earns the first.
//! - `strict`, if it is there, takes back a piece that took too many keys.
//! - One of `puzzle NAME`, `drill NAME`, `opener NAME`, `level N` and `script …` says what is played.
//!   A script runs to the end of the lesson, and is modern practice unless it says otherwise.

mod stars;
mod tip;

use std::sync::LazyLock;

pub(crate) use stars::{Challenge, MOST_STARS, Performance};
pub(crate) use tip::Tip;

use super::{Drill, puzzles};
use crate::replay::Replay;
use crate::versus::BotLevel;
use crate::word::Word;

pub(crate) static COURSE: LazyLock<Vec<CourseLesson>> = LazyLock::new(|| {
    let chapters = include_str!("lessons.txt").split("\n== ").skip(1);
    let texts = chapters.flat_map(|text| {
        let mut parts = text.split("\n## ");
        let chapter = parts.next().unwrap_or_default().trim();
        parts.map(move |lesson| (chapter, lesson))
    });
    let read = |(index, (chapter, text))| {
        CourseLesson::read(index, chapter, text).unwrap_or_else(|| panic!("bad lesson: {text}"))
    };
    texts.enumerate().map(read).collect()
});

pub(crate) struct CourseLesson {
    /// Its place in the course, from 0.
    pub index: usize,
    pub chapter: &'static str,
    pub id: &'static str,
    pub title: &'static str,
    pub says: &'static str,
    pub help: &'static str,
    pub challenges: [Challenge; 2],
    pub is_strict: bool,
    pub exercise: Exercise,
}

pub(crate) enum Exercise {
    Puzzle(Box<Replay>),
    Drill(Drill),
    Opener(&'static str),
    Match(BotLevel),
}

impl CourseLesson {
    fn read(index: usize, chapter: &'static str, text: &'static str) -> Option<Self> {
        let line = |word: &str| Some(text.lines().find_map(|it| it.strip_prefix(word))?.trim());
        let (id, title) = text.lines().next()?.trim().split_once(": ")?;
        let (second, third) = line("stars ")?.split_once(", ")?;
        let exercise = if let Some(name) = line("puzzle ") {
            Exercise::Puzzle(puzzles::built_in().find(|(known, _)| *known == name)?.1.into())
        } else if let Some(name) = line("drill ") {
            Exercise::Drill(Drill::from_word(name)?)
        } else if let Some(name) = line("opener ") {
            Exercise::Opener(name)
        } else if let Some(number) = line("level ") {
            Exercise::Match(BotLevel::new(number.parse().ok()?)?)
        } else {
            let script = text.split_once("\nscript ")?.1;
            let unless_given = |word: &str, words| if script.contains(word) { "" } else { words };
            let (rules, mode) =
                (unless_given("rules ", "rules modern"), unless_given("mode ", "mode practice"));
            Exercise::Puzzle(Box::new(format!("{rules} {mode} {script}").parse().ok()?))
        };
        Some(Self {
            index,
            chapter,
            id,
            title,
            says: line("says ")?,
            help: line("help ")?,
            challenges: [Challenge::read(second)?, Challenge::read(third)?],
            is_strict: line("strict").is_some(),
            exercise,
        })
    }

    pub fn next(&self) -> Option<&'static Self> {
        COURSE.get(self.index + 1)
    }

    /// Returns the stars for a game that met the lesson's goal.
    pub fn stars_for(&self, performance: &Performance) -> u32 {
        1 + self.challenges.iter().filter(|challenge| challenge.is_met(performance)).count() as u32
    }
}
