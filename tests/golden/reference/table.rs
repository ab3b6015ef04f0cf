//! All that a script plays: one game, or the two of a match with their one clock.

use super::script::Step;
use super::{Model, Setup};
use crate::faults::Bug::*;
use crate::faults::Fault;

pub struct Table {
    pub models: Vec<Model>,
    /// Whose the next steps are, from 0.
    pub player: usize,
}

impl Table {
    pub fn new(setup: &Setup, fault: Option<Fault>) -> Self {
        let mut models = vec![Model::new(setup, fault); setup.players];
        if let [first, second] = &mut models[..]
            && first.has(PlayerTwoHasAnotherSeed)
        {
            *second = Model::new(&Setup { seed: setup.seed + 1, ..setup.clone() }, fault);
        }
        Self { models, player: 0 }
    }

    pub fn present(&self) -> &Model {
        &self.models[self.player]
    }

    /// False if the step is an `expect` or a `check` that does not hold.
    pub fn run(&mut self, step: &Step) -> bool {
        match step {
            _ if self.models.len() == 1 => return self.models[0].run(step),
            Step::Player(number) => self.player = number - 1,
            Step::Wait(ticks) => (0..*ticks).for_each(|_| self.advance()),
            Step::At(tick) => (self.present().tick..*tick).for_each(|_| self.advance()),
            Step::Lock => {
                let (pieces, until) = (self.present().pieces, self.present().tick + 3000);
                while self.present().is_playing()
                    && self.present().pieces == pieces
                    && self.present().tick < until
                {
                    self.advance();
                }
            }
            Step::Expect(subject, wanted) if subject == "winner" => return self.winner() == wanted,
            _ => {
                let holds = self.models[self.player].run(step);
                self.after_an_action();
                return holds;
            }
        }
        true
    }

    pub fn winner(&self) -> &'static str {
        match [0, 1].map(|n| self.models[n].status == "over") {
            [false, false] => "none",
            [false, true] => "1",
            [true, false] => "2",
            [true, true] if self.present().has(PlayerOneLosesADraw) => "2",
            [true, true] => "draw",
        }
    }

    fn after_an_action(&mut self) {
        if self.present().has(AttacksArriveAtOnce) {
            let attacks = self.take_attacks();
            self.deliver(attacks);
        } else if self.present().has(TheWinnerFinishesAtOnce) && self.winner() != "none" {
            self.finish();
        } else if self.present().has(ThePlayersShareTheirHoles) {
            let holes = self.present().versus.as_ref().unwrap().holes.clone();
            self.models[1 - self.player].versus.as_mut().unwrap().holes = holes;
        }
    }

    fn advance(&mut self) {
        if self.winner() != "none" && !self.present().has(TheWinnerPlaysOn) {
            if self.present().has(TheLastAttacksStillArrive) {
                let attacks = self.take_attacks();
                self.deliver(attacks);
            }
            return self.finish();
        }
        let mut attacks = self.take_attacks();
        if self.present().has(AttacksArriveBeforeTheTickRuns) {
            // They are stamped with the right tick all the same.
            self.models.iter_mut().for_each(|model| model.tick += 1);
            self.deliver(std::mem::take(&mut attacks));
            self.models.iter_mut().for_each(|model| model.tick -= 1);
        }
        self.models.iter_mut().for_each(|model| model.wait(1));
        self.deliver(attacks);
        if self.present().has(ATimedLocksAttackArrivesAtOnce) {
            let attacks = self.take_attacks();
            self.deliver(attacks);
        }
    }

    fn finish(&mut self) {
        self.models
            .iter_mut()
            .filter(|model| model.is_playing())
            .for_each(|model| model.status = "finished");
    }

    /// What each player has sent.
    fn take_attacks(&mut self) -> [Vec<i64>; 2] {
        [0, 1].map(|n| std::mem::take(&mut self.models[n].versus.as_mut().unwrap().outbox))
    }

    fn deliver(&mut self, attacks: [Vec<i64>; 2]) {
        for (target, mut attacks) in self.models.iter_mut().rev().zip(attacks) {
            if target.has(AttacksOfOneTickAreJoined) && !attacks.is_empty() {
                attacks = vec![attacks.iter().sum()];
            }
            attacks.into_iter().for_each(|lines| target.receive(lines));
        }
    }
}
