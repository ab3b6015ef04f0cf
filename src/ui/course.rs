//! What there is to practise: a row of lessons, each a position and a task.

use std::rc::Rc;

use super::plan::Plan;
use crate::engine::{Game, Setup};
use crate::replay::Replay;
use crate::search::Placement;
use crate::study::{Flaw, Mark};

#[derive(Clone)]
pub(super) struct Course {
    lessons: Rc<[Lesson]>,
    at: usize,
    /// Whether it was opened from a list or a review that is worth going back to.
    pub has_a_way_back: bool,
}

#[derive(Clone)]
pub(super) struct Lesson {
    pub name: String,
    pub plan: Plan,
    pub task: Task,
}

#[derive(Clone)]
pub(super) enum Task {
    /// The game's own goal, if it has one.
    AsWritten,
    /// Any move that is no mistake in this game, which has the mode that the move was judged by.
    PlaceWell(Box<Game>),
    /// These cells, in the fewest keys.
    Repeat(Placement),
}

/// A mark, with all that retrying it needs of its game.
pub(super) struct Slip {
    game: Game,
    mark: Mark,
}

impl Slip {
    /// The marks must be in order.
    pub fn each<'a>(replay: &Replay, marks: impl IntoIterator<Item = &'a Mark>) -> Vec<Self> {
        let mut player = replay.player();
        let slip = |mark: &Mark| {
            player.go_to(mark.spawn);
            Self { game: player.game().clone(), mark: mark.clone() }
        };
        marks.into_iter().map(slip).collect()
    }
}

impl Lesson {
    /// `None` if the position is already lost, or is classic's.
    pub fn at(game: &Game, seed: u64) -> Option<Self> {
        let past = Replay::from(Setup::practice_from(game)?.with_seed(seed));
        let plan = Plan::take_over(&past, past.end()).ok()?;
        Some(Self {
            name: format!("From piece {}", game.pieces() + 1),
            plan,
            task: Task::AsWritten,
        })
    }

    fn retrying(Slip { game, mark }: Slip, seed: u64) -> Option<Self> {
        let lesson = Self::at(&game, seed)?;
        let task = match mark.flaw {
            Flaw::Finesse { placement, .. } => Task::Repeat(placement),
            Flaw::Mistake(_) | Flaw::Hesitation { .. } => Task::PlaceWell(Box::new(game)),
        };
        Some(Self { name: format!("Piece {}: {}", mark.piece(), mark.flaw.name()), task, ..lesson })
    }
}

impl Course {
    pub fn new(lessons: Vec<Lesson>, at: usize) -> Option<Self> {
        if at < lessons.len() {
            Some(Self { lessons: lessons.into(), at, has_a_way_back: true })
        } else {
            None
        }
    }

    /// For a game that was not chosen from a list.
    pub fn of(plan: Plan) -> Self {
        let lesson = Lesson { name: String::new(), plan, task: Task::AsWritten };
        Self { lessons: Rc::new([lesson]), at: 0, has_a_way_back: false }
    }

    /// `None` if none of them can be retried.
    pub fn drill(slips: Vec<Slip>, seeds: &mut dyn FnMut() -> u64) -> Option<Self> {
        Self::new(slips.into_iter().filter_map(|slip| Lesson::retrying(slip, seeds())).collect(), 0)
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lessons[self.at]
    }

    /// Such as `3/12`, or nothing for a lesson alone.
    pub fn place(&self) -> String {
        if self.lessons.len() > 1 {
            format!("{}/{}", self.at + 1, self.lessons.len())
        } else {
            String::new()
        }
    }

    pub fn next(&self) -> Option<Self> {
        Some(Self { at: self.at + 1, ..self.clone() }).filter(|next| next.at < self.lessons.len())
    }

    /// The same course, with this lesson started by another plan.
    pub fn with_plan(&self, plan: Plan) -> Self {
        let mut lessons = self.lessons.to_vec();
        lessons[self.at].plan = plan;
        Self { lessons: lessons.into(), ..self.clone() }
    }
}
