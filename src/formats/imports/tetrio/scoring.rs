//! What a lock is worth in TETR.IO: its points, and its attacks.

use super::options::Options;
use crate::engine::Spin;
use crate::formats::imports::transcript::Clearing;

const ALL_CLEAR_POINTS: u32 = 3500;

#[derive(Default)]
pub(super) struct Scoring {
    clears_in_a_row: u32,
    /// It counts quads and spins that cleared rows, since the last clear that was neither.
    hard_clears_in_a_row: u32,
}

pub(super) struct Worth {
    /// The level has yet to multiply them.
    pub points: u32,
    pub back_to_back: bool,
    /// Each is cancelled or sent on its own, in this order.
    pub attacks: Vec<u32>,
}

impl Scoring {
    /// `multiplier` is the garbage multiplier, as it has grown by now.
    pub fn add_lock(
        &mut self,
        clearing: Clearing,
        spin: Spin,
        multiplier: f64,
        options: &Options,
    ) -> Worth {
        let rows = clearing.rows as usize;
        let (points, attack) = match spin {
            Spin::None => [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)][rows],
            Spin::Mini => [(100, 0), (200, 0), (400, 1), (800, 2), (1600, 10)][rows],
            Spin::Full => [(400, 0), (800, 2), (1200, 4), (1600, 6), (2600, 10)][rows],
        };
        if rows == 0 {
            self.clears_in_a_row = 0;
            return Worth { points, back_to_back: false, attacks: Vec::new() };
        }
        let (combo, is_hard) = (self.clears_in_a_row, rows == 4 || spin != Spin::None);
        let is_all_clear = clearing.is_all_clear && options.allclears;
        self.clears_in_a_row += 1;
        let mut attacks = Vec::new();
        let all_clear_steps = if is_all_clear { options.allclear_b2b.into() } else { 0 };
        let steps = match options.allclear_b2b_dupes {
            true => all_clear_steps + u32::from(is_hard),
            false => all_clear_steps.max(is_hard.into()),
        };
        self.hard_clears_in_a_row += steps;
        if steps == 0 {
            attacks.extend(surge(
                std::mem::take(&mut self.hard_clears_in_a_row),
                multiplier,
                options,
            ));
        }
        let streak = self.hard_clears_in_a_row.saturating_sub(1);
        let earns_a_bonus = steps > all_clear_steps || options.allclear_b2b_sends;
        let bonus = if earns_a_bonus { streak_bonus(streak, options) } else { 0.0 };
        let mut attack = (f64::from(attack) + bonus) * (1.0 + f64::from(combo) / 4.0);
        if combo >= 2 {
            attack = attack.max((1.25 * f64::from(combo)).ln_1p());
        }
        let for_garbage = options.garbagespecialbonus && is_hard && clearing.has_garbage;
        attacks.push((attack * multiplier + f64::from(u8::from(for_garbage))) as u32);
        if is_all_clear {
            attacks.push((f64::from(options.allclear_garbage) * multiplier) as u32);
        }
        attacks.retain(|&lines| lines > 0);
        let points = if streak > 0 { points * 3 / 2 } else { points };
        let points = points + 50 * combo + if is_all_clear { ALL_CLEAR_POINTS } else { 0 };
        Worth { points, back_to_back: streak > 0, attacks }
    }
}

fn streak_bonus(streak: u32, options: &Options) -> f64 {
    if streak <= 1 || !options.b2bchaining {
        return f64::from(streak.min(1));
    }
    let chain = (0.8 * f64::from(streak)).ln_1p();
    (1.0 + chain).floor() + (1.0 + chain.fract()) / 3.0
}

/// The three attacks that breaking a long streak lets go.
fn surge(hard_clears: u32, multiplier: f64, options: &Options) -> [u32; 3] {
    let Some(beyond @ 1..) =
        hard_clears.checked_sub(options.b2bcharge_at.into()).filter(|_| options.b2bcharging)
    else {
        return [0; 3];
    };
    let lines = (f64::from(beyond + u32::from(options.b2bcharge_base)) * multiplier) as u32;
    let third = (f64::from(lines) / 3.0).round() as u32;
    [third, third, lines - 2 * third]
}
