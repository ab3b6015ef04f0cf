//! Training the bot's networks by self-play. It is no part of the library's interface.
//!
//! As the bot plays, a few positions that its search had to choose among are each played on from by a
//! search of their own, with the pieces that really come. The network learns to foretell those results.
//! Mostly it learns their differences, in which the luck of the pieces cancels out.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::bot::{Aim, Bot, FEATURE_COUNT, Features, Network, TOPPING_OUT, UNITS, View};
use super::keys::Move;
use crate::engine::{Game, Kind, MAX_GARBAGE, Mode, Setup, Status};
use crate::word::Word;

const GROUP: usize = 6;
const GROUPS_A_ROUND: usize = 250;
const GROUPS_REMEMBERED: usize = 60_000;
const GROUPS_A_BATCH: usize = 64;
const BATCHES_A_ROUND: usize = 40;
/// A larger error teaches no more than this, so that rare disasters do not drown the rest.
const LARGEST_ERROR: f32 = 3.0;
/// The weight of a group's mean, beside the differences within it.
const LEVEL_WEIGHT: f32 = 0.1;
const WEIGHT_DECAY: f32 = 0.02;
const LONGEST_GAME: u32 = 400;
/// Training seeds have this bit set, and the seeds that figures are reported on do not.
const TRAINING_SEED: u64 = 1 << 63;
/// A result counts as no further than this below the best of its group, even if it tops out.
const WORST_LOSS: f32 = 20.0;

type Group = Vec<(Features, f32)>;

/// One network in training.
pub struct Trainer {
    aim: Aim,
    network: Network,
    /// Adam's running means of each weight's slope, and of its square.
    moments: [Network; 2],
    memory: Vec<Group>,
    usual_result: f32,
    game: Game,
    dice: Pcg32,
}

/// What the bot did in some games.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "plain totals")]
pub struct TestResult {
    pub games: u32,
    pub lost: u32,
    pub pieces: u32,
    pub attack: u32,
    pub dug: u32,
    pub keys: u32,
}

fn zeros() -> Network {
    Network { rows: vec![[0.0; UNITS]; FEATURE_COUNT], output: [0.0; UNITS] }
}

fn noise(dice: &mut Pcg32) -> Network {
    let mut weight = || (dice.next_u32() as f32 / u32::MAX as f32 - 0.45) * 0.1;
    let rows = (0..FEATURE_COUNT).map(|_| std::array::from_fn(|_| weight())).collect();
    Network { rows, output: std::array::from_fn(|n| if n % 2 == 0 { 0.3 } else { -0.3 }) }
}

