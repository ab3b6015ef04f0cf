//! The search's numbers for one position: what the best few moves and the played one give up.
//!
//! Each move gets a search of its own, all of the same width, so none is favoured by a closer look.

use serde::{Deserialize, Serialize};

use super::situation::Situation;
use super::yardstick::Yardstick;
use crate::search::bot::{Aim, BestLine, View};
use crate::search::{Move, SoftDrop, Stack};

/// These are the widths of the searches: to find the moves worth a look, to value each of them, and
/// to make sure of a verdict.
const FIRST_LOOK: u32 = 16;
const QUICK_LOOK: u32 = 10;
const LONG_LOOK: u32 = 48;
/// A played move gets the long look if it seems to cost this share of a mistake.
const WORTH_A_LONG_LOOK: f32 = 0.3;
const MOVES_LOOKED_AT: usize = 4;
pub(super) const OPTIONS: usize = 3;
/// No move is said to cost more than this many mistakes, even if it tops out.
const GREATEST_COST: f32 = 4.0;
/// Outside versus, the networks mend a hole more easily than a person does. So needlessly
/// covering one cell, or more, costs this share of a mistake besides.
const COVERING: [f32; 3] = [0.0, 0.35, 1.0];
/// On a high stack the search's values spread far wider than the results of playing on do. Each row
/// above the first figure, pending lines included, adds the second to what a cost is divided by.
const CALM_HEIGHT: u64 = 8;
const SPREAD_A_ROW: f32 = 0.15;
const MOST_SPREAD: f32 = 3.0;

/// How hard the coach searches.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) enum Thoroughness {
    Usual,
    /// Every search is four times as wide, and every move gets the long look.
    Deep,
}

/// One move that could be made, with the best play that follows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choice {
    /// The move itself comes first.
    pub line: Vec<Move>,
    /// What it gives up beside the best move, in the search's unit for the aim.
    pub cost: f32,
}

pub(super) struct Evaluation {
    /// The best comes first. The played move is among them only if it is one of the best.
    pub options: Vec<Choice>,
    pub played: Option<Choice>,
    /// The part of the played move's cost that is only added for covering cells.
    pub for_covering: f32,
    /// Whether the game is lost even with the best line, so that no move is to blame.
    pub is_futile: bool,
}

struct Evaluator<'a> {
    situation: &'a Situation,
    view: View,
    yardstick: Yardstick,
    stack: Stack,
    /// The played move, and those that the player went on with.
    played: &'a [Move],
}

/// `played` is the move that was made, and then any that followed it. It may be empty. Returns `None`
/// if the rules allow no move, or not the played one.
pub(super) fn evaluate(
    situation: &Situation,
    played: &[Move],
    thoroughness: Thoroughness,
) -> Option<Evaluation> {
    let (view, game) = (situation.view()?, &situation.game);
    if played.first().is_some_and(|step| !view.moves().contains(step)) {
        return None;
    }
    let yardstick = Yardstick::of(game);
    let evaluator = Evaluator { situation, view, yardstick, stack: Stack::of(game), played };
    let scale = if thoroughness == Thoroughness::Deep { 4 } else { 1 };
    let quick =
        evaluator.compare(&evaluator.moves_worth_a_look(scale * FIRST_LOOK), scale * QUICK_LOOK)?;
    let is_doubtful = |played: &Choice| {
        played.cost >= WORTH_A_LONG_LOOK * yardstick.mistake()
            || evaluator.covered_by(played.line[0]) > 0
    };
    if thoroughness == Thoroughness::Usual && !quick.played.as_ref().is_none_or(is_doubtful) {
        return Some(quick);
    }
    let best: Vec<Move> = quick.options.iter().map(|option| option.line[0]).collect();
    evaluator.compare(&best, scale * LONG_LOOK)
}

/// Returns the coach's best moves, as a hint shows them.
pub(crate) fn options(situation: &Situation) -> Vec<Choice> {
    evaluate(situation, &[], Thoroughness::Usual).map_or_else(Vec::new, |found| found.options)
}

/// Whether every line that a quick look tries ends in a top-out.
pub(super) fn seems_lost(situation: &Situation) -> bool {
    let mut bot = Yardstick::of(&situation.game).bot(FIRST_LOOK);
    situation.view().and_then(|view| bot.plan(&view)).is_some_and(|best| best.tops_out())
}

