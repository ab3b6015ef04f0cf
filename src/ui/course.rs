//! What there is to practise: a row of lessons, each a position and a task.

use std::rc::Rc;

use super::context::Context;
use super::plan::Plan;
use super::remark::{Remark, outline};
use super::training::Training;
use crate::engine::{Game, Setup};
use crate::home::id_of;
use crate::render::scene::{Line, Tone};
use crate::replay::{Id, Replay};
use crate::search::{Move, Placement};
use crate::study::{Finding, LogEntry, Mark, Sequel, assess};

#[derive(Clone)]
pub(super) struct Course {
    lessons: Rc<[Lesson]>,
    at: usize,
    /// With one, there is always another lesson.
    training: Option<Training>,
    /// Whether it was opened from a list or a review that is worth going back to.
    pub has_a_way_back: bool,
    pub is_from_the_editor: bool,
}

#[derive(Clone)]
pub(super) struct Lesson {
    pub name: String,
    pub plan: Plan,
    pub task: Task,
    pub counted_as: CountedAs,
}

/// What a try at a lesson is entered under, in the home's tally.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CountedAs {
    /// The puzzle that it is, if it is one.
    Itself,
    Training(Id),
    Mistake {
        game: Id,
        piece: u32,
    },
}

#[derive(Clone)]
pub(super) enum Task {
    /// The game's own goal, if it has one.
    AsWritten,
    /// Any move that is no mistake at the end of this game, which has the mode that the move was judged by.
    PlaceWell {
        game: Box<Replay>,
        /// The coach's own move, if the piece was marked as a mistake.
        better: Option<Placement>,
    },
    /// These cells, in the fewest keys.
    Repeat(Placement),
    /// An opener's goal, by these moves or any others. The first `shown` of them are outlined.
    Build { moves: Rc<[Move]>, shown: usize },
}

/// A mark, with all that retrying it needs of its game.
pub(super) struct MarkToRetry {
    /// It stops as the marked piece spawns.
    game: Replay,
    mark: Mark,
    game_id: Id,
}

impl MarkToRetry {
    pub fn each<'a>(replay: &Replay, marks: impl IntoIterator<Item = &'a Mark>) -> Vec<Self> {
        let game_id = id_of(replay);
        let retry =
            |mark: &Mark| Self { game: replay.until(mark.spawn), mark: mark.clone(), game_id };
        marks.into_iter().map(retry).collect()
    }
}

impl Task {
    /// Whether a drill's move does what is asked, and what to say of it on the board before the move.
    /// `None` for a task that is no drill.
    pub fn judge(&self, entry: &LogEntry) -> Option<(bool, Remark)> {
        let (played, lock) = (Move::of(&entry.turn), &entry.turn.lock);
        let finding = match self {
            Self::AsWritten | Self::Build { .. } => return None,
            Self::PlaceWell { game, better } => {
                let assessment = assess(&game.last(), played, &Sequel::default());
                let (is_solved, finding) = (!assessment.is_a_mistake(), Finding::Move(assessment));
                let mut remark = Remark::on(&finding, lock);
                if let Some(better) = better.filter(|it| is_solved && it.cells() != lock.cells()) {
                    remark.outlines.extend(outline(better, Tone::Selected));
                    remark
                        .lines
                        .extend(Line::paragraph("The coach's move is in gold", Tone::Faint));
                }
                return Some((is_solved, remark));
            }
            Self::Repeat(wanted) if wanted.cells() != lock.cells() => {
                let outlines =
                    [outline(played.placement, Tone::Bad), outline(*wanted, Tone::Good)].concat();
                return Some((
                    false,
                    Remark { outlines, ..Remark::saying("It went to another place.", Tone::Plain) },
                ));
            }
            Self::Repeat(_) => Finding::finesse(entry),
        };
        let clean = Remark { outlines: outline(played.placement, Tone::Good), lines: Vec::new() };
        let remark = finding.as_ref().map_or(clean, |finding| Remark::on(finding, lock));
        Some((finding.is_none(), remark))
    }
}

impl Lesson {
    pub fn of(plan: Plan) -> Self {
        Self { name: String::new(), plan, task: Task::AsWritten, counted_as: CountedAs::Itself }
    }

    /// `None` if the position is already lost, or is classic's.
    pub fn at(game: &Game, seed: u64) -> Option<Self> {
        let past = Replay::from(Setup::practice_from(game)?.with_seed(seed));
        let plan = Plan::take_over(&past, past.end()).ok()?;
        Some(Self { name: format!("From piece {}", game.pieces() + 1), ..Self::of(plan) })
    }

    fn retrying(MarkToRetry { game, mark, game_id }: MarkToRetry, seed: u64) -> Option<Self> {
        let lesson = Self::at(&game.last(), seed)?;
        let task = match &mark.finding {
            Finding::Finesse { placement, .. } => Task::Repeat(*placement),
            Finding::Move(mistake) => Task::PlaceWell {
                game: game.into(),
                better: mistake.line.first().map(|it| it.placement),
            },
            Finding::Hesitation { .. } => Task::PlaceWell { game: game.into(), better: None },
        };
        let counted_as = CountedAs::Mistake { game: game_id, piece: mark.piece() };
        Some(Self {
            name: format!("Piece {}: {}", mark.piece(), mark.finding.name()),
            task,
            counted_as,
            ..lesson
        })
    }
}

impl Course {
    pub fn new(lessons: Vec<Lesson>, at: usize) -> Option<Self> {
        if at < lessons.len() {
            Some(Self {
                lessons: lessons.into(),
                at,
                training: None,
                has_a_way_back: true,
                is_from_the_editor: false,
            })
        } else {
            None
        }
    }

    /// For a game that was not chosen from a list.
    pub fn of(plan: Plan) -> Self {
        Self {
            lessons: Rc::new([Lesson::of(plan)]),
            at: 0,
            training: None,
            has_a_way_back: false,
            is_from_the_editor: false,
        }
    }

    pub fn from_the_editor(plan: Plan) -> Self {
        Self { has_a_way_back: true, is_from_the_editor: true, ..Self::of(plan) }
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

    /// `None` if no puzzle could be made.
    pub fn endless(training: Training, context: &mut Context) -> Option<Self> {
        let first = Self::new(vec![training.lesson(context)?], 0)?;
        Some(Self { training: Some(training), ..first })
    }

    pub fn has_next(&self) -> bool {
        self.training.is_some() || self.at + 1 < self.lessons.len()
    }

    pub fn next(&self, context: &mut Context) -> Option<Self> {
        if let Some(training) = &self.training {
            return Self::endless(training.clone(), context);
        }
        Some(Self { at: self.at + 1, ..self.clone() }).filter(|next| next.at < self.lessons.len())
    }

    /// The same course, with this lesson started by another plan.
    pub fn with_plan(&self, plan: Plan) -> Self {
        let mut lessons = self.lessons.to_vec();
        lessons[self.at].plan = plan;
        // Only the first try shows whether a mistake has been learnt from.
        if matches!(lessons[self.at].counted_as, CountedAs::Mistake { .. }) {
            lessons[self.at].counted_as = CountedAs::Itself;
        }
        Self { lessons: lessons.into(), ..self.clone() }
    }
}
