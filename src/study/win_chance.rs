//! The chance of winning a match from a position, and where that turned for good.
//!
//! Each side gets a score from a few facts about its game, and the chance is a logistic curve of the
//! difference. `make marks` fits the weights to results.

use crate::engine::{Game, Seat, Status, TICKS_PER_SECOND, WIDTH};
use crate::replay::Replay;
use crate::search::Stack;

pub(crate) const FACTS: usize = 12;
/// The weights are in the order of [`facts`].
pub(crate) const WEIGHTS: [f32; FACTS] =
    [-0.111, -0.239, -0.158, -0.086, -0.162, -0.272, -0.144, -0.068, 0.110, 0.000, 0.087, 0.161];
/// The place of the attack rate among the facts.
const ATTACK_RATE: usize = 10;
/// These make the swing about 1 between players of 40 attack a minute.
const CALM_SWING: f32 = 0.7;
const SWING_BY_ATTACK: f32 = 0.15;
/// A rate so far is taken over at least this many more seconds, so that the first pieces count for little.
const SETTLING_SECONDS: f32 = 20.0;

/// The chance of the side in view, just after a tick in which either side locked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WinChance {
    pub tick: u32,
    /// The chance is from 0 to 100.
    pub chance: u8,
}

/// The loser's piece from which their chance stayed under a half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TurningPoint {
    pub tick: u32,
    pub piece: u32,
    pub loser: Seat,
}

/// Returns one side's facts, each scaled to about 1.
fn facts(game: &Game, opponent: &Game) -> [f32; FACTS] {
    let just_sent = opponent
        .last_lock()
        .filter(|lock| lock.tick() >= game.tick())
        .map_or(0, |lock| lock.sent());
    let (stack, pending) =
        (Stack::of(game), (game.pending() + u64::from(just_sent)).min(30) as f32);
    let danger = stack.height() as f32 + pending;
    let garbage_rows = game.garbage_rows() as u32;
    let rows_with_holes = stack.covered().iter().fold(0, |all, column| all | column);
    let garbage_holes: u32 = stack
        .covered()
        .iter()
        .map(|&cells| (cells & !(cells >> 1) & ((1 << garbage_rows) - 1)).count_ones())
        .sum();
    let middle = stack.heights()[3..7].iter().fold(0, |highest, &height| height.max(highest));
    let seconds = game.tick() as f32 / TICKS_PER_SECOND as f32 + SETTLING_SECONDS;
    let above = |height: f32, rows: f32| (height - rows).clamp(0.0, 12.0);
    [
        danger / 10.0,
        above(danger, 12.0) / 5.0,
        above(middle as f32 + pending, 17.0) / 3.0,
        pending / 5.0,
        garbage_rows as f32 / 10.0,
        garbage_holes as f32 / 4.0,
        (rows_with_holes >> garbage_rows).count_ones() as f32 / 3.0,
        stack.cells() as f32 / (10 * WIDTH) as f32,
        game.chain().min(12) as f32 / 4.0,
        game.streaks().clears_in_a_row.min(4) as f32 / 2.0,
        2.0 * game.attack() as f32 / seconds,
        2.0 * game.pieces() as f32 / seconds,
    ]
}

/// Returns player 1's facts less player 2's. The faster the two attack, the sooner any lead is
/// overturned, so the less it counts for.
pub(crate) fn differences([one, two]: [&Game; 2]) -> [f32; FACTS] {
    let (own, other) = (facts(one, two), facts(two, one));
    let swing = CALM_SWING + SWING_BY_ATTACK * (own[ATTACK_RATE] + other[ATTACK_RATE]);
    std::array::from_fn(|n| (own[n] - other[n]) / swing)
}

/// Returns a chance from 0 to 1. It only multiplies and divides, so every machine gets the same bits.
pub(crate) fn logistic(score: f32) -> f32 {
    let odds =
        (0..10).fold(1.0 + f64::from(score.abs().min(20.0)) / 1024.0, |power, _| power * power);
    (if score >= 0.0 { odds } else { 1.0 } / (odds + 1.0)) as f32
}

/// Calls `look` with both games just after each tick in which either side locked.
pub(crate) fn after_each_lock(replay: &Replay, mut look: impl FnMut(u32, [&Game; 2])) {
    let lock_ticks = |seat: Seat| replay.clone().seen_from(seat).locks().map(|lock| lock.tick());
    let mut ticks: Vec<u32> = Seat::BOTH.into_iter().flat_map(lock_ticks).collect();
    ticks.sort_unstable();
    ticks.dedup();
    let mut player = replay.player();
    for tick in ticks {
        player.seek(tick);
        look(tick, Seat::BOTH.map(|seat| player.game_of(seat)));
    }
}

/// Returns the chances of the side in view. A game of one player has none.
pub(super) fn win_chances(replay: &Replay) -> Vec<WinChance> {
    let mut chances = Vec::new();
    if replay.is_a_match() {
        after_each_lock(replay, |tick, games| {
            let chance = chance_of_player_one(games);
            chances.push(WinChance {
                tick,
                chance: if replay.seat() == Seat::One { chance } else { 100 - chance },
            });
        });
    }
    chances
}

fn chance_of_player_one(games: [&Game; 2]) -> u8 {
    match games.map(|game| game.status() == Status::Over) {
        [true, true] => 50,
        [true, false] => 0,
        [false, true] => 100,
        [false, false] => {
            let score: f32 =
                differences(games).iter().zip(WEIGHTS).map(|(fact, weight)| fact * weight).sum();
            // Rounding the lead, and not the chance, treats both seats alike.
            let lead = (100.0 * logistic(score.abs()) - 50.0).round().min(49.0) as u8;
            if score >= 0.0 { 50 + lead } else { 50 - lead }
        }
    }
}

impl TurningPoint {
    /// Returns `None` unless it is a match that one side has won.
    pub(super) fn of(replay: &Replay, chances: &[WinChance]) -> Option<Self> {
        let loser = replay.last().winner()?.seat()?.other();
        let is_behind = |point: &&WinChance| {
            if loser == replay.seat() { point.chance < 50 } else { point.chance > 50 }
        };
        let tick = chances.iter().rev().take_while(is_behind).last().or(chances.last())?.tick;
        let locks: Vec<u32> =
            replay.clone().seen_from(loser).locks().map(|lock| lock.tick()).collect();
        let piece = (locks.partition_point(|&locked| locked < tick) + 1).min(locks.len().max(1));
        Some(Self { tick, piece: piece as u32, loser })
    }
}
