//! One try at a lesson: its game, undo and redo, and how it stands with its task.

use super::Lesson;
use super::hint::{self, MoveHint};
use super::remark::{CARD_LINES, Remark, outline};
use super::task::{Judgement, Task};
use crate::engine::Piece;
use crate::home::puzzle_id;
use crate::render::scene::{Line, Tone};
use crate::replay::pattern::filled_cells;
use crate::replay::{Claim, Header, Id, Replay, TurnReader};
use crate::search::Move;
use crate::search::solver::{Allowance, Standing};
use crate::study::{Finding, LogEntry, OpenerProgress, goal_in_words};
use crate::text::counted;
use crate::ui::live::LiveGame;
use crate::ui::{Context, Job, Plan, Runner};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LessonOutcome {
    Solved,
    Failed,
    /// The game has ended, with no task left to fail.
    ToppedOut,
}

pub(super) struct Attempt {
    pub live: LiveGame,
    task: Task,
    rules_notice: Vec<Line>,
    /// How many pieces had locked when the lesson began.
    pieces_before: u32,
    /// The game as the lesson began. Nothing before its end is undone.
    start: Replay,
    /// The furthest that the game went before an undo, until another piece is placed.
    future: Option<Replay>,
    turns: Turns,
    /// Whether a hint or an undo has been used.
    pub is_helped: bool,
    /// Whether a piece that took too many keys is taken back, whatever the settings say.
    pub is_strict: bool,
}

/// What the turns so far have come to. An undo starts it again.
struct Turns {
    reader: TurnReader,
    /// How a puzzle stands after the latest lock.
    standing: Option<Standing>,
    judging: Option<Job<Judgement>>,
    judgement: Option<Judgement>,
    /// How an opener stands, with the piece count and the hold that it was worked out for.
    opener: Option<((u32, bool), OpenerProgress)>,
    hint: Option<MoveHint>,
    /// The finesse fault for which strict finesse has just taken a piece back.
    fault: Option<Remark>,
}

impl Turns {
    fn new(start: &Replay) -> Self {
        let goal = start.header().goal.as_ref();
        let standing = goal.map(|goal| Standing::Open(Allowance::at_the_start(start, goal.within)));
        Self {
            reader: TurnReader::new(start),
            standing,
            judging: None,
            judgement: None,
            opener: None,
            hint: None,
            fault: None,
        }
    }
}

impl Attempt {
    pub fn start(lesson: &Lesson, context: &mut Context) -> Self {
        let live = lesson.plan.start(context);
        let (task, start) = (lesson.task.clone(), live.replay());
        let (rules_notice, pieces_before) = (lesson.rules_notice.clone(), live.game().pieces());
        let mut attempt = Self {
            live,
            task,
            rules_notice,
            pieces_before,
            turns: Turns::new(&start),
            start,
            future: None,
            is_helped: false,
            is_strict: false,
        };
        attempt.live.wait_for_a_move();
        attempt.read_new_turns(context.runner());
        attempt.turns.fault = None;
        attempt.follow_the_piece();
        attempt
    }

    pub fn puzzle(&self) -> Option<Id> {
        self.start.header().goal.as_ref().map(|_| puzzle_id(&self.start))
    }

    /// Whether there is no task, so that any pieces would do.
    pub fn is_free_practice(&self) -> bool {
        matches!(self.task, Task::OwnGoal) && self.start.header().goal.is_none()
    }

    fn standing(&self) -> Option<Standing> {
        self.turns.standing.map(|standing| standing.in_mid_turn(self.live.game()))
    }

    pub fn judgement(&self) -> Option<&Judgement> {
        self.turns.judgement.as_ref()
    }

    /// Once the task is met or missed, play is free and the verdict stays until an undo.
    pub fn verdict(&self) -> Option<LessonOutcome> {
        match (self.standing(), self.judgement().map(|it| it.is_solved)) {
            (Some(Standing::Met(_)), _) | (_, Some(true)) => Some(LessonOutcome::Solved),
            (Some(Standing::Failed), _) | (_, Some(false)) => Some(LessonOutcome::Failed),
            _ if !self.live.game().is_playing() && self.turns.judging.is_none() => {
                Some(LessonOutcome::ToppedOut)
            }
            _ => None,
        }
    }

