//! The few things that cost a game the most, in plain words.
//!
//! Unlike things are weighed in seconds. Each kind of finding is charged a share of the time that the
//! kinds before it have left, so no second is charged twice.

use super::figures::Figures;
use super::marks::{Finding, Mark};
use crate::engine::{Clear, Lock, Mode, Piece, Status, TICKS_PER_SECOND, WIDTH};
use crate::search::bot::Aim;
use crate::text::counted;

const MOST_GIVEN: usize = 3;
/// These stand in where a game has no time or no count of keys.
const USUAL_SECONDS_A_PIECE: f64 = 0.5;
const USUAL_KEYS_A_PIECE: f64 = 3.5;
/// Lost attack is turned into pieces at this rate, which is a good player's.
const ATTACK_A_PIECE: f64 = 0.7;
/// A line that goes alone is worth about half of one in a quad.
const SMALL_CLEAR_WASTE: f64 = 0.5;
const PIECES_A_LINE: f64 = WIDTH as f64 / 4.0;

/// The marks of one kind: their amounts, and the seconds that they are charged in all.
struct Charge {
    count: usize,
    /// It counts ticks, keys or the aim's unit.
    amount: f64,
    worst_piece: u32,
    seconds: f64,
}

struct Adviser<'a> {
    figures: &'a Figures,
    marks: &'a [Mark],
    hesitations: Charge,
    finesse: Charge,
    mistakes: Charge,
    /// What a piece takes once those three have been charged.
    seconds_a_piece: f64,
}

/// The seconds that something cost, and what to say of it.
type Cost = Option<(f64, String)>;

/// The seconds that each mark is charged.
pub(super) fn seconds_lost(figures: &Figures, marks: &[Mark]) -> Vec<f64> {
    let adviser = Adviser::new(figures, marks);
    let seconds = |mark: &Mark| {
        let charge = match mark.finding {
            Finding::Move(_) => &adviser.mistakes,
            Finding::Finesse { .. } => &adviser.finesse,
            Finding::Hesitation { .. } => &adviser.hesitations,
        };
        charge.seconds * amount(&mark.finding) / charge.amount
    };
    marks.iter().map(seconds).collect()
}

/// The costliest first.
pub(super) fn advice(figures: &Figures, marks: &[Mark]) -> Vec<String> {
    let adviser = Adviser::new(figures, marks);
    let costs = [
        adviser.on_mistakes(),
        adviser.on_finesse(),
        adviser.on_hesitations(),
        adviser.on_spare_pieces(),
        adviser.on_small_clears(),
    ];
    let mut costs: Vec<(f64, String)> = costs.into_iter().flatten().collect();
    // Only against the clock can a pause or a key cost more than a mistake.
    let is_timed = adviser.in_seconds(0.0).is_some();
    let first_in_order = usize::from(adviser.mistakes.count > 0 && !is_timed);
    costs[first_in_order..].sort_by(|a, b| b.0.total_cmp(&a.0));
    costs.into_iter().take(MOST_GIVEN).map(|(_, words)| words).collect()
}

fn amount(finding: &Finding) -> f64 {
    match finding {
        Finding::Move(mistake) => mistake.cost.into(),
        Finding::Finesse { faults, .. } => (*faults).into(),
        Finding::Hesitation { took, usual } => (took - usual).into(),
    }
}

fn aim_of(figures: &Figures) -> Aim {
    figures.game.mode().map_or(Aim::Attack, Aim::of)
}

impl Charge {
    /// Charges the marks of this kind their share of the time that is left, if the whole of it is
    /// worth `whole` of their unit.
    fn take(kind: &str, marks: &[Mark], whole: f64, seconds_left: &mut f64) -> Self {
        let marks = || marks.iter().filter(|mark| mark.finding.kind() == kind);
        let worst = marks().rev().max_by(|a, b| amount(&a.finding).total_cmp(&amount(&b.finding)));
        let total: f64 = marks().map(|mark| amount(&mark.finding)).sum();
        let seconds = *seconds_left * (total / whole.max(1.0)).min(1.0);
        *seconds_left -= seconds;
        Self {
            count: marks().count(),
            amount: total,
            worst_piece: worst.map_or(0, Mark::piece),
            seconds,
        }
    }
}

