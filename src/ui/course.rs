//! What there is to practise: a row of lessons, each a position and a task.

use std::rc::Rc;

use super::plan::Plan;
use super::remark::{Remark, outline};
use crate::engine::{Game, Setup};
use crate::render::scene::Tone;
use crate::replay::Replay;
use crate::search::{Move, Placement};
use crate::study::{Flaw, LogEntry, Mark, judge};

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
    PlaceWell {
        game: Box<Game>,
        /// The coach's own move, if the piece was marked as a mistake.
        better: Option<Placement>,
    },
    /// These cells, in the fewest keys.
    Repeat(Placement),
}

/// A mark, with all that retrying it needs of its game.
pub(super) struct MarkToRetry {
    game: Game,
    mark: Mark,
}

impl MarkToRetry {
    /// The marks must be in order.
    pub fn each<'a>(replay: &Replay, marks: impl IntoIterator<Item = &'a Mark>) -> Vec<Self> {
        let mut player = replay.player();
        let retry = |mark: &Mark| {
            player.go_to(mark.spawn);
            Self { game: player.game().clone(), mark: mark.clone() }
        };
        marks.into_iter().map(retry).collect()
    }
}

impl Task {
    /// Whether a drill's move does what is asked, and what to say of it on the board before the move.
    /// `None` for a task that is no drill.
    pub fn judge(&self, entry: &LogEntry) -> Option<(bool, Remark)> {
        let (played, lock) = (Move::of(&entry.turn), &entry.turn.lock);
        let flaw = match self {
            Self::AsWritten => return None,
            Self::PlaceWell { game, .. } => judge(game, played).map(Flaw::Mistake),
            Self::Repeat(wanted) if wanted.cells() != lock.cells() => {
                let outlines =
                    [outline(played.placement, Tone::Bad), outline(*wanted, Tone::Good)].concat();
                return Some((
                    false,
                    Remark { outlines, ..Remark::saying("It went to another place.", Tone::Plain) },
                ));
            }
            Self::Repeat(_) => Flaw::finesse(entry),
        };
        let remark = match (&flaw, self) {
            (Some(flaw), _) => Remark::on(flaw, lock),
            (None, &Self::PlaceWell { better: Some(better), .. })
                if better.cells() != lock.cells() =>
            {
                Remark {
                    outlines: [
                        outline(better, Tone::Good),
                        outline(played.placement, Tone::Selected),
                    ]
                    .concat(),
                    ..Remark::saying(
                        "Your move is in gold, and the coach's is in green.",
                        Tone::Plain,
                    )
                }
            }
            (None, _) => {
                Remark { outlines: outline(played.placement, Tone::Good), lines: Vec::new() }
            }
        };
        Some((flaw.is_none(), remark))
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

    fn retrying(MarkToRetry { game, mark }: MarkToRetry, seed: u64) -> Option<Self> {
        let lesson = Self::at(&game, seed)?;
        let task = match mark.flaw {
            Flaw::Finesse { placement, .. } => Task::Repeat(placement),
            Flaw::Mistake(mistake) => {
                Task::PlaceWell { game: game.into(), better: Some(mistake.better.placement) }
            }
            Flaw::Hesitation { .. } => Task::PlaceWell { game: game.into(), better: None },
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
    pub fn drill(retries: Vec<MarkToRetry>, seeds: &mut dyn FnMut() -> u64) -> Option<Self> {
        Self::new(retries.into_iter().filter_map(|it| Lesson::retrying(it, seeds())).collect(), 0)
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
