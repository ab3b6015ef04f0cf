//! The list of puzzles: the built-in ones, and then the player's own.

use super::{Course, Lesson};
use crate::home::problem::{Problem, Result};
use crate::home::{Deleted, OwnPuzzle, puzzle_id};
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::replay::{Id, Replay};
use crate::study::{goal_in_words, puzzles};
use crate::ui::editor::MAX_PUZZLE_NAME;
use crate::ui::{CommandTable, Commands, Context, Cursor, Plan, Route, Screen, Trigger, View};

struct PuzzleEntry {
    name: String,
    /// The puzzle's id and its game, or why its file cannot be played.
    puzzle: Result<(Id, Replay)>,
    /// Only the player's own puzzles have a file, and can be renamed or deleted.
    own: Option<OwnPuzzle>,
}

pub(crate) struct PuzzleList {
    entries: Vec<PuzzleEntry>,
    cursor: Cursor,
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
    /// The list opens at the first puzzle that has not been solved.
    pub fn new(context: &Context) -> Self {
        let entries = entries(context);
        let cursor = Cursor::at(entries.iter().position(|it| !it.is_solved(context)).unwrap_or(0));
        Self { entries, cursor, new_name: None }
    }

    fn chosen(&self) -> &PuzzleEntry {
        &self.entries[self.cursor.chosen(self.entries.len())]
    }

    fn play(&mut self, _: &mut Context) -> Result<Route> {
        self.chosen().lesson()?;
        let (before, rest) = self.entries.split_at(self.cursor.chosen(self.entries.len()));
        let mut lessons: Vec<Lesson> = before.iter().flat_map(PuzzleEntry::lesson).collect();
        let current = lessons.len();
        lessons.extend(rest.iter().flat_map(PuzzleEntry::lesson));
        Ok(Route::Practice(Course::new(lessons, current).expect("the chosen puzzle is among them")))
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

    fn own_puzzle_commands(&self, puzzle: OwnPuzzle, commands: &mut Commands<Self>) {
        if self.new_name.is_some() {
            commands.add(Trigger::Confirm, "Save", move |it, context| {
                let name = it.new_name.take().unwrap_or_default();
                it.change(context, |context| context.home.puzzles.rename(&puzzle, &name))
            });
            commands.text_field(MAX_PUZZLE_NAME, |it| it.new_name.get_or_insert_default());
            commands.add(Trigger::Back, "Cancel", |it, _| it.new_name = None);
            return;
        }
        commands
            .add(Trigger::RENAME, "Rename", |it, _| it.new_name = Some(it.chosen().name.clone()));
        commands.add(Trigger::DELETE, "Delete", move |it, context| {
            let now = context.now();
            it.change(context, |context| context.home.puzzles.delete(&puzzle, now))
        });
    }
}

impl Screen for PuzzleList {
    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            let own = self.chosen().own.clone();
            if self.new_name.is_none() {
                commands.list(self.entries.len(), |it| &mut it.cursor, false);
                commands.add(Trigger::Confirm, "Play", Self::play);
            }
            if let Some(puzzle) = own {
                self.own_puzzle_commands(puzzle, commands);
            }
            if self.new_name.is_none() {
                if context.home.trash().has(Deleted::Puzzles) {
                    commands.add(Trigger::UNDELETE, "Undelete", |it, context| {
                        it.change(context, |context| context.home.undelete(Deleted::Puzzles))
                    });
                }
                commands.back();
            }
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (context, len) = (view.context, self.entries.len());
        let goal = self.chosen().puzzle.as_ref().ok().and_then(|(_, it)| it.header().goal.as_ref());
        let mut about = match &self.new_name {
            Some(name) => vec![Line::new("Name it:", format!("{name}_")).toned(Tone::Good)],
            None => Line::paragraph(
                &goal.map(|it| goal_in_words(&it.claim)).unwrap_or_default(),
                Tone::Faint,
            ),
        };
        about.truncate(2);
        let solved = self.entries.iter().filter(|it| it.is_solved(context)).count();
        let list = Pane::List(self.cursor.list(len, |n| self.entries[n].line(n + 1, context)));
        view.page(
            Some(&format!("Puzzles: {solved} of {len} solved")),
            vec![list, Pane::gap(), Pane::Text(about)],
        )
    }
}
