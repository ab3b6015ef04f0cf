//! One run at a lesson: its recording, undo and redo, and how it stands with its task.

use super::context::Context;
use super::course::{Lesson, Task};
use super::hint;
use super::job::{Job, Runner};
use super::live::LiveGame;
use super::plan::Plan;
use super::remark::{Remark, outline};
use super::steering::Steered;
use crate::engine::{Game, Piece};
use crate::home::puzzle_id;
use crate::render::scene::{Line, Tone};
use crate::replay::pattern::filled_cells;
use crate::replay::{Claim, Header, Id, Replay, TurnReader};
use crate::search::solver::{Allowance, Standing};
use crate::search::{Move, Stack};
use crate::study::{Finding, LogEntry, goal_in_words};
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Solved,
    Failed,
    /// The game has ended, with no task left to fail.
    ToppedOut,
}

pub(super) struct Attempt {
    pub live: LiveGame,
    task: Task,
    /// The game as it was handed over, past which nothing is undone.
    start: Replay,
    /// The furthest that it went before an undo, until another piece is placed.
    future: Option<Replay>,
    turns: Turns,
    /// Whether a hint or an undo has been used.
    pub is_helped: bool,
    pub remark: Remark,
}

/// What the turns so far have come to. It starts again at an undo.
struct Turns {
    reader: TurnReader,
    /// How a puzzle stands after the latest lock.
    standing: Option<Standing>,
    drill: Option<JudgedDrill>,
}

pub(super) struct JudgedDrill {
    is_solved: bool,
    /// The game before the move, which the remark's outlines are for.
    pub before: Game,
    pub remark: Remark,
}

impl Turns {
    fn new(start: &Replay) -> Self {
        let goal = start.header().goal.as_ref();
        let standing = goal.map(|goal| Standing::Open(Allowance::at_the_start(start, goal.within)));
        Self { reader: TurnReader::new(start), standing, drill: None }
    }
}

impl Attempt {
    pub fn start(lesson: &Lesson, context: &mut Context) -> Self {
        let live = LiveGame::start(&lesson.plan, context);
        let (task, start) = (lesson.task.clone(), live.replay());
        let (turns, remark) = (Turns::new(&start), Remark::default());
        let mut attempt = Self { live, task, start, future: None, turns, is_helped: false, remark };
        attempt.read_new_turns();
        attempt
    }

    pub fn puzzle(&self) -> Option<Id> {
        self.start.header().goal.as_ref().map(|_| puzzle_id(&self.start))
    }

    fn standing(&self) -> Option<Standing> {
        self.turns.standing.map(|standing| standing.in_mid_turn(self.live.game()))
    }

    pub fn drill(&self) -> Option<&JudgedDrill> {
        self.turns.drill.as_ref()
    }

    /// Once the task is met or missed, play is free and the verdict stays until an undo.
    pub fn verdict(&self) -> Option<Verdict> {
        match (self.standing(), self.drill().map(|drill| drill.is_solved)) {
            (Some(Standing::Met(_)), _) | (_, Some(true)) => Some(Verdict::Solved),
            (Some(Standing::Failed), _) | (_, Some(false)) => Some(Verdict::Failed),
            _ if !self.live.game().is_playing() => Some(Verdict::ToppedOut),
            _ => None,
        }
    }

    /// The plan for a retry. A seed gives it other pieces after the named ones.
    pub fn again(&self, seed: Option<u64>) -> Plan {
        let past = match seed {
            None => self.start.plain(),
            Some(seed) => {
                let setup = self.start.setup().clone().with_seed(seed);
                Replay::new(Header { setup, ..self.start.plain().header().clone() })
            }
        };
        Plan::TakeOver { past, continues: None }
    }

    /// After a lock. With `is_strict`, a piece with a finesse fault is taken back.
    pub fn note_lock(&mut self, is_strict: bool) {
        let fault = self.read_new_turns();
        self.remark = Remark::default();
        if let Some(remark) = fault
            && is_strict
        {
            self.take_back();
            self.remark = remark;
        }
        self.future = None;
    }

    /// Returns what there is to say of the finesse of the last of them.
    fn read_new_turns(&mut self) -> Option<Remark> {
        let (record, Turns { reader, standing, drill }) = (self.live.record(), &mut self.turns);
        let mut fault = None;
        while let Some(turn) = reader.next_turn(record.events(), record.now()) {
            if let Some((standing, goal)) = standing.as_mut().zip(record.header.goal.as_ref()) {
                *standing = standing.after_turn(&turn, reader, &goal.claim);
            }
            let entry = LogEntry::of(turn, &record.header);
            fault = Finding::finesse(&entry).map(|finding| Remark::on(&finding, &entry.turn.lock));
            if drill.is_none()
                && let Some((is_solved, remark)) = self.task.judge(&entry)
            {
                *drill = Some(JudgedDrill { is_solved, before: entry.turn.before, remark });
            }
        }
        fault
    }

