//! The chapter of puzzles: the built-in ones, and then the player's own.

use super::{CourseList, Lesson, LessonQueue};
use crate::home::problem::{Problem, Result};
use crate::home::{Deleted, OwnPuzzle, puzzle_id};
use crate::render::scene::{Line, Tone};
use crate::replay::{Id, Replay};
use crate::study::{goal_in_words, puzzles};
use crate::ui::editor::MAX_PUZZLE_NAME;
use crate::ui::{Commands, Context, Plan, Route, Trigger};

struct PuzzleEntry {
    name: String,
    /// The puzzle's id and its game, or why its file cannot be played.
    puzzle: Result<(Id, Replay)>,
    /// Only the player's own puzzles have a file, and can be renamed or deleted.
    own: Option<OwnPuzzle>,
}

pub(super) struct PuzzleList {
    entries: Vec<PuzzleEntry>,
    /// The name that is being typed, while there is one.
    new_name: Option<String>,
}

fn entries(context: &Context) -> Vec<PuzzleEntry> {
    let entry = |name: &str, replay: Result<Replay>, own: Option<OwnPuzzle>| PuzzleEntry {
        name: name.to_owned(),
        puzzle: replay.map(|it| (puzzle_id(&it), it)),
        own,
    };
    let own = context
        .home
        .puzzles
        .own()
        .iter()
        .map(|it| entry(&it.name, it.replay.clone(), Some(it.clone())));
    puzzles::built_in().map(|(name, replay)| entry(name, Ok(replay), None)).chain(own).collect()
}

impl PuzzleEntry {
    fn is_solved(&self, context: &Context) -> bool {
        self.puzzle.as_ref().is_ok_and(|(id, _)| context.home.progress.tries(*id).solved > 0)
    }

    fn line(&self, number: usize, context: &Context) -> Line {
        let (state, tone) =
            match self.puzzle.as_ref().map(|(id, _)| context.home.progress.tries(*id)) {
                Err(_) => ("unreadable", Tone::Bad),
                Ok(tries) if tries.were_all_helped() => ("helped", Tone::Good),
                Ok(tries) if tries.solved > 0 => ("solved", Tone::Good),
                Ok(tries) if tries.tried > 0 => ("tried", Tone::Plain),
                Ok(_) => ("", Tone::Plain),
            };
        Line::new(format!("{number:2} {}", self.name), state).toned(tone)
    }

    fn lesson(&self) -> Result<Lesson> {
        let (_, replay) = self.puzzle.as_ref().map_err(Problem::clone)?;
        let plan = Plan::take_over(replay, replay.end())
            .map_err(|_| Problem::new("Its game has ended already."))?;
        Ok(Lesson { name: self.name.clone(), ..Lesson::of(plan) })
    }
}

impl PuzzleList {
    pub fn new(context: &Context) -> Self {
        Self { entries: entries(context), new_name: None }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_renaming(&self) -> bool {
        self.new_name.is_some()
    }

    pub fn first_unsolved(&self, context: &Context) -> Option<usize> {
        self.entries.iter().position(|it| !it.is_solved(context))
    }

    pub fn heading(&self, context: &Context) -> String {
        let solved = self.entries.iter().filter(|it| it.is_solved(context)).count();
        format!("Puzzles: {solved} of {} solved", self.len())
    }

    pub fn line(&self, n: usize, context: &Context) -> Line {
        self.entries[n].line(n + 1, context)
    }

    /// Returns the chosen puzzle's goal, or the name that is being typed for it.
    pub fn about(&self, chosen: usize) -> Vec<Line> {
        if let Some(name) = &self.new_name {
            return vec![Line::new("Name it:", format!("{name}_")).toned(Tone::Good)];
        }
        let goal =
            self.entries[chosen].puzzle.as_ref().ok().and_then(|(_, it)| it.header().goal.as_ref());
        let words = goal.map(|it| goal_in_words(&it.claim)).unwrap_or_default();
        Line::paragraph(&words, Tone::Faint).into_iter().take(2).collect()
    }

    pub fn play(&self, chosen: usize) -> Result<Route> {
        self.entries[chosen].lesson()?;
        let (before, rest) = self.entries.split_at(chosen);
        let mut lessons: Vec<Lesson> = before.iter().flat_map(PuzzleEntry::lesson).collect();
        let current = lessons.len();
        lessons.extend(rest.iter().flat_map(PuzzleEntry::lesson));
        Ok(Route::Practice(
            LessonQueue::new(lessons, current).expect("the chosen puzzle is among them"),
        ))
    }

    /// Changes the player's puzzles, and lists them again.
    fn change<T>(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut Context) -> Result<T>,
    ) -> Result<()> {
        let outcome = change(context).map(drop);
        self.entries = entries(context);
        outcome
    }

    /// Adds the commands that rename, delete and bring back the player's own puzzles.
    pub fn own_puzzle_commands(
        &self,
        chosen: usize,
        commands: &mut Commands<CourseList>,
        context: &Context,
    ) {
        match self.entries[chosen].own.clone() {
            Some(puzzle) if self.is_renaming() => return Self::renaming_commands(puzzle, commands),
            Some(puzzle) => {
                commands.add(Trigger::RENAME, "Rename", move |screen, _| {
                    screen.puzzles.new_name = Some(screen.puzzles.entries[chosen].name.clone())
                });
                commands.add(Trigger::DELETE, "Delete", move |screen, context| {
                    let now = context.now();
                    screen
                        .puzzles
                        .change(context, |context| context.home.puzzles.delete(&puzzle, now))
                });
            }
            None => {}
        }
        if context.home.trash().has(Deleted::Puzzles) {
            commands.add(Trigger::UNDELETE, "Undelete", |screen, context| {
                screen.puzzles.change(context, |context| context.home.undelete(Deleted::Puzzles))
            });
        }
    }

    fn renaming_commands(puzzle: OwnPuzzle, commands: &mut Commands<CourseList>) {
        commands.add(Trigger::Confirm, "Save", move |screen, context| {
            let name = screen.puzzles.new_name.take().unwrap_or_default();
            screen.puzzles.change(context, |context| context.home.puzzles.rename(&puzzle, &name))
        });
        commands
            .text_field(MAX_PUZZLE_NAME, |screen| screen.puzzles.new_name.get_or_insert_default());
        commands.add(Trigger::Back, "Cancel", |screen, _| screen.puzzles.new_name = None);
    }
}
