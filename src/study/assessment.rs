//! How good a move was, and why.
//!
//! The bot often prefers another move, so that alone shows nothing. A move's cost is how much less
//! the best that can follow it is worth than the best that can follow any move.

use serde::{Deserialize, Serialize};

use super::excuses::Sequel;
use super::grade::{self, Grade, WORST_WITHOUT_A_REASON};
use super::reasons::{Comparison, Reason};
use crate::engine::{Game, Lock, Mode, ULTRA_TICKS};
use crate::search::bot::{Aim, BestLine, Bot, POINTS_A_LINE, View};
use crate::search::{Move, Stack};
use crate::text::{capitalised, counted};

/// Most moves pass a quick look, and those that seem to cost over this share of a mistake get a long one.
const QUICK_LOOK: u32 = 16;
const LONG_LOOK: u32 = 80;
const WORTH_A_LONG_LOOK: f32 = 0.3;
/// The bot mends a hole more easily than a person does. So needlessly covering one cell, or more,
/// costs this share of a mistake besides.
const COVERING: [f32; 3] = [0.0, 0.35, 1.0];
/// No single move is said to cost more than this many mistakes, even if it tops out.
const GREATEST_COST: f32 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assessment {
    pub played: Move,
    pub grade: Grade,
    /// From 0 to 100.
    pub loss: f32,
    /// The better move and those that follow it. It is empty unless the grade is inaccuracy or worse.
    pub line: Vec<Move>,
    /// The most telling comes first. There are none without a line.
    pub reasons: Vec<Reason>,
    /// The cost is in the unit of the yardstick's aim.
    pub(super) cost: f32,
    pub(super) yardstick: Yardstick,
    /// How many more cells are covered after the played move than after the better move.
    covered: u32,
}

/// What a game's moves are judged by, which is what its mode ranks by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Yardstick {
    pub aim: Aim,
    /// Where the game is played for points, the level that multiplies them.
    points_at_level: Option<u32>,
}

impl Yardstick {
    pub fn of(game: &Game) -> Self {
        let mode = game.mode().unwrap_or(Mode::Practice);
        let is_for_points = matches!(mode, Mode::Ultra | Mode::Marathon | Mode::Endless);
        Self { aim: Aim::of(mode), points_at_level: is_for_points.then_some(game.level()) }
    }

    /// The least cost that makes a mistake. They are set by the measurements in docs/contributing/performance.md.
    pub fn mistake(self) -> f32 {
        match self.aim {
            Aim::Attack if self.points_at_level.is_some() => 800.0 / POINTS_A_LINE,
            Aim::Attack => 2.0,
            Aim::Versus => 3.5,
            Aim::Dig => 2.2,
            Aim::Sprint => 5.5,
        }
    }

    /// Such as `about 3 lines of attack`.
    pub fn in_words(self, cost: f32) -> String {
        let amount = (cost.round() as u32).max(1);
        let words = match (self.aim, self.points_at_level) {
            (_, Some(level)) => {
                let hundreds = (cost * POINTS_A_LINE * level as f32 / 100.0).round() as u32;
                return format!("about {} points", 100 * hundreds.max(1));
            }
            (Aim::Attack | Aim::Versus, _) => format!("{} of attack", counted(amount, "line")),
            (Aim::Dig, _) => counted(amount, "piece"),
            (Aim::Sprint, _) => counted(amount, "key"),
        };
        format!("{} {words}", if cost < 0.5 { "under" } else { "about" })
    }

    /// The bot is told only what the player could see.
    fn view(self, game: &Game) -> Option<View> {
        let view = View::of(game)?.without_counting_the_bag();
        Some(if self.points_at_level.is_some() { view.for_points(pieces_left(game)) } else { view })
    }
}

/// In an ultra, how many more pieces there is time for at the pace so far.
fn pieces_left(game: &Game) -> Option<u32> {
    let (ticks, pieces) = (u64::from(game.tick()), u64::from(game.pieces()));
    let ticks_left =
        u64::from(ULTRA_TICKS).checked_sub(ticks).filter(|_| game.mode() == Some(Mode::Ultra))?;
    let left = (ticks_left * pieces).checked_div(ticks).filter(|_| pieces > 0)?;
    Some(left.clamp(1, u32::MAX.into()) as u32)
}

/// A line of play that the search values above the best that can follow the played move.
struct BetterLine {
    line: Vec<Move>,
    /// The played move's cost, in the unit of the aim.
    cost: f32,
    /// The same cost, where 1 is the least that makes a mistake.
    mistakes: f32,
    is_futile: bool,
}

/// Whether the game is lost even with the best line, so that the played move is not to blame.
/// Topping out later helps only a player who lives to see garbage rise, since its holes may open a
/// way out that the search cannot know of.
fn is_futile(best: &BestLine, after_played: &BestLine, view: &View, aim: Aim) -> bool {
    let survived = &best.moves[..best.moves.len() - 1];
    let lasts_longer = best.moves.len() > after_played.moves.len();
    best.tops_out() && !(lasts_longer && view.garbage_rises_during(survived, aim))
}