    /// Returns the plan for a retry. A seed gives it other pieces after the named ones.
    pub fn again(&self, seed: Option<u64>) -> Plan {
        let mut past = self.start.plain();
        if let Some(seed) = seed {
            past = Replay::new(Header {
                setup: past.setup().clone().with_seed(seed),
                ..past.header().clone()
            });
        }
        Plan::TakeOver { past, continues: None }
    }

    /// Catches up with the game, and with the work that is being done for it.
    pub fn update(&mut self, context: &Context) {
        if self.read_new_turns(context.runner()) {
            context.messages.dismiss();
            self.turns.hint = None;
            let fault = self.turns.fault.take();
            if fault.is_some() && (self.is_strict || context.settings().strict_finesse) {
                self.take_back(context.runner());
                self.turns.fault = fault.map(|mut remark| {
                    remark
                        .lines
                        .insert(0, Line::new("Too many keys. Try it again.", "").toned(Tone::Bad));
                    remark
                });
            }
            self.future = None;
        }
        if let Some(judgement) = Job::finish(&mut self.turns.judging) {
            self.turns.judgement = Some(judgement);
        }
        self.follow_the_piece();
    }

    /// Returns whether any piece has locked since the last call.
    fn read_new_turns(&mut self, runner: &dyn Runner) -> bool {
        let (record, turns, mut has_read) = (self.live.recorder().record(), &mut self.turns, false);
        while let Some(turn) = turns.reader.next_turn(record.events(), record.now()) {
            if let Some((standing, goal)) = turns.standing.as_mut().zip(record.header.goal.as_ref())
            {
                *standing = standing.after_turn(&turn, &turns.reader, &goal.claim);
            }
            let entry = LogEntry::of(turn, &record.header);
            turns.fault =
                Finding::finesse(&entry).map(|fault| Remark::on(&fault, &entry.turn.lock));
            has_read = true;
            if entry.turn.lock.number() == 1 {
                turns.judging = self.task.judge(&entry, runner);
            }
        }
        // No second piece may be placed while the first is being judged.
        if turns.judging.is_some() && !self.live.is_paused() {
            self.live.pause();
        }
        has_read
    }

    /// Keeps the hint and the opener's outline true to the board as it is now.
    fn follow_the_piece(&mut self) {
        let (game, turns) = (self.live.game(), &mut self.turns);
        turns.hint = turns.hint.take().and_then(|hint| hint.updated(game));
        let moment = (game.pieces(), game.may_hold());
        if let Task::Build { opener, .. } = &self.task
            && turns.opener.as_ref().is_none_or(|(seen, _)| *seen != moment)
        {
            turns.opener = Some((moment, opener.progress(game)));
        }
    }

    pub fn undo(&mut self, runner: &dyn Runner) {
        self.is_helped = true;
        self.take_back(runner);
    }

    /// Takes back the last piece, or if there is none, the moves of the first.
    fn take_back(&mut self, runner: &dyn Runner) {
        let now = self.live.replay();
        let kept = self.live.game().pieces().saturating_sub(1) as usize;
        let moment = now.lock_moments().take(kept).last().unwrap_or_default().max(self.start.end());
        self.go_to(&now.until(moment), runner);
        self.future.get_or_insert(now);
    }

    pub fn redo(&mut self, runner: &dyn Runner) {
        let Some(future) = &self.future else { return };
        if let Some(moment) = future.lock_moments().nth(self.live.game().pieces() as usize) {
            self.go_to(&future.until(moment), runner);
        }
    }

    fn go_to(&mut self, game: &Replay, runner: &dyn Runner) {
        self.live.rewrite(game);
        self.live.wait_for_a_move();
        self.turns = Turns::new(&self.start);
        self.read_new_turns(runner);
        self.turns.fault = None;
    }

    fn opener_progress(&self) -> Option<&OpenerProgress> {
        self.turns.opener.as_ref().map(|(_, progress)| progress)
    }

