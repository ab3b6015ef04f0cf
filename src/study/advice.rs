//! The few things that cost a game the most, in plain words.
//!
//! Unlike things are weighed by the time that they are worth at the game's own pace.

use super::figures::Figures;
use super::judgement::cost_in_words;
use super::marks::{Flaw, Mark};
use crate::engine::{Mode, Piece, Status, TICKS_PER_SECOND, WIDTH};
use crate::search::bot::Aim;
use crate::text::counted;

const MOST_GIVEN: usize = 3;
/// These stand in where a game has no time or no count of keys.
const USUAL_SECONDS_A_PIECE: f64 = 0.5;
const USUAL_KEYS_A_PIECE: f64 = 3.5;
/// A good player's, by which lost attack is turned into pieces.
const ATTACK_A_PIECE: f64 = 0.7;
/// A line that goes alone is worth about half of one in a quad.
const SMALL_CLEAR_WASTE: f64 = 0.5;

struct Adviser<'a> {
    figures: &'a Figures,
    marks: &'a [Mark],
    seconds_a_piece: f64,
    seconds_a_key: f64,
}

/// The seconds that something cost, and what to say of it.
type Cost = Option<(f64, String)>;

/// The seconds that each mark is worth.
pub(super) fn weights(figures: &Figures, marks: &[Mark]) -> Vec<f64> {
    let adviser = Adviser::new(figures, marks);
    marks.iter().map(|mark| adviser.seconds(&mark.flaw)).collect()
}

/// The costliest first.
pub(super) fn advice(figures: &Figures, marks: &[Mark]) -> Vec<String> {
    let adviser = Adviser::new(figures, marks);
    let costs = [
        adviser.mistakes(),
        adviser.finesse(),
        adviser.hesitations(),
        adviser.spare_pieces(),
        adviser.small_clears(),
    ];
    let mut costs: Vec<(f64, String)> = costs.into_iter().flatten().collect();
    costs.sort_by(|a, b| b.0.total_cmp(&a.0));
    costs.into_iter().take(MOST_GIVEN).map(|(_, words)| words).collect()
}

impl<'a> Adviser<'a> {
    fn new(figures: &'a Figures, marks: &'a [Mark]) -> Self {
        let seconds_a_piece = figures
            .pieces_a_second()
            .filter(|&it| it > 0.0)
            .map_or(USUAL_SECONDS_A_PIECE, f64::recip);
        let keys_a_piece =
            figures.keys.map_or(USUAL_KEYS_A_PIECE, |keys| figures.a_piece(keys).max(1.0));
        Self { figures, marks, seconds_a_piece, seconds_a_key: seconds_a_piece / keys_a_piece }
    }

    fn seconds(&self, flaw: &Flaw) -> f64 {
        match flaw {
            Flaw::Mistake(mistake) => f64::from(mistake.loss) * self.seconds_a_loss(),
            Flaw::Finesse { faults, .. } => f64::from(*faults) * self.seconds_a_key,
            Flaw::Hesitation { took, usual } => {
                f64::from(took - usual) / f64::from(TICKS_PER_SECOND)
            }
        }
    }

    /// For one of the aim's units.
    fn seconds_a_loss(&self) -> f64 {
        match self.aim() {
            Aim::Attack => self.seconds_a_piece / ATTACK_A_PIECE,
            Aim::Dig => self.seconds_a_piece,
            Aim::Sprint => self.seconds_a_key,
        }
    }

    /// How many marks have an amount, their sum, and the piece with the most.
    fn total(&self, amount: impl Fn(&Flaw) -> Option<f64>) -> Option<(usize, f64, u32)> {
        let amounts: Vec<(f64, u32)> =
            self.marks.iter().filter_map(|it| Some((amount(&it.flaw)?, it.piece()))).collect();
        let &(_, worst) = amounts.iter().rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((amounts.len(), amounts.iter().map(|it| it.0).sum(), worst))
    }

    fn aim(&self) -> Aim {
        self.figures.game.mode().map_or(Aim::Attack, Aim::of)
    }

    /// Only a game that was finished against the clock is told of time.
    fn in_seconds(&self, seconds: f64) -> Option<String> {
        let game = &self.figures.game;
        let is_timed =
            self.aim() != Aim::Attack && game.status() == Status::Finished && game.tick() > 0;
        Some(format!("{seconds:.1} seconds")).filter(|_| is_timed)
    }

    fn mistakes(&self) -> Cost {
        let (count, loss, worst) = self.total(|flaw| match flaw {
            Flaw::Mistake(mistake) => Some(mistake.loss.into()),
            _ => None,
        })?;
        let seconds = loss * self.seconds_a_loss();
        let cost = self
            .in_seconds(seconds)
            .map_or_else(|| cost_in_words(self.aim(), loss as f32), |time| format!("about {time}"));
        let mistakes = counted(count, "misplaced piece");
        Some((seconds, format!("{mistakes} cost {cost}. {}", look_at(count, worst))))
    }

    fn finesse(&self) -> Cost {
        let faults_of =
            |mark: &Mark| if let Flaw::Finesse { faults, .. } = mark.flaw { faults } else { 0 };
        let with = |piece: &Piece| {
            self.marks.iter().filter(|it| it.lock.piece() == *piece).map(faults_of).sum::<u32>()
        };
        let (faults, worst) = (
            self.figures.finesse_faults.filter(|&it| it > 0)?,
            Piece::ALL.into_iter().max_by_key(with)?,
        );
        let seconds = f64::from(faults) * self.seconds_a_key;
        let cost = self
            .in_seconds(seconds)
            .map_or("went to waste".to_owned(), |time| format!("cost about {time}"));
        Some((
            seconds,
            format!("{} {cost}. The {worst} had {}.", counted(faults, "extra key"), with(&worst)),
        ))
    }

    fn hesitations(&self) -> Cost {
        let (count, ticks, worst) = self.total(|flaw| match flaw {
            Flaw::Hesitation { took, usual } => Some((took - usual).into()),
            _ => None,
        })?;
        let seconds = ticks / f64::from(TICKS_PER_SECOND);
        Some((
            seconds,
            format!(
                "{} cost {seconds:.1} seconds. {}",
                counted(count, "hesitation"),
                look_at(count, worst)
            ),
        ))
    }

    fn spare_pieces(&self) -> Cost {
        let game = &self.figures.game;
        let needed = Mode::Sprint.line_goal()? * WIDTH as u32 / 4;
        let is_finished = game.mode() == Some(Mode::Sprint) && game.status() == Status::Finished;
        let spare = game.pieces().checked_sub(needed).filter(|&spare| spare > 0 && is_finished)?;
        let seconds = f64::from(spare) * self.seconds_a_piece;
        let cost = self
            .in_seconds(seconds)
            .map_or("went unused".to_owned(), |time| format!("cost {time}"));
        Some((seconds, format!("{} {cost}. End on a lower stack.", counted(spare, "spare piece"))))
    }

    fn small_clears(&self) -> Cost {
        let lines =
            Some(self.figures.small_lines).filter(|&it| it > 0 && self.aim() == Aim::Attack)?;
        let seconds =
            f64::from(lines) * SMALL_CLEAR_WASTE * WIDTH as f64 / 4.0 * self.seconds_a_piece;
        let all = self.figures.game.lines();
        Some((
            seconds,
            format!(
                "{lines} of {} went as singles or doubles. Quads pay more.",
                counted(all, "line")
            ),
        ))
    }
}

fn look_at(count: usize, worst: u32) -> String {
    if count == 1 { format!("It was piece {worst}.") } else { format!("Piece {worst} cost most.") }
}
