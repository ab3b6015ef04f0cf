//! The verdict on one move: its grade, its cost, the better moves and the reasons.

use serde::{Deserialize, Serialize};

use super::comparison::Comparison;
use super::evaluation::{Choice, Evaluation, OPTIONS, Thoroughness, evaluate};
use super::excuses::Sequel;
use super::grade::{self, Grade};
use super::reasons::Reason;
use super::situation::Situation;
use super::yardstick::Yardstick;
use crate::engine::{Game, Lock};
use crate::search::{Move, Stack};
use crate::text::{capitalised, counted};

/// A move with no reason against it, or that roofs a spin, is said to cost at most this share of a mistake.
const MOST_WITHOUT_A_REASON: f32 = 0.99;
/// A best move is obvious if any other would cost this many mistakes.
const OBVIOUS_LEAD: f32 = 1.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assessment {
    pub played: Move,
    /// This is false only if the game's rules, as far as they are known, do not allow the move.
    pub is_judged: bool,
    pub grade: Grade,
    /// The loss is from 0 to 100, and follows from the cost alone.
    pub loss: f32,
    /// The cost is in the search's unit, which the yardstick turns into the mode's own.
    pub cost: f32,
    /// The best few moves, the best first. Each line stops where garbage rises or the game ends.
    pub options: Vec<Choice>,
    /// The most telling reason comes first. A move that is graded good or best has none.
    pub reasons: Vec<Reason>,
    /// Whether there was no real choice to make, so that the move says little about the player.
    pub is_obvious: bool,
    pub yardstick: Yardstick,
    /// How many more cells are covered after the played move than after the best move.
    covered: u32,
}

/// Grades a move.
pub(crate) fn assess(
    situation: &Situation,
    played: Move,
    sequel: &Sequel,
    thoroughness: Thoroughness,
) -> Assessment {
    let (game, yardstick) = (&situation.game, Yardstick::of(&situation.game));
    let mut verdict = Assessment {
        played,
        is_judged: false,
        grade: Grade::Good,
        loss: 0.0,
        cost: 0.0,
        options: Vec::new(),
        reasons: Vec::new(),
        is_obvious: false,
        yardstick,
        covered: 0,
    };
    let Some(Evaluation { mut options, played: Some(own), for_covering, is_futile }) =
        evaluate(situation, &sequel.moves_from(played), thoroughness)
    else {
        return verdict;
    };
    for option in &mut options {
        option.line.truncate(known_locks(game, &option.line).len());
    }
    (verdict.is_judged, verdict.options) = (true, options);
    let mistakes = own.cost / yardstick.mistake();
    if own.cost == 0.0 {
        let lead = verdict.options.get(1).map_or(f32::MAX, |second| second.cost);
        let is_obvious = is_futile || lead >= OBVIOUS_LEAD * yardstick.mistake();
        return Assessment { grade: Grade::Best, is_obvious, ..verdict };
    }
    let is_blamed = Grade::of(grade::loss(mistakes)) >= Grade::Inaccuracy;
    if is_futile
        || sequel.leads_to_an_all_clear()
        || (is_blamed && sequel.excuses(played, own.cost - for_covering, yardstick))
    {
        return verdict.excused();
    }
    verdict.cost = own.cost;
    if is_blamed {
        let line = &verdict.options[0].line;
        let locks = known_locks(game, line);
        let comparison = Comparison::new(situation, played, line, &locks, sequel.locks);
        (verdict.reasons, verdict.covered) =
            (comparison.reasons(), comparison.extra_covered_cells());
        // A roof covers cells on purpose. Another move may have been better, but the plan worked.
        let is_a_roof = sequel.roofs_a_spin(played);
        if is_a_roof {
            verdict.reasons.retain(|reason| !reason.is_about_the_shape());
        }
        if verdict.reasons.is_empty() || is_a_roof {
            verdict.cost = own.cost.min(MOST_WITHOUT_A_REASON * yardstick.mistake());
        }
    }
    verdict.loss = grade::loss(verdict.cost / yardstick.mistake()).max(0.1);
    verdict.grade = Grade::of(verdict.loss);
    verdict.match_own_option();
    verdict
}

/// Returns a line's locks, up to the first after which garbage rises or the game ends.
fn known_locks(game: &Game, line: &[Move]) -> Vec<Lock> {
    let (mut game, mut locks) = (game.clone(), Vec::new());
    for step in line {
        let foreseen = Stack::of(&game).after(step.placement);
        locks.extend(step.make(&mut game));
        if Stack::of(&game) != foreseen || !game.is_playing() {
            break;
        }
    }
    locks
}

impl Assessment {
    /// Returns the verdict for a move that the rest of the game explains. It is good and costs nothing.
    pub(super) fn excused(mut self) -> Self {
        if self.grade != Grade::Best {
            self.grade = Grade::Good;
        }
        (self.loss, self.cost, self.is_obvious, self.reasons) = (0.0, 0.0, true, Vec::new());
        self.match_own_option();
        self
    }

    /// Ranks the played move among the options by the verdict's cost, which may be less than the search's.
    fn match_own_option(&mut self) {
        match self.options.iter_mut().find(|option| option.line[0] == self.played) {
            Some(option) => option.cost = self.cost,
            None => self.options.push(Choice { line: vec![self.played], cost: self.cost }),
        }
        self.options.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.options.truncate(OPTIONS);
    }

    /// Returns the better move and those that follow it. There is none for a move that is good or best.
    pub fn line(&self) -> &[Move] {
        if self.grade >= Grade::Inaccuracy { &self.options[0].line } else { &[] }
    }

    /// Returns how much the choice mattered: what the played move or the last of the options gives up,
    /// whichever is more. At 1, that is enough for a mistake.
    pub(super) fn mistakes_at_stake(&self) -> f32 {
        self.options.last().map_or(0.0, |option| option.cost).max(self.cost)
            / self.yardstick.mistake()
    }

    pub fn is_a_mistake(&self) -> bool {
        self.grade >= Grade::Mistake
    }

    /// Returns words such as `Covers 2 cells, and blocks your well`.
    pub fn why(&self) -> String {
        let phrase = |reason: &Reason| match reason {
            Reason::CoversCells => format!("covers {}", counted(self.covered, "cell")),
            other => other.phrase().to_owned(),
        };
        let phrases: Vec<String> = self.reasons.iter().take(2).map(phrase).collect();
        match (self.grade, &phrases[..]) {
            _ if !self.is_judged => "The coach cannot judge this move".to_owned(),
            (Grade::Best, _) => "The best move".to_owned(),
            (Grade::Good, _) => "A good move".to_owned(),
            (_, []) => "Another move suits the coming pieces better".to_owned(),
            _ => capitalised(&phrases.join(", and ")),
        }
    }

    /// Returns words such as `about 3 lines`.
    pub fn cost_in_words(&self) -> String {
        self.yardstick.in_words(self.cost)
    }
}
