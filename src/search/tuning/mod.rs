//! Training the bot's networks by self-play. It is no part of the library's interface.
//!
//! As the bot plays, a few positions that its search had to choose among are each played on from by a
//! search of their own, with the pieces that really come. The network learns to foretell those results.
//! Mostly it learns their differences, in which the luck of the pieces cancels out.

mod games;
mod learning;
mod weights;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use self::games::{TrainingGame, test_setup};
use self::weights::Weights;
use super::bot::{Aim, Bot, Features, Network, TOPPING_OUT, Temperament, View, trained_network};
use super::keys::Move;
use crate::engine::{Rulebook, Rules, Status};
use crate::word::Word;

const GROUP: usize = 6;
const GROUPS_A_ROUND: usize = 250;
const GROUPS_REMEMBERED: usize = 60_000;
const BATCHES_A_ROUND: usize = 20;
/// A result counts as no further than this below the best of its group, even if it tops out.
const WORST_LOSS: f32 = 20.0;

type Group = Vec<(Features, f32)>;

/// One network in training.
pub struct Trainer {
    aim: Aim,
    rules: Rules,
    /// The coach's network learns to play as people do, and from the boards that their slips leave.
    is_the_coach: bool,
    weights: Weights,
    /// The weights as they were at the start of the round, in the form that the bot plays with.
    network: Network,
    /// Adam's running means of each weight's slope, and of its square.
    moments: [Weights; 2],
    memory: Vec<Group>,
    usual_result: f32,
    game: TrainingGame,
    dice: Pcg32,
}

/// What the bot did in some games.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "plain totals")]
pub struct TestResult {
    pub games: u32,
    pub won: u32,
    pub lost: u32,
    pub pieces: u32,
    pub attack: u32,
    pub dug: u32,
    pub keys: u32,
}