impl Trainer {
    /// Goes on from these weights, or with none, starts from noise.
    ///
    /// # Errors
    ///
    /// If the aim is unknown, or the weights were trained for other inputs.
    pub fn new(aim: &str, weights: Option<&[u8]>, seed: u64) -> Result<Self, &'static str> {
        let aim = Aim::from_word(aim).ok_or("the aim is attack, dig or sprint")?;
        let mut dice = Pcg32::new(seed, 0);
        let network = match weights {
            Some(file) => Network::from_bytes(file)?,
            None => noise(&mut dice),
        };
        let game = new_game(aim, &mut dice);
        Ok(Self {
            aim,
            network,
            moments: [zeros(), zeros()],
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
        (0..BATCHES_A_ROUND).map(|_| self.learn(rate)).sum::<f32>() / BATCHES_A_ROUND as f32
    }

    fn play_a_move(&mut self, effort: u32) {
        let Self { aim, network, game, dice, .. } = self;
        let mut below = |n: usize| dice.next_u32() as usize % n;
        let (mut player, mut judge) = (
            Bot::with_network(*aim, network, 3 * effort),
            Bot::with_network(*aim, network, effort),
        );
        let view = if game.pieces() < LONGEST_GAME { View::of(game) } else { None };
        let Some((plan, view)) = view.and_then(|view| Some((player.plan(&view)?, view))) else {
            *game = new_game(*aim, dice);
            return;
        };
        let lines: Vec<Vec<Move>> = player.lines(1 + below(plan.moves.len())).collect();
        let mut group = Group::new();
        for n in 0..GROUP.min(lines.len()) {
            let mut line = lines[below(lines.len())].clone();
            // One in each group ends with any move, or the network would never see a bad one.
            if n == 0 {
                line.pop();
                let options = player.moves_after(&view, &line);
                line.extend(options.get(below(options.len().max(1))));
            }
            let Some(features) = player.features_after(&view, &line) else { continue };
            let after = played(game, &line);
            let value = View::of(&after)
                .and_then(|view| judge.plan(&view))
                .map_or(TOPPING_OUT, |plan| plan.value);
            group.push((features, value));
        }
        let best = group.iter().map(|(_, result)| *result).fold(TOPPING_OUT, f32::max);
        group.iter_mut().for_each(|(_, result)| *result = result.max(best - WORST_LOSS));
        if group.len() > 1 && best > TOPPING_OUT / 2.0 {
            self.memory.push(group);
        }
        // Now and then it slips, as people do, so that it learns to judge their boards too.
        let step =
            if below(60) == 0 { view.moves()[below(view.moves().len())] } else { plan.moves[0] };
        step.make(game);
    }

    fn learn(&mut self, rate: f32) -> f32 {
        let (mut slopes, mut total) = (zeros(), 0.0);
        for _ in 0..GROUPS_A_BATCH {
            let chosen = self.dice.next_u32() as usize % self.memory.len();
            let group = &self.memory[chosen];
            let values: Vec<f32> =
                group.iter().map(|(features, _)| self.network.value(features)).collect();
            let mean =
                |numbers: &mut dyn Iterator<Item = f32>| numbers.sum::<f32>() / group.len() as f32;
            let (mean_value, mean_result) =
                (mean(&mut values.iter().copied()), mean(&mut group.iter().map(|it| it.1)));
            // Only a sprint has an end to measure from. The others are measured from a usual result.
            self.usual_result += (mean_result - self.usual_result) / GROUPS_A_ROUND as f32;
            let level_error = mean_value - mean_result
                + if self.aim == Aim::Sprint { 0.0 } else { self.usual_result };
            for ((features, result), value) in group.iter().zip(values) {
                let error = (value - mean_value) - (result - mean_result);
                total += error.abs() / group.len() as f32;
                let limited = |error: f32| error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
                self.add_slopes(
                    features,
                    limited(error) + LEVEL_WEIGHT * limited(level_error),
                    &mut slopes,
                );
            }
        }
        self.descend(&slopes, rate);
        total / GROUPS_A_BATCH as f32
    }

    fn add_slopes(&self, features: &Features, error: f32, slopes: &mut Network) {
        let units = self.network.units(features);
        let back: [f32; UNITS] =
            std::array::from_fn(
                |n| if units[n] > 0.0 { error * self.network.output[n] } else { 0.0 },
            );
        for (slope, unit) in slopes.output.iter_mut().zip(units) {
            *slope += error * unit.max(0.0);
        }
        for &fact in features.facts() {
            slopes.rows[usize::from(fact)]
                .iter_mut()
                .zip(back)
                .for_each(|(slope, it)| *slope += it);
        }
    }

    /// One step of Adam.
    fn descend(&mut self, slopes: &Network, rate: f32) {
        fn all(network: &mut Network) -> impl Iterator<Item = &mut [f32; UNITS]> {
            network.rows.iter_mut().chain([&mut network.output])
        }
        let [means, squares] = &mut self.moments;
        let slopes = slopes.rows.iter().chain([&slopes.output]);
        for (((weights, means), squares), slopes) in
            all(&mut self.network).zip(all(means)).zip(all(squares)).zip(slopes)
        {
            for n in 0..UNITS {
                // The small terms keep the numbers of unused facts from shrinking until they are slow.
                means[n] = 0.9 * means[n] + 0.1 * slopes[n] + 1e-12;
                squares[n] = 0.99 * squares[n] + 0.01 * slopes[n] * slopes[n] + 1e-12;
                weights[n] -=
                    rate * (means[n] / (squares[n].sqrt() + 0.05) + WEIGHT_DECAY * weights[n]);
            }
        }
    }

    /// Plays on seeds that are never trained on: 375 pieces for attack, 100 rows of a dig, or a sprint.
    pub fn test(&self, seeds: std::ops::Range<u64>, effort: u32) -> TestResult {
        let (mut bot, mut result) =
            (Bot::with_network(self.aim, &self.network, effort), TestResult::default());
        for seed in seeds {
            let mut game = Game::new(&Setup::of(kind(self.aim, 100)).with_seed(seed));
            while game.pieces() < 375
                && let Some(plan) = View::of(&game).and_then(|view| bot.plan(&view))
            {
                let strokes = plan.moves[0].strokes(&game).unwrap_or_default();
                result.keys += strokes.iter().filter(|stroke| !stroke.is_repeat).count() as u32;
                plan.moves[0].make(&mut game);
            }
            result.games += 1;
            result.lost += u32::from(game.status() == Status::Over);
            result.pieces += game.pieces();
            result.dug += game.dug();
            result.attack += game.attack();
        }
        result
    }
}

/// The search does not know of the garbage that rises meanwhile, so its moves are lifted over that.
fn played(start: &Game, line: &[Move]) -> Game {
    let made = |game: &Game| game.dug() + game.garbage_on_board();
    let mut game = start.clone();
    for &(mut step) in line {
        step.placement.y += (made(&game) - made(start)) as u8;
        if game.is_playing() {
            step.make(&mut game);
        }
    }
    game
}

fn kind(aim: Aim, garbage: u32) -> Kind {
    match aim {
        Aim::Attack => Kind::modern(Mode::Practice),
        Aim::Dig => Kind::dig(garbage),
        Aim::Sprint => Kind::modern(Mode::Sprint),
    }
}

fn new_game(aim: Aim, dice: &mut Pcg32) -> Game {
    Game::new(&Setup::of(kind(aim, MAX_GARBAGE)).with_seed(dice.next_u64() | TRAINING_SEED))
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
        let reloaded = Trainer::new("attack", Some(&trainer.weights()), 2).unwrap();
        assert_eq!(reloaded.weights(), trainer.weights());
        assert_eq!(reloaded.test(0..2, 1).games, 2);
    }

    #[test]
    fn one_seed_always_gives_the_same_weights() {
        assert_eq!(trained(1).weights(), trained(1).weights());
    }
}