    pub fn undo(&mut self) {
        self.is_helped = true;
        self.take_back();
    }

    /// Takes back the last piece, or if there is none, the moves of the first.
    fn take_back(&mut self) {
        let now = self.live.replay();
        let kept = self.live.game().pieces().saturating_sub(1) as usize;
        let moment = now.lock_moments().take(kept).last().unwrap_or_default().max(self.start.end());
        self.go_to(&now.until(moment));
        self.future.get_or_insert(now);
    }

    pub fn redo(&mut self) {
        let Some(future) = &self.future else { return };
        if let Some(moment) = future.lock_moments().nth(self.live.game().pieces() as usize) {
            self.go_to(&future.until(moment));
        }
    }

    fn go_to(&mut self, game: &Replay) {
        self.live.rewrite(game);
        (self.turns, self.remark) = (Turns::new(&self.start), Remark::default());
        self.read_new_turns();
    }

    pub fn hint(&mut self, runner: &dyn Runner) -> Job<Remark> {
        self.is_helped = true;
        let (game, is_open) = (self.live.game().clone(), self.verdict().is_none());
        if let Some(step) = self.next_move_of_the_opener() {
            return Job::done(hint::showing(step, &game));
        }
        match (&self.task, self.standing()) {
            (_, Some(Standing::Open(_))) => hint::to_the_goal(self.live.replay(), runner),
            (Task::PlaceWell { game: judged, .. }, ..) if is_open && game.may_hold() => {
                hint::from_the_bot(self.live.replay(), (**judged).clone(), runner)
            }
            (&Task::Repeat(placement), ..) if is_open => {
                let holds = game.piece() != Some(placement.piece());
                Job::done(hint::showing(Move { holds, placement }, &game))
            }
            _ => hint::from_the_bot(self.live.replay(), self.live.replay(), runner),
        }
    }

    /// The next of the moves that the bags were dealt for, unless the player has left those.
    fn next_move_of_the_opener(&self) -> Option<Move> {
        let Task::Build { moves, .. } = &self.task else { return None };
        let (game, mut planned) = (self.live.game(), self.start.last());
        let (made, to_come) = moves.split_at_checked(game.pieces() as usize)?;
        made.iter().for_each(|step| _ = step.make(&mut planned));
        let placement =
            to_come.first().filter(|_| Stack::of(&planned) == Stack::of(game))?.placement;
        Some(Move { holds: game.piece() != Some(placement.piece()), placement })
    }

    /// What is asked, and how much is left to do it with. Nothing in free play.
    pub fn brief(&self, knows_keys: bool) -> Remark {
        let task = |text: &str| Remark::saying(text, Tone::Plain);
        match (&self.task, &self.start.header().goal) {
            (_, Some(goal)) => {
                let mut brief = task(&goal_in_words(&goal.claim));
                brief.lines.truncate(1);
                if !self.start.has_srs() {
                    brief.lines.push(Line::new("By the classic rules", "").toned(Tone::Faint));
                }
                if let Claim::Board(rows) = &goal.claim {
                    let is_empty = |&(x, y): &(i32, i32)| self.live.game().cell(x, y).is_none();
                    brief.outlines = filled_cells(rows)
                        .into_iter()
                        .filter(is_empty)
                        .map(|it| (it, Tone::Faint))
                        .collect();
                }
                if let Task::Build { moves, shown } = &self.task {
                    // A bag at a time is enough to take in, and the next piece stands out.
                    let made = self.live.game().pieces() as usize;
                    let until = (made + 1).next_multiple_of(Piece::ALL.len()).min(*shown);
                    for (n, step) in moves.iter().enumerate().take(until).skip(made).rev() {
                        let tone = if n == made { Tone::Selected } else { Tone::Faint };
                        brief.outlines.extend(outline(step.placement, tone));
                    }
                }
                let left = match self.standing() {
                    Some(Standing::Met(_)) => Line::new("Solved", "").toned(Tone::Good),
                    Some(Standing::Open(Allowance::Unlimited)) => Line::new("No limit", ""),
                    Some(Standing::Open(left)) => {
                        Line::new(format!("{} left", counted(left.locks(), "piece")), "")
                    }
                    _ => Line::new("Failed", "").toned(Tone::Bad),
                };
                brief.lines.push(left);
                brief
            }
            _ if self.drill().is_some() => Remark::default(),
            (Task::PlaceWell { .. }, _) => task("Find a good place for it."),
            (Task::Repeat(placement), _) => Remark {
                outlines: outline(*placement, Tone::Selected),
                ..task(&match knows_keys {
                    true => format!("Put the {} there in few keys.", placement.piece()),
                    false => format!(
                        "Put the {} there. This terminal hides held keys, and so here only the place counts.",
                        placement.piece()
                    ),
                })
            },
            (Task::AsWritten | Task::Build { .. }, None) => Remark::default(),
        }
    }
}
