//! Whether the better move really gains what the coach says, when another player plays on from both.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use super::people::Side;
use crate::engine::{Game, RISE_DELAY};
use crate::search::Move;
use crate::study::{Assessment, Grade, Situation, Unassessed};
use crate::versus::{BotLevel, Mean, Sight, VersusBot};

const POSITIONS_A_GRADE: usize = 150;
/// Each position is played on so many times, each time with other pieces, holes and attacks.
pub(super) const LEVEL_TRIES: u64 = 24;
pub(super) const RIVAL_TRIES: u64 = 2;
const PIECES: u32 = 20;
/// A top-out costs this many lines, besides all that the rest of the pieces would have earned.
const TOPPING_OUT: f64 = 10.0;
/// Each level is the nearest for a player of up to this attack a minute under the league rules.
const LEVELS_UP_TO: [f64; 8] = [6.0, 13.0, 22.0, 34.0, 52.0, 80.0, 120.0, 170.0];

type StartPlayer<'a> = dyn Fn(&Side) -> Result<Box<dyn VersusBot>, String> + Sync + 'a;

pub(super) fn nearest_level(side: &Side) -> Result<Box<dyn VersusBot>, String> {
    let number = 1 + LEVELS_UP_TO.partition_point(|&most| most < side.apm);
    Ok(Box::new(BotLevel::nearest(number as u32).bot()))
}

pub(super) fn report(
    name: &str,
    sides: &[Side],
    tries: u64,
    start: &StartPlayer,
) -> Result<(), String> {
    for grade in [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder] {
        let of_a_side = |side| {
            let side: &Side = side;
            let moves = Unassessed::each_of(side.replay.clone());
            moves
                .zip(&side.review.moves)
                .map(move |(step, graded)| (side, step, &graded.assessment))
        };
        let all: Vec<_> =
            sides.iter().flat_map(of_a_side).filter(|it| it.2.grade == grade).collect();
        let count = all.len().min(POSITIONS_A_GRADE);
        let measure = |n: usize| -> Result<Option<(f64, f64)>, String> {
            let (side, step, verdict) = &all[n * all.len() / count];
            let gain = mean_gain(
                &mut *start(side)?,
                side,
                &step.situation_to_judge(),
                verdict,
                n as u64 * tries..(n as u64 + 1) * tries,
            );
            Ok(gain.map(|gain| (gain, verdict.cost.into())))
        };
        let results = (0..count).into_par_iter().map(measure).collect::<Result<Vec<_>, _>>()?;
        let (gains, costs): (Vec<f64>, Vec<f64>) = results.into_iter().flatten().unzip();
        if let (Some(Mean { value: gain, margin: Some(margin) }), Some(cost)) =
            (Mean::of(&gains), Mean::of(&costs))
        {
            let (played, errors) = (gains.len(), 1.96 * gain / margin);
            println!(
                "{name} gains {gain:.2} ± {margin:.2} lines ({errors:.1} standard errors) where the verdict {grade} said {:.2}, in {played} of {count} positions",
                cost.value
            );
        }
    }
    Ok(())
}

/// Returns what the better move gains over the played one, or `None` if the player fails.
fn mean_gain(
    player: &mut dyn VersusBot,
    side: &Side,
    situation: &Situation,
    verdict: &Assessment,
    seeds: std::ops::Range<u64>,
) -> Option<f64> {
    let arrived: Vec<u64> = side.replay.turns().map(|turn| turn.before.lines_arrived()).collect();
    let attacks: Vec<u32> = arrived.windows(2).map(|pair| (pair[1] - pair[0]) as u32).collect();
    let (mut total, tries) = (0.0, seeds.clone().count());
    for seed in seeds {
        // The attacks are those that the player really met, from some piece of that round on.
        let first = Pcg32::seed_from_u64(seed).next_u32() as usize % attacks.len().max(1);
        let game = situation.game.clone().with_another_future(seed);
        let mut result_of = |step: Move| {
            play_on(
                player,
                game.clone(),
                situation,
                step,
                attacks.iter().copied().cycle().skip(first),
            )
        };
        total += result_of(verdict.line()[0])? - result_of(verdict.played)?;
    }
    Some(total / tries as f64)
}

/// Returns the attack, the stored surge and the garbage that is dug, less the price of a top-out.
fn play_on(
    player: &mut dyn VersusBot,
    mut game: Game,
    from: &Situation,
    first: Move,
    mut attacks: impl Iterator<Item = u32>,
) -> Option<f64> {
    let opponent = from.opponent.clone()?;
    // The first piece locks when it really did, so that the same lines are due.
    game.set_tick(from.lock_tick);
    let (mut step, mut dug) = (first, 0);
    for _ in 0..PIECES {
        let before = game.clone();
        dug += step.make(&mut game).map_or(0, |lock| before.garbage_cleared_by(&lock));
        if !game.is_playing() {
            return Some(f64::from(game.attack() + dug) - TOPPING_OUT);
        }
        game.set_tick(game.tick() + RISE_DELAY);
        if let Some(lines @ 1..) = attacks.next() {
            game.receive(lines);
        }
        step = player
            .choose(&Sight {
                lock_tick: game.tick(),
                game: game.clone(),
                opponent: opponent.clone(),
            })
            .ok()?;
    }
    Some(f64::from(game.attack() + game.surge() + dug))
}
