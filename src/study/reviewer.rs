//! Making a review, in one pass over a game's turns and one step for each.

use std::collections::VecDeque;
use std::sync::Arc;

use super::advice::advice;
use super::assessment::{Assessment, assess};
use super::excuses::{Sequel, needs_other_rules};
use super::figures::{Figures, OPENER_PIECES};
use super::log::LogEntry;
use super::marks::{Finding, Mark, thinking_time};
use super::openers::{Opener, Opening};
use super::reasons::Reason;
use super::review::{GradedMove, Review};
use super::turning_point::TurningPoint;
use crate::engine::{Game, Lock, Status};
use crate::replay::{Moment, Replay, TurnReader};
use crate::search::{Move, Stack};

pub(crate) struct Reviewer {
    replay: Replay,
    openers: Arc<[Opener]>,
    opening: Option<Opening>,
    reader: TurnReader,
    figures: Figures,
    /// A turn waits here until the turns after it, which may excuse it, have been read.
    unjudged: VecDeque<Unjudged>,
    moves: Vec<GradedMove>,
    marks: Vec<Mark>,
    /// Each turn's lock, spawn and thinking time. A hesitation shows only against the whole game.
    thinking: Vec<(Lock, Moment, u32)>,
    /// While a mistake's cells stay covered, how many were covered before it.
    covered_before_mistake: Option<u32>,
}

struct Unjudged {
    before: Game,
    spawn: Moment,
    lock: Lock,
    /// `None` in a game whose moves are not graded.
    played: Option<Move>,
    needs_other_rules: bool,
}

/// Assesses the turn at a place in a batch. The turns can be assessed in any order, or at once.
pub(crate) type Assessor<'a> = dyn Fn(usize) -> Option<Assessment> + Sync + 'a;

impl Reviewer {
    pub fn new(replay: Replay, openers: Arc<[Opener]>) -> Self {
        Self {
            reader: TurnReader::new(&replay),
            figures: Figures::new(replay.header()),
            replay,
            openers,
            opening: None,
            unjudged: VecDeque::new(),
            moves: Vec::new(),
            marks: Vec::new(),
            thinking: Vec::new(),
            covered_before_mistake: None,
        }
    }

    /// Judges one more piece, or when none is left, returns the review.
    pub fn step(&mut self) -> Option<Review> {
        self.step_by(1, |count, assess| (0..count).map(assess).collect())
    }

    /// The same for up to `most` pieces. `map` is given their count, and returns their assessments in order.
    pub fn step_by(
        &mut self,
        most: usize,
        map: impl FnOnce(usize, &Assessor) -> Vec<Option<Assessment>>,
    ) -> Option<Review> {
        while self.unjudged.len() < most + OPENER_PIECES && self.read_a_turn() {}
        let locks: Vec<Lock> = self.unjudged.iter().map(|turn| turn.lock).collect();
        match locks.first().map(Lock::number) {
            None => return Some(self.finish()),
            Some(1) if self.is_graded() => self.opening = Opening::of(&locks, &self.openers),
            Some(_) => {}
        }
        let (last, turns) = (self.reader.game(), &self.unjudged);
        let assess = |n: usize| {
            let (turn, locks) = (&turns[n], &locks[n..locks.len().min(n + OPENER_PIECES)]);
            let finishes =
                last.status() == Status::Finished && last.last_lock() == locks.last().copied();
            let (sequel, played) = (Sequel { locks, finishes }, turn.played?);
            let is_by_the_book = self.opening.as_ref().is_some_and(|it| it.has(&turn.lock));
            Some(match is_by_the_book || turn.needs_other_rules || sequel.leads_to_an_all_clear() {
                true => Assessment::unjudged(&turn.before, played),
                false => assess(&turn.before, played, &sequel),
            })
        };
        for assessment in map(most.min(locks.len()), &assess) {
            let turn = self.unjudged.pop_front().expect("each assessment is of a turn");
            assessment.into_iter().for_each(|it| self.add(it, &turn));
        }
        None
    }

    /// A puzzle is played for its goal, and not for the mode's aim.
    fn is_graded(&self) -> bool {
        self.replay.has_srs() && self.replay.header().goal.is_none()
    }

    /// Says whether there was one to read.
    fn read_a_turn(&mut self) -> bool {
        let (replay, is_graded) = (&self.replay, self.is_graded());
        let Some(turn) = self.reader.next_turn(replay.events(), replay.end()) else { return false };
        let entry = LogEntry::of(turn, replay.header());
        self.figures.add(&entry);
        let (finesse, turn) = (Finding::finesse(&entry), entry.turn);
        let (lock, spawn) = (turn.lock, turn.spawn);
        self.marks.extend(finesse.map(|finding| Mark { lock, spawn, finding }));
        self.thinking.push((lock, spawn, thinking_time(&turn)));
        self.unjudged.push_back(Unjudged {
            played: is_graded.then(|| Move::of(&turn)),
            needs_other_rules: replay.is_imported() && needs_other_rules(&turn),
            spawn,
            lock,
            before: turn.before,
        });
        true
    }

    fn add(&mut self, mut assessment: Assessment, turn: &Unjudged) {
        let covered_now = Stack::of(&turn.before).covered_cells();
        self.covered_before_mistake.take_if(|before| covered_now <= *before);
        if assessment.reasons.contains(&Reason::CoversCells) && assessment.is_a_mistake() {
            self.covered_before_mistake.get_or_insert(covered_now);
        } else if self.covered_before_mistake.is_some()
            && assessment.reasons.contains(&Reason::LeavesCellsCovered)
        {
            // The earlier mistake has been charged with what it costs to open those cells.
            assessment = Assessment::unjudged(&turn.before, assessment.played);
        }
        self.moves.push(GradedMove { lock: turn.lock, spawn: turn.spawn, assessment });
    }

    fn finish(&mut self) -> Review {
        let mut times: Vec<u32> = self.thinking.iter().map(|&(.., ticks)| ticks).collect();
        times.sort_unstable();
        let usual = times.get(times.len() / 2).copied().unwrap_or(0);
        let moves = std::mem::take(&mut self.moves);
        let mistakes = moves.iter().filter(|it| it.assessment.is_a_mistake()).map(GradedMove::mark);
        let mut marks: Vec<Mark> = mistakes.chain(self.marks.drain(..)).collect();
        for &(lock, spawn, took) in &self.thinking {
            marks.extend(Finding::hesitation(took, usual).map(|finding| Mark {
                lock,
                spawn,
                finding,
            }));
        }
        marks.sort_by_key(Mark::piece);
        let mut figures = self.figures.clone();
        figures.game = self.reader.game().clone();
        Review {
            advice: advice(&figures, &marks),
            is_graded: self.is_graded(),
            opener: self.opening.take().map(|opening| opening.name),
            turning_point: TurningPoint::of(&self.replay),
            figures,
            marks,
            moves,
        }
    }
}

#[cfg(any(test, feature = "tools"))]
impl Review {
    pub fn of(replay: &Replay) -> Self {
        let mut reviewer = Reviewer::new(replay.clone(), Opener::built_in().into());
        std::iter::repeat_with(|| reviewer.step()).flatten().next().expect("it repeats for ever")
    }
}