impl Evaluator<'_> {
    /// Returns moves to different places. None of them needs a soft drop that stops in mid-air.
    fn moves_worth_a_look(&self, width: u32) -> Vec<Move> {
        let mut bot = self.yardstick.bot(width);
        bot.plan(&self.view);
        let (mut found, easy) = (Vec::<Move>::new(), SoftDrop::ToTheFloor.difficulty());
        let all = bot
            .promising_first_moves(4 * MOVES_LOOKED_AT)
            .into_iter()
            .chain(self.view.moves().iter().copied());
        for step in all {
            let is_new = found.iter().all(|other| other.placement != step.placement);
            if found.len() < MOVES_LOOKED_AT
                && is_new
                && step.difficulty_within(easy, &self.situation.game).is_some()
            {
                found.push(step);
            }
        }
        found
    }

    fn covered_by(&self, step: Move) -> u32 {
        self.stack.after(step.placement).covered_cells().saturating_sub(self.stack.covered_cells())
    }

    /// Values these moves and the played one by searches of one width.
    fn compare(&self, moves: &[Move], width: u32) -> Option<Evaluation> {
        let (mut bot, played) = (self.yardstick.bot(width), self.played.first().copied());
        let others = moves
            .iter()
            .copied()
            .filter(|step| played.is_none_or(|it| it.placement != step.placement));
        let mut lines: Vec<BestLine> = played
            .into_iter()
            .chain(others)
            .filter_map(|step| bot.plan_from(&self.view, &[step]))
            .collect();
        if let (Some(step), Some(line)) = (played, lines.first_mut()) {
            // The player found these moves, so none of them is charged for being hard to find.
            let own =
                bot.values_along(&self.view.clone().without_charges_for_hard_moves(), self.played);
            let charge = self.yardstick.temperament().charge_for(&self.stack, step.placement);
            for (depth, value) in line.by_depth.iter_mut().enumerate() {
                *value = (*value + charge).max(own.get(depth).copied().unwrap_or(f32::MIN));
            }
        }

        let worths: Vec<f32> = lines.iter().map(|line| self.worth(line)).collect();
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by(|&a, &b| worths[b].total_cmp(&worths[a]));
        let best = *order.first()?;
        let choice = |n: usize| {
            let cost = self.cost(worths[best] - worths[n], lines[n].moves[0], lines[best].moves[0]);
            Choice { line: lines[n].moves.clone(), cost }
        };
        let mut options: Vec<Choice> = order.into_iter().map(choice).collect();
        options.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        options.truncate(OPTIONS);
        let is_futile = played.is_some() && self.is_futile(&lines[best], &lines[0]);
        let for_covering = self.covering_cost(lines[0].moves[0], lines[best].moves[0]);
        Some(Evaluation { options, played: played.map(|_| choice(0)), for_covering, is_futile })
    }

    /// In play for attack, the deepest line's value hangs on a lucky queue and on finding every trick.
    /// So a move is worth the mean of its values at all depths, which is what a player can count on.
    fn worth(&self, line: &BestLine) -> f32 {
        let deepest = line.by_depth.last().copied().unwrap_or(line.value);
        if !self.yardstick.counts_lines() || line.tops_out() {
            return deepest;
        }
        line.by_depth.iter().sum::<f32>() / line.by_depth.len() as f32
    }

    fn cost(&self, shortfall: f32, step: Move, best: Move) -> f32 {
        let height = u64::from(self.stack.height()) + self.situation.game.pending();
        let spread =
            (1.0 + SPREAD_A_ROW * height.saturating_sub(CALM_HEIGHT) as f32).min(MOST_SPREAD);
        let cost = if self.yardstick.counts_lines() { shortfall / spread } else { shortfall };
        let for_covering = if shortfall > 0.0 { self.covering_cost(step, best) } else { 0.0 };
        (cost + for_covering).min(GREATEST_COST * self.yardstick.mistake())
    }

    fn covering_cost(&self, step: Move, best: Move) -> f32 {
        let is_charged =
            self.yardstick.aim != Aim::Versus && self.covered_by(step) > self.covered_by(best);
        let cells = if is_charged { self.covered_by(step).min(2) } else { 0 };
        self.yardstick.mistake() * COVERING[cells as usize]
    }

    /// Topping out later helps only a player who lives to see garbage rise, since its holes may open
    /// a way out that the search cannot know of.
    fn is_futile(&self, best: &BestLine, after_played: &BestLine) -> bool {
        let survived = &best.moves[..best.moves.len() - 1];
        let lasts_longer = best.moves.len() > after_played.moves.len();
        best.tops_out()
            && !(lasts_longer && self.view.garbage_rises_during(survived, self.yardstick.aim))
    }
}
