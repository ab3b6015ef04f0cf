//! A restless player on the reference engine. It holds, spins, stalls, pushes against walls and
//! still clears rows, which random keys alone seldom do.

use crate::dice::Dice;
use crate::reference::reach::{Place, places};
use crate::reference::scoring::{Kind, Spin};
use crate::reference::script::Step;
use crate::reference::{Mode, Model, Move, Setup};

const BEARABLE_COST: i64 = 20;

pub struct Player {
    pub model: Model,
    pub steps: Vec<Step>,
    /// What each piece that it placed on purpose came to.
    pub locks: Vec<Kind>,
    /// Whether it takes back a fidget that does harm, so as to last.
    pub is_careful: bool,
    dice: Dice,
}

/// A few steps that touch the timers, the limits or the walls.
pub fn fidget(dice: &mut Dice, modern: bool) -> Vec<Step> {
    use Move::*;
    let moves: &[Move] =
        if modern { &[Left, Right, Down, Ccw, Cw, Flip, Hold] } else { &[Left, Right, Down, Ccw] };
    let once = |action: Move| Step::Act(action, 1);
    let rounds = dice.pick(&[1, 6, 7, 7, 8, 13, 14, 15, 15]);
    let repeated = |steps: &[Step]| vec![steps; rounds].concat();
    match dice.below(if modern { 14 } else { 10 }) {
        0..=4 => vec![Step::Act(dice.pick(moves), dice.pick(&[1, 1, 1, 1, 2, 3, 6]))],
        5..=7 => vec![Step::Wait(dice.pick(&[1, 1, 2, 5, 10, 20, 29, 30, 41, 59, 60]))],
        8 | 9 => vec![Step::Act(Down, 20)],
        10 | 11 => repeated(&[Step::Wait(1), once(Left), Step::Wait(1), once(Right)]),
        12 => repeated(&[Step::Act(Flip, 2), once(Down)]),
        _ => repeated(&[once(Cw), once(Ccw), once(Down)]),
    }
}

impl Player {
    pub fn new(setup: &Setup, dice: Dice) -> Self {
        Self {
            model: Model::new(setup, None),
            steps: Vec::new(),
            locks: Vec::new(),
            is_careful: false,
            dice,
        }
    }

    /// It fidgets with one piece in `calm`.
    pub fn play(&mut self, pieces: i64, calm: u32) {
        while self.model.is_playing() && self.model.pieces < pieces {
            if self.model.mode == Mode::Versus && self.dice.below(3) == 0 {
                let lines = self.dice.pick(&[1, 2, 5, 12]);
                self.run(Step::Incoming(lines));
            }
            if self.dice.below(calm) == 0 {
                self.fidget();
            } else if !self.model.is_classic() && self.dice.below(6) == 0 {
                self.run(Step::Act(Move::Hold, 1));
            }
            if self.model.is_playing() {
                self.place();
            }
        }
    }

    fn fidget(&mut self) {
        let (before, steps) = (self.model.clone(), self.steps.len());
        let cost_before = if self.is_careful { self.best_place().0.0 } else { 0 };
        for _ in 0..=self.dice.below(3) {
            fidget(&mut self.dice, !self.model.is_classic())
                .into_iter()
                .for_each(|it| self.run(it));
        }
        let goes_on = self.model.is_playing() && self.model.pieces == before.pieces;
        if self.is_careful && !(goes_on && self.best_place().0.0 <= cost_before + BEARABLE_COST) {
            self.model = before;
            self.steps.truncate(steps);
        }
    }

    fn best_place(&self) -> ((i64, Kind), Place) {
        let rests = |place: &Place| !self.model.fits(place.piece.moved(0, 1));
        let resting = places(&self.model).into_iter().filter(rests);
        let judged = resting.map(|place| (self.outcome(&place), place));
        judged.min_by_key(|((cost, _), _)| *cost).unwrap()
    }

    fn place(&mut self) {
        let ((_, kind), mut place) = self.best_place();
        let drops =
            !self.model.is_classic() && (self.dice.below(3) > 0 || !self.model.locks_in_time());
        while drops && place.path.last() == Some(&Move::Down) {
            place.path.pop();
        }
        for run in place.path.chunk_by(|a, b| a == b) {
            self.run(Step::Act(run[0], run.len() as i64));
        }
        if drops {
            self.run(Step::Act(Move::Drop, 1));
        } else {
            self.run(Step::Lock);
        }
        self.locks.push(kind);
    }

    fn outcome(&self, place: &Place) -> (i64, Kind) {
        let mut after = self.model.clone();
        (after.piece, after.memory) = (place.piece, place.memory);
        let spin = if after.is_classic() { Spin::Plain } else { after.spin() };
        if after.is_classic() {
            after.wait(1)
        } else {
            after.apply(Move::Drop)
        }
        let kind = Kind(spin, (after.lines - self.model.lines) as usize);
        let prize = match kind {
            Kind(Spin::Plain, 4) => 200,
            Kind(Spin::Plain, _) => 0,
            Kind(_, rows) => 60 + 100 * rows as i64,
        };
        // While the stack is low, the last column is kept for quads.
        let keeps_a_well = self.model.board[..32].as_flattened().iter().all(|&cell| cell == b'.');
        let fills_it = self.model.cells_of(place.piece).iter().any(|&(x, _)| x == 9);
        let fine = if keeps_a_well && fills_it && !kind.is_hard() { 250 } else { 0 };
        (untidiness(&after, if keeps_a_well { 9 } else { 10 }) - prize + fine, kind)
    }

    fn run(&mut self, step: Step) {
        self.model.run(&step);
        self.steps.push(step);
    }
}

fn untidiness(model: &Model, columns: i32) -> i64 {
    let is_filled =
        |x: i32, row: usize| !(0..columns).contains(&x) || model.board[row][x as usize] != b'.';
    let mut cost = 0;
    for x in 0..columns {
        let top = (0..40).find(|&row| is_filled(x, row)).unwrap_or(40);
        for row in 14..40 {
            let walls = i64::from(is_filled(x - 1, row)) + i64::from(is_filled(x + 1, row));
            cost += match is_filled(x, row) {
                true => 40 - row as i64,
                false if row > top => 45 + 6 * walls,
                false => 3 * walls * (walls + 1),
            };
        }
    }
    cost
}
