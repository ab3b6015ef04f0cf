//! Fitting the win chance to results, and checking it on matches that it was not fitted to.

use rayon::prelude::*;

use crate::engine::{Game, Rules, Seat, Setup, Status, TICKS_PER_SECOND, Winner};
use crate::replay::{Header, Origin, Replay};
use crate::search::Stack;
use crate::study::win_chance::{FACTS, WEIGHTS, after_each_lock, differences, logistic};
use crate::versus::{BotLevel, Contestant, bot_match};

const BOT_LEVELS: std::ops::RangeInclusive<u32> = 4..=8;
const BOT_ROUNDS_A_LEVEL: u64 = 60;
/// A round between bots counts for this much of one between people.
const BOT_WEIGHT: f32 = 0.4;
const STEPS: usize = 600;
/// These pull the weights, and each pair's difference in skill, towards zero.
const WEIGHT_PENALTY: f32 = 0.06;
const SKILL_PENALTY: f32 = 0.5;
const LAST_TICKS: u32 = 10 * TICKS_PER_SECOND;

struct Point {
    facts: [f32; FACTS],
    /// The chance by the plain formula of heights, which the fit must beat.
    by_heights: f32,
    is_late: bool,
}

struct Round {
    points: Vec<Point>,
    /// The result is 1 if player 1 won, and 0 if player 2 did.
    result: f32,
}

/// The rounds between two players.
struct Series {
    rounds: Vec<Round>,
    weight: f32,
}

impl Round {
    fn of(game: &Replay) -> Option<Self> {
        let (winner, end) = (game.last().winner().and_then(Winner::seat)?, game.end().tick);
        let mut points = Vec::new();
        after_each_lock(game, |tick, games| {
            let danger = |game: &Game| Stack::of(game).height() as f32 + game.pending() as f32;
            if games.iter().all(|game| game.status() != Status::Over) {
                let by_heights = logistic(0.08 * (danger(games[1]) - danger(games[0])));
                points.push(Point {
                    facts: differences(games),
                    by_heights,
                    is_late: tick + LAST_TICKS >= end,
                });
            }
        });
        (!points.is_empty()).then(|| Self { points, result: f32::from(winner == Seat::One) })
    }
}

impl Series {
    fn is_even(&self) -> bool {
        let won: f32 = self.rounds.iter().map(|round| round.result).sum();
        (0.3..=0.7).contains(&(won / self.rounds.len() as f32))
    }

    fn of_bots(level: u32) -> Self {
        let level = BotLevel::nearest(level);
        let play = |seed: u64| {
            let mut bots = [level.bot(); 2];
            let contestants = bots
                .each_mut()
                .map(|bot| Contestant { bot, pieces_a_second: level.pieces_a_second() });
            Round::of(
                &bot_match(
                    Header::new(Setup::of_a_match(Rules::League, seed), Origin::Scripted),
                    contestants,
                    400,
                )
                .0,
            )
        };
        Self {
            rounds: (0..BOT_ROUNDS_A_LEVEL).into_par_iter().filter_map(play).collect(),
            weight: BOT_WEIGHT,
        }
    }
}

fn score(weights: &[f32; FACTS], point: &Point) -> f32 {
    weights.iter().zip(point.facts).map(|(weight, fact)| weight * fact).sum()
}

/// Fits by gradient descent with momentum. Each round counts alike. Each series gets a term of its own
/// for the difference in skill, so that the weights learn what holds between even players.
fn fit(all: &[&Series]) -> [f32; FACTS] {
    let (mut weights, mut speeds, mut skills) = ([0.0; FACTS], [0.0; FACTS], vec![0.0; all.len()]);
    let total: f32 = all.iter().map(|series| series.weight * series.rounds.len() as f32).sum();
    for _ in 0..STEPS {
        let mut slopes = weights.map(|weight| WEIGHT_PENALTY * weight);
        for (series, skill) in all.iter().zip(&mut skills) {
            let mut skill_slope = SKILL_PENALTY * *skill;
            for round in &series.rounds {
                for point in &round.points {
                    let error = (logistic(score(&weights, point) + *skill) - round.result)
                        / round.points.len() as f32;
                    skill_slope += error;
                    for (slope, fact) in slopes.iter_mut().zip(point.facts) {
                        *slope += series.weight * error * fact / total;
                    }
                }
            }
            *skill -= skill_slope / (series.rounds.len() as f32 + 1.0);
        }
        for n in 0..FACTS {
            speeds[n] = 0.9 * speeds[n] - 0.5 * slopes[n];
            weights[n] += speeds[n];
        }
    }
    weights
}