/// Whether every line that a quick look tries ends in a top-out.
pub(super) fn seems_lost(game: &Game) -> bool {
    let yardstick = Yardstick::of(game);
    let best =
        yardstick.view(game).and_then(|view| Bot::new(yardstick.aim, QUICK_LOOK).plan(&view));
    best.is_some_and(|best| best.tops_out())
}

/// Grades a move. `game` is a modern game, as it stood when the piece spawned.
pub(crate) fn assess(game: &Game, played: Move, sequel: &Sequel) -> Assessment {
    let unjudged = Assessment::unjudged(game, played);
    let yardstick = unjudged.yardstick;
    let Some(view) = yardstick.view(game) else { return unjudged };
    let stack = Stack::of(game);
    let covered_after =
        |step: Move| stack.after(step.placement).covered_cells().max(stack.covered_cells());
    let weigh = |effort: u32| {
        let mut bot = Bot::new(yardstick.aim, effort);
        let best = bot.plan(&view).filter(|best| best.moves[0].placement != played.placement)?;
        let after_played = bot.plan_from(&view, &[played])?;
        let cost = best.value - after_played.value;
        let needlessly_covered = match covered_after(played) > covered_after(best.moves[0]) {
            true => covered_after(played) - stack.covered_cells(),
            false => 0,
        };
        let mistakes = cost / yardstick.mistake() + COVERING[needlessly_covered.min(2) as usize];
        let is_futile = is_futile(&best, &after_played, &view, yardstick.aim);
        (cost > 0.0).then_some(BetterLine { line: best.moves, cost, mistakes, is_futile })
    };
    let covers_cells = covered_after(played) > stack.covered_cells();
    let better = match if covers_cells { None } else { Some(weigh(QUICK_LOOK)) } {
        Some(quick) if quick.as_ref().is_none_or(|it| it.mistakes < WORTH_A_LONG_LOOK) => quick,
        _ => weigh(LONG_LOOK),
    };
    let Some(BetterLine { line, cost, mistakes, is_futile }) = better else {
        return Assessment { grade: Grade::Best, ..unjudged };
    };
    if is_futile {
        return unjudged;
    }
    let loss = grade::loss(mistakes).max(0.1);
    if Grade::of(loss) == Grade::Good {
        return Assessment { loss, cost, ..unjudged };
    } else if sequel.excuses(played, cost, yardstick) {
        return unjudged;
    }
    let (line, locks) = as_far_as_it_is_known(game, line);
    let comparison = Comparison::new(game, played, &line, &locks, sequel.locks, yardstick.aim);
    let reasons = comparison.reasons();
    let loss = if reasons.is_empty() { loss.min(WORST_WITHOUT_A_REASON) } else { loss };
    let (cost, covered) =
        (cost.min(GREATEST_COST * yardstick.mistake()), comparison.extra_covered_cells());
    Assessment { played, grade: Grade::of(loss), loss, line, reasons, cost, yardstick, covered }
}

/// The line up to the first lock after which garbage rises or the game ends, with its locks.
fn as_far_as_it_is_known(game: &Game, mut line: Vec<Move>) -> (Vec<Move>, Vec<Lock>) {
    let (mut game, mut locks) = (game.clone(), Vec::new());
    for step in &line {
        let foreseen = Stack::of(&game).after(step.placement);
        locks.extend(step.make(&mut game));
        if Stack::of(&game) != foreseen || !game.is_playing() {
            break;
        }
    }
    line.truncate(locks.len());
    (line, locks)
}

impl Assessment {
    /// Grades a move good, with no loss, where the search has no ground to blame it.
    pub(super) fn unjudged(game: &Game, played: Move) -> Self {
        let (line, reasons, yardstick) = (Vec::new(), Vec::new(), Yardstick::of(game));
        Self {
            played,
            grade: Grade::Good,
            loss: 0.0,
            line,
            reasons,
            cost: 0.0,
            yardstick,
            covered: 0,
        }
    }

    pub fn is_a_mistake(&self) -> bool {
        self.grade >= Grade::Mistake
    }

    /// Such as `Covers 2 cells, and blocks your well`.
    pub fn why(&self) -> String {
        let phrase = |reason: &Reason| match reason {
            Reason::CoversCells => format!("covers {}", counted(self.covered, "cell")),
            other => other.phrase().to_owned(),
        };
        let phrases: Vec<String> = self.reasons.iter().take(2).map(phrase).collect();
        match (self.grade, &phrases[..]) {
            (Grade::Best, _) => "The best move".to_owned(),
            (Grade::Good, _) => "A good move".to_owned(),
            (_, []) => "Another move keeps more options".to_owned(),
            _ => capitalised(&phrases.join(", and ")),
        }
    }

    /// Such as `about 3 lines of attack`.
    pub fn cost(&self) -> String {
        self.yardstick.in_words(self.cost)
    }
}