impl<'a> Adviser<'a> {
    fn new(figures: &'a Figures, marks: &'a [Mark]) -> Self {
        let pieces = f64::from(figures.game.pieces().max(1));
        let ticks = f64::from(figures.times.iter().sum::<u32>());
        let keys = figures.keys.map_or(pieces * USUAL_KEYS_A_PIECE, f64::from).max(pieces);
        let mut left = if ticks > 0.0 {
            ticks / f64::from(TICKS_PER_SECOND)
        } else {
            pieces * USUAL_SECONDS_A_PIECE
        };
        let hesitations = Charge::take("hesitation", marks, ticks, &mut left);
        let finesse = Charge::take("finesse", marks, keys, &mut left);
        let whole_in_the_aims_unit = match aim_of(figures) {
            Aim::Attack | Aim::Versus => pieces * ATTACK_A_PIECE,
            Aim::Dig => pieces,
            Aim::Sprint => keys - finesse.amount,
        };
        let mistakes = Charge::take("mistake", marks, whole_in_the_aims_unit, &mut left);
        Self { figures, marks, hesitations, finesse, mistakes, seconds_a_piece: left / pieces }
    }

    /// Only a game that was finished against the clock is told of time.
    fn in_seconds(&self, seconds: f64) -> Option<String> {
        let game = &self.figures.game;
        let is_timed = matches!(aim_of(self.figures), Aim::Sprint | Aim::Dig)
            && game.status() == Status::Finished
            && game.tick() > 0;
        if is_timed { Some(format!("{seconds:.1} seconds")) } else { None }
    }

    fn on_mistakes(&self) -> Cost {
        let Charge { count, worst_piece, seconds, .. } = self.mistakes;
        let of_the_worst = self.marks.iter().filter(|mark| mark.piece() == worst_piece);
        let worst = of_the_worst.filter_map(Mark::assessment).next()?;
        let (mistakes, cost) = (counted(count, "misplaced piece"), worst.cost_in_words());
        // Costs do not add up, since mending one mistake changes all that follows. Only a clock
        // bounds them, so only a timed game is given a total.
        let words = match self.in_seconds(seconds) {
            Some(time) => format!("{mistakes} cost about {time}. {}", look_at(count, worst_piece)),
            None if count == 1 => format!("Piece {worst_piece} was misplaced. It cost {cost}."),
            None => format!("{mistakes}. Piece {worst_piece} cost most, {cost}."),
        };
        Some((seconds, words))
    }

    fn on_finesse(&self) -> Cost {
        let Charge { count: 1.., amount, seconds, .. } = self.finesse else { return None };
        let faults_of = |mark: &Mark| {
            if let Finding::Finesse { faults, .. } = mark.finding { faults } else { 0 }
        };
        let with = |piece: &Piece| {
            self.marks.iter().filter(|it| it.lock.piece() == *piece).map(faults_of).sum::<u32>()
        };
        let worst = Piece::ALL.into_iter().max_by_key(with)?;
        let cost = self
            .in_seconds(seconds)
            .map_or("went to waste".to_owned(), |time| format!("cost about {time}"));
        let keys = counted(amount as u32, "extra key");
        Some((seconds, format!("{keys} {cost}. The {worst} had {}.", with(&worst))))
    }

    fn on_hesitations(&self) -> Cost {
        let Charge { count: count @ 1.., worst_piece, seconds, .. } = self.hesitations else {
            return None;
        };
        let (hesitations, worst) = (counted(count, "hesitation"), look_at(count, worst_piece));
        Some((seconds, format!("{hesitations} cost {seconds:.1} seconds. {worst}")))
    }

    fn on_spare_pieces(&self) -> Cost {
        let game = &self.figures.game;
        let needed = game.line_goal()? * WIDTH as u32 / 4;
        let is_finished = game.mode() == Some(Mode::Sprint) && game.status() == Status::Finished;
        let spare = game.pieces().checked_sub(needed).filter(|&spare| spare > 0 && is_finished)?;
        let seconds = f64::from(spare) * self.seconds_a_piece;
        let cost = self
            .in_seconds(seconds)
            .map_or("went unused".to_owned(), |time| format!("cost {time}"));
        Some((seconds, format!("{} {cost}. End on a lower stack.", counted(spare, "spare piece"))))
    }

    /// The cost leaves out the lines that led to an all clear, but the words count them all.
    fn on_small_clears(&self) -> Cost {
        let figures = self.figures;
        let wasted: u32 = figures.wasteful_clears.iter().map(Lock::rows).sum();
        if wasted == 0 || aim_of(figures) != Aim::Attack {
            return None;
        }
        let seconds = f64::from(wasted) * SMALL_CLEAR_WASTE * PIECES_A_LINE * self.seconds_a_piece;
        let small = figures.count_of(Clear::Single) + 2 * figures.count_of(Clear::Double);
        let all = counted(figures.game.lines(), "line");
        Some((seconds, format!("{small} of {all} went as singles or doubles. Quads pay more.")))
    }
}

fn look_at(count: usize, worst: u32) -> String {
    if count == 1 { format!("It was piece {worst}.") } else { format!("Piece {worst} cost most.") }
}