/// Returns the mean over rounds of a figure's mean over the round's points that have it.
fn mean<'a>(
    rounds: impl Iterator<Item = (&'a Round, &'a [f32; FACTS])>,
    figure: impl Fn(&Point, f32, f32) -> Option<f32>,
) -> f32 {
    let of_a_round = |(round, weights): (&Round, &[f32; FACTS])| {
        let values = round
            .points
            .iter()
            .filter_map(|point| figure(point, logistic(score(weights, point)), round.result));
        let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
        (count > 0).then(|| sum / count as f32)
    };
    let means: Vec<f32> = rounds.filter_map(of_a_round).collect();
    means.iter().sum::<f32>() / means.len() as f32
}

fn print_scores(title: &str, rounds: &[(&Round, &[f32; FACTS])]) {
    let all = || rounds.iter().copied();
    let brier = |is_ours: bool, only_late: bool| {
        mean(all(), |point, chance, result| {
            (point.is_late || !only_late)
                .then(|| (if is_ours { chance } else { point.by_heights } - result).powi(2))
        })
    };
    // Dividing by the share of the time weighs each round by how much of it the chance is sure for.
    let when_sure = |value: fn(f32, f32) -> f32| {
        mean(all(), |_, chance, result| {
            Some(if chance.max(1.0 - chance) >= 0.7 { value(chance, result) } else { 0.0 })
        })
    };
    let share = when_sure(|_, _| 1.0);
    let said = when_sure(|chance, _| chance.max(1.0 - chance)) / share;
    let was = when_sure(|chance, result| if chance > 0.5 { result } else { 1.0 - result }) / share;
    println!("win chance, {title}, {} rounds between even players:", rounds.len());
    println!("  Brier score {:.3}, and {:.3} by heights", brier(true, false), brier(false, false));
    println!(
        "  in the last ten seconds {:.3}, and {:.3} by heights",
        brier(true, true),
        brier(false, true)
    );
    println!(
        "  it says 70% or more {:.0}% of the time: {:.0}% on average, and the truth is {:.0}%",
        100.0 * share,
        100.0 * said,
        100.0 * was
    );
}

pub(super) fn report(matches: &[(&str, Replay)]) {
    let of_people = |rounds: &[(&str, Replay)]| Series {
        rounds: rounds.iter().filter_map(|(_, game)| Round::of(game)).collect(),
        weight: 1.0,
    };
    let people: Vec<Series> = matches.chunk_by(|a, b| a.0 == b.0).map(of_people).collect();
    let bots: Vec<Series> = BOT_LEVELS.map(Series::of_bots).collect();
    // Each half of the files is measured with the weights from the other half.
    let (first, second) = people.split_at(people.len() / 2);
    let fitted: Vec<_> = [second, first, &people]
        .par_iter()
        .map(|people| fit(&people.iter().chain(&bots).collect::<Vec<_>>()))
        .collect();
    fn even<'a>(
        all: &'a [Series],
        weights: &'a [f32; FACTS],
    ) -> Vec<(&'a Round, &'a [f32; FACTS])> {
        all.iter()
            .filter(|series| series.is_even())
            .flat_map(|series| &series.rounds)
            .map(|round| (round, weights))
            .collect()
    }
    print_scores(
        "fitted to the other half",
        &[even(first, &fitted[0]), even(second, &fitted[1])].concat(),
    );
    print_scores("as built in", &even(&people, &WEIGHTS));
    print_scores("as built in, for the strongest bots", &even(&bots[bots.len() - 1..], &WEIGHTS));
    println!("the weights for src/study/win_chance.rs, fitted to all: {:.3?}", fitted[2]);
}