    pub fn ask_for_a_hint(&mut self, runner: &dyn Runner) {
        let (game, replay, is_open) =
            (self.live.game(), self.live.replay(), self.verdict().is_none());
        let job = match (
            &self.task,
            self.standing(),
            self.opener_progress().and_then(OpenerProgress::next_move),
        ) {
            (.., Some(step)) if is_open => Job::done(Ok(step)),
            (_, Some(Standing::Open(_)), _) => hint::from_the_solver(replay, runner),
            (Task::PlaceWell { game: judged, .. }, ..) if is_open && game.may_hold() => {
                hint::from_the_bot(replay, (**judged).clone(), runner)
            }
            (&Task::Repeat(placement), ..) if is_open => {
                Job::done(Ok(Move { holds: game.piece() != Some(placement.piece()), placement }))
            }
            _ => hint::from_the_bot(replay.clone(), replay, runner),
        };
        (self.is_helped, self.turns.hint) = (true, Some(MoveHint::Thinking(job)));
    }

    /// Returns the task, and under it any change of rules, hint or finesse fault. `record` ends the task's last line.
    pub fn card(&self, record: String, context: &Context) -> Remark {
        let mut card = self.task_in_words(context.keyboard.knows_repeats());
        if let Some(last) = card.lines.last_mut() {
            last.right = record;
        }
        if self.live.game().pieces() == self.pieces_before {
            card.lines.extend_from_slice(&self.rules_notice);
        }
        let hint = self.turns.hint.as_ref().map(|hint| hint.remark(context));
        if let Some(remark) = hint.or(self.turns.fault.clone()) {
            card.lines.truncate(CARD_LINES.saturating_sub(remark.lines.len()));
            card.lines.extend(remark.lines);
            card.outlines.extend(remark.outlines);
        }
        card.lines.truncate(CARD_LINES);
        card
    }

    fn task_in_words(&self, knows_keys: bool) -> Remark {
        match (&self.task, &self.start.header().goal) {
            (_, Some(goal)) => self.goal_in_words(&goal.claim),
            _ if self.judgement().is_some() => Remark::default(),
            (Task::PlaceWell { .. }, _) => Remark::saying("Find a good place for it.", Tone::Plain),
            (Task::Repeat(placement), _) => {
                let how = match knows_keys {
                    true => " in few keys.",
                    false => ". This terminal hides held keys, and so here only the place counts.",
                };
                let text = format!("Put the {} there{how}", placement.piece());
                Remark {
                    outlines: outline(*placement, Tone::Selected),
                    ..Remark::saying(&text, Tone::Plain)
                }
            }
            (Task::OwnGoal | Task::Build { .. }, None) => Remark::default(),
        }
    }

    /// Returns a puzzle's goal, and how many pieces are left to reach it.
    fn goal_in_words(&self, goal: &Claim) -> Remark {
        let (game, mut card) =
            (self.live.game(), Remark::saying(&goal_in_words(goal), Tone::Plain));
        card.lines.truncate(1);
        if !self.start.has_srs() {
            card.lines.push(Line::faint("By the classic rules", ""));
        }
        if let Claim::Board(rows) = goal {
            let empty = filled_cells(rows).into_iter().filter(|&(x, y)| game.cell(x, y).is_none());
            card.outlines = empty.map(|cell| (cell, Tone::Faint)).collect();
        }
        match (&self.task, self.opener_progress()) {
            (
                Task::Build { is_outlined: true, .. },
                Some(OpenerProgress::Building { remaining, .. }),
            ) => {
                // One bag at a time is enough to take in, and the next piece stands out.
                let left_in_bag = Piece::ALL.len() - game.pieces() as usize % Piece::ALL.len();
                for (n, &placement) in remaining.iter().enumerate().take(left_in_bag).rev() {
                    card.outlines.extend(outline(
                        placement,
                        if n == 0 { Tone::Selected } else { Tone::Faint },
                    ));
                }
            }
            (_, Some(OpenerProgress::Lost)) if self.verdict().is_none() => {
                card.lines.push(Line::new("The shape is lost: undo it", "").toned(Tone::Bad));
            }
            _ => {}
        }
        card.lines.push(match self.standing() {
            Some(Standing::Met(_)) => Line::new("Solved", "").toned(Tone::Good),
            Some(Standing::Open(Allowance::Unlimited)) => Line::new("No limit", ""),
            // A hold has brought in a piece from beyond those that the puzzle names.
            Some(Standing::Open(left)) if left.after_move(false).is_none() => {
                Line::new("Hold, to get your piece back", "").toned(Tone::Selected)
            }
            Some(Standing::Open(left)) => {
                Line::new(format!("{} left", counted(left.locks(), "piece")), "")
            }
            _ => Line::new("Failed", "").toned(Tone::Bad),
        });
        card
    }
}
