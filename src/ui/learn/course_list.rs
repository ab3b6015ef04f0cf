//! The one list of all there is to learn: the course's chapters, and then the puzzles and the drills.

use std::time::Duration;

use super::course::{next_lesson, route_to, stars_in_a_row};
use super::puzzles::PuzzleList;
use super::training::Training;
use crate::render::scene::{Line, List, Pane, Scene, Tone};
use crate::study::course::{COURSE, CourseLesson, MOST_STARS};
use crate::ui::cursor::wrapping_step;
use crate::ui::{CommandTable, Commands, Context, Cursor, Next, Route, Screen, Trigger, View};

#[derive(Clone, Copy)]
enum Chapter {
    Lessons(&'static [CourseLesson]),
    Puzzles,
    Drills,
}

pub(crate) struct CourseList {
    chapters: Vec<Chapter>,
    chapter: usize,
    cursor: Cursor,
    pub(super) puzzles: PuzzleList,
    trainings: Vec<Training>,
    /// This lesson starts as soon as the list opens.
    to_start: Option<&'static CourseLesson>,
    /// The cursor moves on whenever the player has got further.
    next_lesson: usize,
}

impl CourseList {
    pub fn new(to_start: Option<&'static CourseLesson>, context: &Context) -> Self {
        let chapters = COURSE.chunk_by(|a, b| a.chapter == b.chapter).map(Chapter::Lessons);
        let mut list = Self {
            chapters: chapters.chain([Chapter::Puzzles, Chapter::Drills]).collect(),
            chapter: 0,
            cursor: Cursor::default(),
            puzzles: PuzzleList::new(context),
            trainings: Training::all(&context.home.puzzles.openers()),
            to_start,
            next_lesson: next_lesson(context).index,
        };
        list.point_to(to_start.unwrap_or(next_lesson(context)));
        list
    }

    fn point_to(&mut self, lesson: &CourseLesson) {
        for (number, chapter) in self.chapters.iter().enumerate() {
            if let Chapter::Lessons([first, ..]) = chapter
                && first.chapter == lesson.chapter
            {
                (self.chapter, self.cursor) = (number, Cursor::at(lesson.index - first.index));
            }
        }
    }

    /// A chapter opens at the first thing in it that has not been done.
    fn change_chapter(&mut self, step: isize, context: &mut Context) {
        self.chapter = wrapping_step(self.chapter, step, self.chapters.len());
        let first_to_do = match self.chapters[self.chapter] {
            Chapter::Lessons(all) => {
                all.iter().position(|it| context.home.progress.stars(it.id) == 0)
            }
            Chapter::Puzzles => self.puzzles.first_unsolved(context),
            Chapter::Drills => None,
        };
        self.cursor = Cursor::at(first_to_do.unwrap_or(0));
    }

    fn len(&self) -> usize {
        match self.chapters[self.chapter] {
            Chapter::Lessons(lessons) => lessons.len(),
            Chapter::Puzzles => self.puzzles.len(),
            Chapter::Drills => self.trainings.len(),
        }
    }

    fn chosen(&self) -> usize {
        self.cursor.chosen(self.len())
    }

    fn play(&mut self, context: &mut Context) -> Next {
        match self.chapters[self.chapter] {
            Chapter::Lessons(lessons) => route_to(&lessons[self.chosen()], context).into(),
            Chapter::Puzzles => self.puzzles.play(self.chosen()).into(),
            Chapter::Drills => Route::NewLesson(self.trainings[self.chosen()].clone(), None).into(),
        }
    }

    fn line(&self, n: usize, context: &Context) -> Line {
        match self.chapters[self.chapter] {
            Chapter::Lessons(lessons) => {
                let (lesson, stars) = (&lessons[n], context.home.progress.stars(lessons[n].id));
                let tone = if stars == MOST_STARS { Tone::Good } else { Tone::Plain };
                Line::new(format!("{:2} {}", lesson.index + 1, lesson.title), stars_in_a_row(stars))
                    .toned(tone)
            }
            Chapter::Puzzles => self.puzzles.line(n, context),
            Chapter::Drills => self.trainings[n].line(context),
        }
    }

    /// Returns the chapter's name, and some lines about the chosen item.
    fn name_and_about(&self, context: &Context) -> (String, Vec<Line>) {
        match self.chapters[self.chapter] {
            Chapter::Lessons(lessons) => {
                let lesson = &lessons[self.chosen()];
                let challenges =
                    lesson.challenges.map(|it| Line::faint(format!("★ {}", it.in_words()), ""));
                let about = [&Line::paragraph(lesson.says, Tone::Plain)[..], &challenges].concat();
                (format!("{}. {}", self.chapter + 1, lesson.chapter), about)
            }
            Chapter::Puzzles => (self.puzzles.heading(context), self.puzzles.about(self.chosen())),
            Chapter::Drills => {
                let about = Line::paragraph(&self.trainings[self.chosen()].about(), Tone::Faint);
                ("Drills and openers".to_owned(), about)
            }
        }
    }
}

impl Screen for CourseList {
    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            if !self.puzzles.is_renaming() {
                commands.list(self.len(), |it| &mut it.cursor, false);
                commands.add(Trigger::Confirm, "Play", Self::play);
                commands.option("Chapter", false, Self::change_chapter);
                commands.back();
            }
            if let Chapter::Puzzles = self.chapters[self.chapter] {
                self.puzzles.own_puzzle_commands(self.chosen(), commands, context);
            }
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (context, (name, about)) = (view.context, self.name_and_about(view.context));
        let is_tall = matches!(self.chapters[self.chapter], Chapter::Lessons(_));
        let list = List { is_tall, ..self.cursor.list(self.len(), |n| self.line(n, context)) };
        let stars: u32 = COURSE.iter().map(|it| context.home.progress.stars(it.id)).sum();
        let title = format!("Course: {stars} of {} stars", MOST_STARS as usize * COURSE.len());
        view.page(
            Some(&title),
            vec![Pane::Selector(name), Pane::List(list), Pane::gap(), Pane::Text(about)],
        )
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        let next = next_lesson(context);
        if std::mem::replace(&mut self.next_lesson, next.index) < next.index {
            self.point_to(next);
        }
        self.to_start.take().map_or(Next::Stay, |lesson| route_to(lesson, context).into())
    }
}
