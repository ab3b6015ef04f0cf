//! The measurements that show whether the coach's grades mean anything.

use std::time::Duration;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::app::tbp::{Guest, Terms};
use crate::engine::{Game, Kind, Mode, Seat, Setup, Winner};
use crate::formats::imports;
use crate::replay::{Recorder, Replay};
use crate::search::bot::{Aim, Bot, DEFAULT_EFFORT, View};
use crate::search::{Move, timing};
use crate::study::calibration::{rates, slips};
use crate::study::{Grade, Review};
use crate::word::Word;

const POSITIONS: usize = 200;
const PIECES_PLAYED_ON: u32 = 24;
const RIVALS_THINKING: Duration = Duration::from_millis(5);
/// A play-on that tops out is charged this many lines.
const TOPPING_OUT: f64 = 10.0;

/// Prints the figures for these games and TETR.IO matches. With no `rival`, nothing is played on.
///
/// # Errors
///
/// If a file cannot be read, or the rival fails.
pub fn check_the_coach(rival: &str, paths: &[String]) -> Result<(), String> {
    accuracy_against_slips();
    let (mut sides, mut rounds): (Vec<(Replay, Review)>, Vec<bool>) = (Vec::new(), Vec::new());
    for path in paths {
        let bytes = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?;
        let games = imports::read(&bytes).map(|all| all.map(|it| it.rounds));
        let games = games.unwrap_or_else(|| Ok(vec![Replay::from_bytes(&bytes)]));
        for game in games.map_err(|error| format!("{path}: {error}"))?.into_iter().flatten() {
            let seen = game.setup().seats().par_iter().map(|&seat| game.clone().seen_from(seat));
            let reviewed: Vec<_> = seen.map(|side| (side.clone(), Review::of(&side))).collect();
            match (game.last().winner().and_then(Winner::seat), &reviewed[..]) {
                (Some(winner), [(_, one), (_, two)]) => {
                    rounds.push((one.accuracy() > two.accuracy()) == (winner == Seat::One));
                }
                _ => print_a_game(path, &game, &reviewed[0].1),
            }
            sides.extend(reviewed);
        }
    }
    let agreeing = rounds.iter().filter(|&&it| it).count();
    println!("the winner had the higher accuracy in {agreeing} of {} rounds", rounds.len());
    if rival.is_empty() { Ok(()) } else { play_on_from_mistakes(rival, &sides) }
}

fn print_a_game(path: &str, game: &Replay, review: &Review) {
    let grades: Vec<String> =
        Grade::values().map(|it| format!("{} {it}", review.count_of(it))).collect();
    let (accuracy, (found, made)) = (review.accuracy().unwrap_or(0.0), rates(game, 4)[1]);
    println!("{path}: accuracy {accuracy}; {}; slips found {found} of {made}", grades.join(", "));
}

/// Our bot plays 60 pieces on four seeds in each mode, and slips so often where a slip is possible.
fn accuracy_against_slips() {
    for mode in [Mode::Practice, Mode::Ultra, Mode::Sprint, Mode::Dig] {
        let accuracy = |percent: u32| {
            let effort = if percent == 0 { DEFAULT_EFFORT } else { 30 };
            let game = |seed: u64| {
                slipping_game(&Setup::of(Kind::modern(mode)).with_seed(seed), effort, percent)
            };
            let each =
                (201..205).into_par_iter().filter_map(|seed| Review::of(&game(seed)).accuracy());
            format!("{:.1} at {percent}%", each.sum::<f64>() / 4.0)
        };
        println!("{mode}, accuracy against slips: {}", [0, 10, 20, 40].map(accuracy).join(", "));
    }
}

fn slipping_game(setup: &Setup, effort: u32, percent: u32) -> Replay {
    let (mut bot, mut dice) =
        (Bot::new(Aim::of(setup.mode()), effort), Pcg32::seed_from_u64(setup.seed()));
    let mut recorder = Recorder::new(&setup.clone().into());
    for _ in 0..60 {
        let game = recorder.game();
        let Some(best) = View::of(game).and_then(|view| bot.plan(&view)) else { break };
        let slip = slips(game, best.moves[0]).pop().filter(|_| dice.next_u32() % 100 < percent);
        let keys = timing::timed(slip.unwrap_or(best.moves[0]), game, 20);
        timing::record(&keys.unwrap_or_default(), &mut recorder);
    }
    recorder.into_replay()
}

fn play_on_from_mistakes(_: &str, _: &[(Replay, Review)]) -> Result<(), String> {
    Ok(())
}
/// The attack of a move and of the rival's pieces after it. `None` if the rival did not play them all.
fn play_on(rival: &str, from: &Game, first: Move) -> Result<Option<f64>, String> {
    let terms = Terms {
        has_bags: false,
        is_quiet: true,
        ..Terms::new(RIVALS_THINKING, Duration::from_secs(10))
    };
    let (mut rival, mut game) =
        (Guest::start(rival, terms).map_err(|it| it.to_string())?, from.clone());
    first.make(&mut game);
    while game.is_playing() && game.pieces() < from.pieces() + PIECES_PLAYED_ON {
        let Ok(step) = rival.choose(&game) else { return Ok(None) };
        step.make(&mut game);
    }
    Ok(Some(
        f64::from(game.attack() - from.attack())
            - if game.is_playing() { 0.0 } else { TOPPING_OUT },
    ))
}
