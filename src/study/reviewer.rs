//! Making a review, in one pass over a game's turns and one step for each.

use std::collections::VecDeque;

use super::advice::advice;
use super::excuses::{Sequel, needs_other_rules};
use super::figures::{Figures, OPENER_PIECES};
use super::judgement::{Mistake, judge};
use super::log::LogEntry;
use super::marks::{Flaw, Mark, thinking_time};
use super::review::Review;
use crate::engine::{Game, Lock, Status};
use crate::replay::{Moment, Replay, TurnReader};
use crate::search::{Move, Stack};

pub(crate) struct Reviewer {
    replay: Replay,
    reader: TurnReader,
    figures: Figures,
    /// A turn waits here until the turns after it, which may excuse it, have been read.
    unjudged: VecDeque<Unjudged>,
    marks: Vec<Mark>,
    /// Each turn's lock, spawn and thinking time. A hesitation shows only against the whole game.
    thinking: Vec<(Lock, Moment, u32)>,
    /// While a marked mistake's cells stay covered, how many were covered before it.
    covered_before_mistake: Option<u32>,
}

struct Unjudged {
    before: Game,
    spawn: Moment,
    lock: Lock,
    /// `None` where moves are not judged.
    played: Option<Move>,
    finesse: Option<Flaw>,
}

impl Reviewer {
    pub fn new(replay: Replay) -> Self {
        Self {
            reader: TurnReader::new(&replay),
            figures: Figures::new(replay.header()),
            replay,
            unjudged: VecDeque::new(),
            marks: Vec::new(),
            thinking: Vec::new(),
            covered_before_mistake: None,
        }
    }

    /// Judges one more piece, or when none is left, returns the review.
    pub fn step(&mut self) -> Option<Review> {
        while self.unjudged.len() < OPENER_PIECES && self.read_a_turn() {}
        let locks: Vec<Lock> = self.unjudged.iter().map(|turn| turn.lock).collect();
        let Some(turn) = self.unjudged.pop_front() else { return Some(self.finish()) };
        let sequel =
            Sequel { locks: &locks, finishes: self.reader.game().status() == Status::Finished };
        let mistake = self.mistake(&turn, &sequel).map(Flaw::Mistake);
        for flaw in mistake.into_iter().chain(turn.finesse) {
            self.marks.push(Mark { lock: turn.lock, spawn: turn.spawn, flaw });
        }
        None
    }

    /// Says whether there was one to read.
    fn read_a_turn(&mut self) -> bool {
        let replay = &self.replay;
        let Some(turn) = self.reader.next_turn(replay.events(), replay.end()) else { return false };
        let entry = LogEntry::of(turn, replay.header());
        self.figures.add(&entry);
        let (finesse, turn) = (Flaw::finesse(&entry), entry.turn);
        self.thinking.push((turn.lock, turn.spawn, thinking_time(&turn)));
        // A puzzle is played for its goal, and not for the mode's aim.
        let is_judged = replay.has_srs() && replay.header().goal.is_none();
        let is_foreign = || replay.is_imported() && needs_other_rules(&turn);
        let played = if is_judged && !is_foreign() { Some(Move::of(&turn)) } else { None };
        self.unjudged.push_back(Unjudged {
            played,
            finesse,
            spawn: turn.spawn,
            lock: turn.lock,
            before: turn.before,
        });
        true
    }

    fn mistake(&mut self, turn: &Unjudged, sequel: &Sequel) -> Option<Mistake> {
        let covered_now = Stack::of(&turn.before).covered_cells();
        self.covered_before_mistake.take_if(|before| covered_now <= *before);
        if sequel.leads_to_an_all_clear() {
            return None;
        }
        let mistake = judge(&turn.before, turn.played?).filter(|it| !sequel.excuses(it))?;
        if mistake.covered > 0 {
            self.covered_before_mistake.get_or_insert(covered_now);
        } else if mistake.misses_a_repair && self.covered_before_mistake.is_some() {
            // The earlier mistake has been charged with what it costs to open those cells.
            return None;
        }
        Some(mistake)
    }

    fn finish(&mut self) -> Review {
        let mut times: Vec<u32> = self.thinking.iter().map(|&(.., ticks)| ticks).collect();
        times.sort_unstable();
        let usual = times.get(times.len() / 2).copied().unwrap_or(0);
        let mut marks = std::mem::take(&mut self.marks);
        for &(lock, spawn, took) in &self.thinking {
            marks.extend(Flaw::hesitation(took, usual).map(|flaw| Mark { lock, spawn, flaw }));
        }
        marks.sort_by_key(Mark::piece);
        let mut figures = self.figures.clone();
        figures.game = self.reader.game().clone();
        Review { advice: advice(&figures, &marks), figures, marks }
    }
}

#[cfg(any(test, feature = "tools"))]
impl Review {
    pub fn of(replay: &Replay) -> Self {
        let mut reviewer = Reviewer::new(replay.clone());
        std::iter::repeat_with(|| reviewer.step()).flatten().next().expect("it repeats for ever")
    }
}
