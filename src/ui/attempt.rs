//! One run at a lesson: its recording, undo and redo, and how it stands with its task.

use super::context::Context;
use super::course::{Lesson, Task};
use super::hint;
use super::live::LiveGame;
use super::plan::Plan;
use super::remark::{Remark, outline};
use super::steering::Steered;
use crate::home::puzzle_id;
use crate::render::scene::{Line, Tone};
use crate::replay::pattern::filled_cells;
use crate::replay::{Claim, Header, Id, Replay};
use crate::search::Move;
use crate::search::solver::{Allowance, Standing};
use crate::study::{Flaw, goal_in_words, judge, log};
use crate::text::counted;
use crate::ui::job::Job;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Solved,
    Failed,
    /// With no task left to fail.
    ToppedOut,
}

pub(super) struct Attempt {
    pub live: LiveGame,
    task: Task,
    /// The game as it was handed over, past which nothing is undone.
    start: Replay,
    /// The furthest that it went before an undo, until another piece is placed.
    future: Option<Replay>,
    /// What is left for the game's goal, while that is open.
    allowance: Option<Allowance>,
    /// Once the task is met or missed, play is free until an undo.
    verdict: Option<Verdict>,
    pub remark: Remark,
}

impl Attempt {
    pub fn start(lesson: &Lesson, context: &mut Context) -> Self {
        let live = LiveGame::start(&lesson.plan, context);
        let (task, start) = (lesson.task.clone(), live.replay());
        let mut attempt = Self {
            live,
            task,
            start,
            future: None,
            allowance: None,
            verdict: None,
            remark: Remark::default(),
        };
        attempt.weigh();
        attempt
    }

    pub fn puzzle(&self) -> Option<Id> {
        self.start.header().goal.as_ref().map(|_| puzzle_id(&self.start))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict.or(Some(Verdict::ToppedOut).filter(|_| !self.live.game().is_playing()))
    }

    /// From the same start, or with a seed, from the setup with other pieces after the named.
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
        (self.future, self.remark) = (None, Remark::default());
        // Finding the fault plays the whole game again.
        let fault = if is_strict { self.last_finesse_fault() } else { None };
        match fault {
            Some(remark) => {
                self.undo();
                (self.future, self.remark) = (None, remark);
            }
            None => self.weigh(),
        }
    }

    fn last_finesse_fault(&self) -> Option<Remark> {
        let replay = self.live.replay();
        let entry = log(&replay).last()?;
        Some(Remark::on(&Flaw::finesse(&entry)?, &entry.turn.lock))
    }

    /// Takes back the last piece, or if there is none, the moves of the first.
    pub fn undo(&mut self) {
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
        (self.verdict, self.remark) = (None, Remark::default());
        self.weigh();
    }

    /// Brings the verdict up to date.
    pub fn weigh(&mut self) {
        if self.verdict.is_some() {
            return;
        }
        let replay = self.live.replay();
        if let Some(goal) = &replay.header().goal {
            (self.allowance, self.verdict) = match Standing::of(&replay, goal) {
                Standing::Open(left) => (Some(left), None),
                Standing::Met(_) => (None, Some(Verdict::Solved)),
                Standing::Failed => (None, Some(Verdict::Failed)),
            };
            return;
        }
        let Some(first) = log(&replay).next() else { return };
        let played = Move::of(&first.turn);
        let (flaw, is_in_place) = match &self.task {
            Task::AsWritten => return,
            Task::PlaceWell(game) => (judge(game, played).map(Flaw::Mistake), true),
            Task::Repeat(wanted) => {
                (Flaw::finesse(&first), played.placement.cells() == wanted.cells())
            }
        };
        let is_solved = is_in_place && flaw.is_none();
        self.verdict = Some(if is_solved { Verdict::Solved } else { Verdict::Failed });
        if !is_in_place {
            self.remark = Remark::saying("It went to another place.", Tone::Plain);
            return;
        }
        // The board has changed, so outlines would mislead.
        self.remark.lines =
            flaw.map(|flaw| Remark::on(&flaw, &first.turn.lock).lines).unwrap_or_default();
    }

    pub fn hint(&self) -> Job<Remark> {
        let (game, goal) = (self.live.game().clone(), self.start.header().goal.as_ref());
        match (&self.task, goal.zip(self.allowance), self.verdict) {
            (_, Some((goal, allowance)), None) => {
                hint::to_a_goal(game, goal.claim.clone(), allowance)
            }
            (Task::PlaceWell(judged), _, None) if game.may_hold() => {
                hint::from_the_bot(game, (**judged).clone())
            }
            (&Task::Repeat(placement), _, None) => {
                let holds = game.piece() != Some(placement.piece());
                Job::start(move |_| hint::showing(Move { holds, placement }, &game))
            }
            _ => hint::from_the_bot(game.clone(), game),
        }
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
                let left = match (self.allowance, self.verdict) {
                    (_, Some(Verdict::Solved)) => Line::new("Solved", "").toned(Tone::Good),
                    (Some(Allowance::Unlimited), _) => Line::new("No limit", ""),
                    (Some(left), _) => {
                        Line::new(format!("{} left", counted(left.locks(), "piece")), "")
                    }
                    (None, _) => Line::new("Failed", "").toned(Tone::Bad),
                };
                brief.lines.push(left);
                brief
            }
            _ if self.verdict.is_some() => Remark::default(),
            (Task::PlaceWell(_), _) => task("Find a good place for it."),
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
            (Task::AsWritten, None) => Remark::default(),
        }
    }
}
