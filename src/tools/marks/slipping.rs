//! Whether the coach notices slips in solo games, and leaves good play alone.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::engine::{Game, Kind, Mode, Rules, Setup};
use crate::replay::{Recorder, Replay};
use crate::search::bot::{Aim, Bot, DEFAULT_EFFORT, View};
use crate::search::{Move, Stack, moves, timing};
use crate::study::calibration::rates;
use crate::study::{Grade, Review};
use crate::word::Word;

const PIECES: u32 = 60;
const SEEDS: std::ops::Range<u64> = 201..205;
const SLIP_PERCENT: u32 = 35;

pub(super) fn report(games: &[(&str, Replay)]) {
    let modern = [Mode::Practice, Mode::Ultra, Mode::Sprint, Mode::Dig].map(Kind::modern);
    for kind in modern.into_iter().chain([Kind::modern(Mode::Practice).under(Rules::League)]) {
        let [clean, slipping] = [0, SLIP_PERCENT].map(|percent| {
            let game = |seed: u64| slipping_game(&Setup::of(kind).with_seed(seed), percent);
            let each = SEEDS.into_par_iter().filter_map(|seed| Review::of(&game(seed)).accuracy());
            each.sum::<f64>() / SEEDS.count() as f64
        });
        let (rules, mode) = (kind.rules(), kind.mode());
        println!(
            "{rules} {mode}: the bot's accuracy is {clean:.1}, and {slipping:.1} with {SLIP_PERCENT}% slips"
        );
    }
    let describe = |(path, game): &(&str, Replay)| {
        let review = Review::of(game);
        let grades: Vec<String> =
            Grade::values().map(|it| format!("{} {it}", review.count_of(it))).collect();
        let (accuracy, (found, made)) = (review.accuracy().unwrap_or(0.0), rates(game, 8)[1]);
        format!("{path}: accuracy {accuracy}; {}; slips found {found} of {made}", grades.join(", "))
    };
    for line in games.par_iter().map(describe).collect::<Vec<_>>() {
        println!("{line}");
    }
}

/// Returns the same piece dropped a column to either side.
fn a_column_off(game: &Game, meant: Move) -> Vec<Move> {
    let is_beside = |step: &Move| {
        step.placement.facing() == meant.placement.facing()
            && step.is_one_key_from(meant)
            && Stack::of(game).is_a_plain_drop(step.placement)
    };
    moves(game).into_iter().filter(is_beside).collect()
}

fn slipping_game(setup: &Setup, percent: u32) -> Replay {
    let (mut bot, mut dice) =
        (Bot::new(Aim::of(setup.mode()), DEFAULT_EFFORT), Pcg32::seed_from_u64(setup.seed()));
    let mut recorder = Recorder::new(&setup.clone().into());
    for _ in 0..PIECES {
        let game = recorder.game();
        let Some(best) = View::of(game).and_then(|view| bot.plan(&view)) else { break };
        let slips = a_column_off(game, best.moves[0]);
        let slip = slips
            .get(dice.next_u32() as usize % slips.len().max(1))
            .filter(|_| dice.next_u32() % 100 < percent);
        let keys = timing::timed(*slip.unwrap_or(&best.moves[0]), game, 20);
        timing::record(&keys.unwrap_or_default(), &mut recorder);
    }
    recorder.into_replay()
}
