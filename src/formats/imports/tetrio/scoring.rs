//! A lock's attacks as TETR.IO works them out. They differ from the engine's only in using floats and
//! logarithms, on which a real file's garbage can depend by a line.

use crate::engine::{Clearing, Earnings, RoomOptions, Streaks, split_surge};

/// Returns the attacks, each of which is cancelled or sent on its own. `streaks` are those before
/// and after the lock, and `multiplier` is the garbage multiplier as it has grown by now.
pub(super) fn attacks(
    clearing: Clearing,
    earned: &Earnings,
    streaks: [Streaks; 2],
    multiplier: f64,
    room: &RoomOptions,
) -> Vec<u32> {
    if clearing.rows == 0 {
        return Vec::new();
    }
    let multiplied = |lines: u32| (f64::from(lines) * multiplier) as u32;
    let [chain_before, chain] = streaks.map(|streaks| streaks.chain);
    let surge = if chain == 0 { multiplied(room.charged_lines(chain_before)) } else { 0 };
    let mut attacks = split_surge(surge).to_vec();

    let bonus = if room.earns_the_bonus(clearing) { chain_bonus(chain, room) } else { 0.0 };
    let combo = f64::from(earned.combo);
    let mut attack = (f64::from(clearing.base_attack()) + bonus) * (1.0 + combo / 4.0);
    if earned.combo >= 2 {
        attack = attack.max((1.25 * combo).ln_1p());
    }
    let for_garbage = room.garbage_bonus > 0 && clearing.is_hard() && clearing.has_garbage;
    attacks.push((attack * multiplier + f64::from(u8::from(for_garbage))) as u32);
    if clearing.is_all_clear && room.all_clears > 0 {
        attacks.push(multiplied(room.all_clear_lines));
    }
    attacks.retain(|&lines| lines > 0);
    attacks
}

fn chain_bonus(chain: u32, room: &RoomOptions) -> f64 {
    let streak = chain.saturating_sub(1);
    if streak <= 1 || room.chaining == 0 {
        return f64::from(streak.min(1));
    }
    let level = (0.8 * f64::from(streak)).ln_1p();
    (1.0 + level).floor() + (1.0 + level.fract()) / 3.0
}