impl Trainer {
    /// Trains the network of this name, going on from a file of weights if there is one. Otherwise
    /// attack, dig and sprint start from noise, versus from the built-in network for attack, and a
    /// league network from the built-in one for `modern-1`. The coach's starts from league versus.
    ///
    /// # Errors
    ///
    /// If the name is unknown, or the weights were trained for other inputs.
    pub fn new(name: &str, file: Option<&[u8]>, seed: u64) -> Result<Self, &'static str> {
        let is_the_coach = name == "coach";
        let (rules, aim) = match name.strip_prefix("league-") {
            _ if is_the_coach => (Rules::League, Some(Aim::Versus)),
            Some(aim) => (
                Rules::League,
                Aim::from_word(aim).filter(|aim| matches!(aim, Aim::Attack | Aim::Versus)),
            ),
            None => (Rules::Modern, Aim::from_word(name)),
        };
        let aim = aim.ok_or(
            "the network is attack, dig, sprint, versus, league-attack, league-versus or coach",
        )?;
        let mut dice = Pcg32::new(seed, 0);
        let weights = match file {
            Some(file) => Weights::of(&Network::from_bytes(file)?),
            None if is_the_coach => Weights::of(trained_network(aim, &Rulebook::LEAGUE)),
            None if rules == Rules::League => Weights::of(trained_network(aim, &Rulebook::MODERN)),
            None if aim == Aim::Versus => {
                Weights::of(trained_network(Aim::Attack, &Rulebook::MODERN))
            }
            None => Weights::noise(&mut dice),
        };
        let game = TrainingGame::new(aim, rules, dice.next_u64());
        Ok(Self {
            aim,
            rules,
            is_the_coach,
            network: weights.to_network(),
            weights,
            moments: [Weights::zeros(), Weights::zeros()],
            memory: Vec::new(),
            usual_result: 0.0,
            game,
            dice,
        })
    }

    /// The file for `src/search/bot/weights`.
    pub fn weights(&self) -> Vec<u8> {
        self.network.to_bytes()
    }

    /// Plays a little at this effort, then learns at this rate from the latest `memory` share of
    /// what it can remember. Returns the mean error.
    pub fn round(&mut self, effort: u32, rate: f32, memory: f32) -> f32 {
        for _ in 0..GROUPS_A_ROUND {
            self.play_a_move(effort);
        }
        let kept = (GROUPS_REMEMBERED as f32 * memory) as usize + GROUPS_A_ROUND;
        self.memory.drain(..self.memory.len().saturating_sub(kept));
        let error = (0..BATCHES_A_ROUND).map(|_| self.learn(rate)).sum::<f32>();
        self.network = self.weights.to_network();
        error / BATCHES_A_ROUND as f32
    }

    fn play_a_move(&mut self, effort: u32) {
        let Self { aim, network, game, dice, .. } = self;
        let (temperament, moves_a_slip) =
            if self.is_the_coach { (Temperament::COACH, 12) } else { (Temperament::BOT, 60) };
        let tempered = |view: View| view.with_temperament(temperament);
        let mut below = |n: usize| dice.next_u32() as usize % n;
        let (mut player, mut judge) = (
            Bot::with_network(*aim, Some(network), 3 * effort),
            Bot::with_network(*aim, Some(network), effort),
        );
        let Some((plan, view)) =
            game.view().map(tempered).and_then(|view| Some((player.plan(&view)?, view)))
        else {
            game.start_again(dice.next_u64());
            return;
        };
        let lines: Vec<Vec<Move>> = player.lines(1 + below(plan.moves.len())).collect();
        let (mut group, attack) = (Group::new(), game.likely_attack(&mut below));
        for n in 0..GROUP.min(lines.len()) {
            let mut line = lines[below(lines.len())].clone();
            // One in each group ends with any move, or the network would never see a bad one.
            if n == 0 {
                line.pop();
                let options = player.moves_after(&view, &line);
                line.extend(options.get(below(options.len().max(1))));
            }
            let Some(features) = player.features_after(&view, &line) else { continue };
            let value = game
                .view_after(&line, attack)
                .and_then(|view| judge.plan(&tempered(view)))
                .map_or(TOPPING_OUT, |plan| plan.value);
            group.push((features, value));
        }
        let best = group.iter().map(|(_, result)| *result).fold(TOPPING_OUT, f32::max);
        group.iter_mut().for_each(|(_, result)| *result = result.max(best - WORST_LOSS));
        if group.len() > 1 && best > TOPPING_OUT / 2.0 {
            self.memory.push(group);
        }
        // Now and then it slips, as people do, so that it learns to judge their boards too.
        let step = if below(moves_a_slip) == 0 {
            view.moves()[below(view.moves().len())]
        } else {
            plan.moves[0]
        };
        game.make(step);
    }

    /// Plays on seeds that are never trained on: 375 pieces for attack, 100 rows of a dig, a sprint, or a
    /// match against the network that versus started from.
    pub fn test(&self, seeds: std::ops::Range<u64>, effort: u32) -> TestResult {
        let (mut bot, mut result) =
            (Bot::with_network(self.aim, Some(&self.network), effort), TestResult::default());
        let rivals_aim = if self.rules == Rules::League { Aim::Versus } else { Aim::Attack };
        for seed in seeds {
            let mut training = TrainingGame::of(&test_setup(self.aim, self.rules, seed));
            let mut rival = Bot::with_network(
                rivals_aim,
                Some(trained_network(rivals_aim, &Rulebook::MODERN)),
                effort,
            );
            while training.own().pieces() < 375
                && let Some(view) = training.view()
            {
                let is_ours = training.is_our_turn();
                let Some(plan) = if is_ours { &mut bot } else { &mut rival }.plan(&view) else {
                    break;
                };
                let strokes = plan.moves[0].strokes(training.own()).unwrap_or_default();
                result.keys += strokes.iter().filter(|it| is_ours && !it.is_repeat).count() as u32;
                training.make(plan.moves[0]);
            }
            let game = training.own();
            result.games += 1;
            result.lost += u32::from(game.status() == Status::Over);
            result.won += u32::from(training.is_won());
            result.pieces += game.pieces();
            result.dug += game.dug();
            result.attack += game.attack();
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trained(rounds: u32) -> Trainer {
        let mut trainer = Trainer::new("attack", None, 1).unwrap();
        (0..rounds).for_each(|_| _ = trainer.round(1, 0.005, 0.0));
        trainer
    }

    #[test]
    fn learning_lowers_the_error_on_what_is_remembered_and_the_file_keeps_the_weights() {
        let mut trainer = trained(1);
        let errors: Vec<f32> = (0..200).map(|_| trainer.learn(0.005)).collect();
        let (first, last) = (errors[..10].iter().sum::<f32>(), errors[190..].iter().sum::<f32>());
        assert!(last < first / 2.0, "{first} {last}");
        trainer.network = trainer.weights.to_network();
        let reloaded = Trainer::new("attack", Some(&trainer.weights()), 2).unwrap();
        assert_eq!(reloaded.weights(), trainer.weights());
        assert_eq!(reloaded.test(0..2, 1).games, 2);
    }

    #[test]
    fn one_seed_always_gives_the_same_weights() {
        assert_eq!(trained(1).weights(), trained(1).weights());
    }
}
