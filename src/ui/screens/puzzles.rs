//! The list of puzzles: the built-in ones, and then those in the home.

use super::shared::{BACK, CHOOSE, page};
use crate::home::problem::{Problem, Result};
use crate::home::puzzle_id;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::{Id, Replay};
use crate::study::goal_in_words;
use crate::study::puzzles::built_in;
use crate::ui::context::Context;
use crate::ui::course::{Course, Lesson};
use crate::ui::intent::Intent;
use crate::ui::list::List;
use crate::ui::plan::Plan;
use crate::ui::screen::{Next, Route, Screen};

struct Puzzle {
    id: Id,
    goal: String,
    plan: Plan,
}

pub(super) struct Puzzles {
    all: Vec<(String, Result<Puzzle>)>,
    list: List,
}

impl Puzzle {
    fn of(replay: Replay) -> Result<Self> {
        let plan = Plan::take_over(&replay, replay.end())
            .map_err(|_| Problem::new("its game has ended already"))?;
        let goal = replay
            .header()
            .goal
            .as_ref()
            .map(|goal| goal_in_words(&goal.claim))
            .unwrap_or_default();
        Ok(Self { id: puzzle_id(&replay), goal, plan })
    }
}

impl Puzzles {
    /// It opens at the first that has not been solved.
    pub fn new(context: &mut Context) -> Self {
        context.store.load_tally();
        let own = context.store.own_puzzles().unwrap_or_else(|problem| {
            context.messages.refuse(problem);
            Vec::new()
        });
        let all = built_in().map(|(name, replay)| (name.to_owned(), Ok(replay))).chain(own);
        let all = all.map(|(name, replay)| (name, replay.and_then(Puzzle::of))).collect();
        let mut puzzles = Self { all, list: List::default() };
        puzzles.list =
            List::at((0..puzzles.all.len()).find(|&n| !puzzles.is_solved(n, context)).unwrap_or(0));
        puzzles
    }

    fn is_solved(&self, n: usize, context: &Context) -> bool {
        self.all[n].1.as_ref().is_ok_and(|puzzle| context.store.tries(puzzle.id).solved > 0)
    }

    fn line(&self, n: usize, context: &Context) -> Line {
        let (name, puzzle) = &self.all[n];
        let (state, tone) = match puzzle {
            Err(_) => ("unreadable", Tone::Bad),
            Ok(puzzle) if context.store.tries(puzzle.id).were_all_helped() => {
                ("helped", Tone::Good)
            }
            Ok(_) if self.is_solved(n, context) => ("solved", Tone::Good),
            Ok(puzzle) if context.store.tries(puzzle.id).tried > 0 => ("tried", Tone::Plain),
            Ok(_) => ("", Tone::Plain),
        };
        Line::new(format!("{:2} {name}", n + 1), state).toned(tone)
    }

    fn course(&self) -> Option<Course> {
        let lesson = |(name, puzzle): &(String, Result<Puzzle>)| {
            Some(Lesson { name: name.clone(), ..Lesson::of(puzzle.as_ref().ok()?.plan.clone()) })
        };
        let at = self.all[..self.list.chosen].iter().filter(|(_, puzzle)| puzzle.is_ok()).count();
        Course::new(self.all.iter().filter_map(lesson).collect(), at)
    }
}

impl Screen for Puzzles {
    fn scene(&self, context: &Context) -> Scene {
        let mut lines = self.list.lines(self.all.len(), |n| self.line(n, context));
        let goal = self.all[self.list.chosen].1.as_ref().map_or("", |puzzle| &puzzle.goal);
        lines.push(Line::default());
        lines.extend(Line::paragraph(goal, Tone::Faint).into_iter().take(2));
        let solved = (0..self.all.len()).filter(|&n| self.is_solved(n, context)).count();
        let title = format!("Puzzles: {solved} of {} solved", self.all.len());
        page(Some(&title), lines, &[("Play", &[Intent::Confirm]), CHOOSE, BACK], context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        self.list.steer(intent, self.all.len());
        match (intent, &self.all[self.list.chosen].1) {
            (Intent::Back, _) => return Next::Back,
            (Intent::Confirm, Ok(_)) => {
                return self.course().map_or(Next::Stay, |it| Next::Open(Route::Practice(it)));
            }
            (Intent::Confirm, Err(problem)) => context.messages.refuse(problem),
            _ => {}
        }
        Next::Stay
    }
}
