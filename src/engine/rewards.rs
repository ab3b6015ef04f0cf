//! What a lock earns: its place in a combo and a chain, its points and its attacks.

use super::room::RoomOptions;
use super::spin::Spin;

/// These tables have a line for each kind of [`Spin`], and a column for each number of rows.
const POINTS: [[u32; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 1600]];
const ATTACK: [[u32; 5]; 3] = [[0, 0, 1, 2, 4], [0, 0, 1, 2, 10], [0, 2, 4, 6, 10]];

const MODERN_COMBO_LINES: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const JSTRIS_COMBO_LINES: [u32; 13] = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
/// In a room, a clear sends at least one line for each of these combos that it has reached.
const ROOM_COMBO_STEPS: [u32; 5] = [2, 6, 16, 43, 118];
/// In a room with `chaining`, these are the back-to-back bonuses from a chain of 2 on, in hundredths
/// of a line. TETR.IO takes a logarithm, which the engine cannot, so longer chains get the last.
const CHAINING_BONUS: [u32; 24] = [
    100, 165, 240, 247, 253, 258, 262, 333, 336, 339, 342, 345, 347, 350, 352, 354, 356, 357, 359,
    361, 362, 364, 365, 433,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rewards {
    Modern,
    Jstris,
    /// These are TETR.IO's rewards, which `league-1` has too.
    Room(RoomOptions),
}

/// What the locks so far mean for the next clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Streaks {
    /// How many of the latest locks have all cleared rows.
    pub clears_in_a_row: u32,
    /// How many hard clears there have been since any other clear. A room counts all clears too.
    pub chain: u32,
}

/// What a lock did to the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clearing {
    pub rows: u32,
    pub spin: Spin,
    pub is_all_clear: bool,
    /// Whether any of the rows had garbage in it.
    pub has_garbage: bool,
}

/// A lock's attacks, in order: three of a surge, the clear's own, and an all clear's. Most are 0.
pub(crate) type Attacks = [u32; 5];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Earnings {
    /// The level has yet to multiply the points.
    pub points: u32,
    pub combo: u32,
    pub back_to_back: bool,
    pub attacks: Attacks,
}

impl Clearing {
    pub fn is_hard(self) -> bool {
        self.rows == 4 || self.spin != Spin::None
    }

    /// Returns the attack before any bonus.
    pub fn base_attack(self) -> u32 {
        ATTACK[self.spin as usize][self.rows as usize]
    }
}

impl Earnings {
    #[inline]
    pub fn attack(&self) -> u32 {
        self.attacks.iter().fold(0, |sum, &lines| sum.saturating_add(lines))
    }
}

impl Rewards {
    /// Counts a lock in the streaks, and returns what it earns after so many ticks of play.
    #[inline]
    pub fn earn(&self, clearing: Clearing, streaks: &mut Streaks, elapsed: u32) -> Earnings {
        if clearing.rows == 0 {
            streaks.clears_in_a_row = 0;
            return Earnings { points: POINTS[clearing.spin as usize][0], ..Earnings::default() };
        }
        self.earn_for_rows(clearing, streaks, elapsed)
    }

    fn earn_for_rows(
        &self,
        mut clearing: Clearing,
        streaks: &mut Streaks,
        elapsed: u32,
    ) -> Earnings {
        match self {
            Self::Jstris if clearing.spin == Spin::Mini && clearing.rows > 1 => {
                clearing.spin = Spin::Full;
            }
            Self::Room(room) => clearing.is_all_clear &= room.all_clears > 0,
            _ => {}
        }
        let Streaks { clears_in_a_row: combo, chain: chain_before } = *streaks;
        let steps = match self {
            Self::Room(room) => room.chain_steps(clearing),
            _ => clearing.is_hard().into(),
        };
        streaks.clears_in_a_row = combo.saturating_add(1);
        streaks.chain = if steps == 0 { 0 } else { chain_before.saturating_add(steps) };
        let back_to_back = streaks.chain >= 2;

        let with_bonus = clearing.base_attack() + u32::from(back_to_back);
        let for_the_combo = |lines: &[u32]| lines[(combo as usize).min(lines.len() - 1)];
        let alone = |lines: u32| [0, 0, 0, lines, 0];
        let attacks = match self {
            Self::Modern if clearing.is_all_clear => alone(10),
            Self::Modern => alone(with_bonus + for_the_combo(&MODERN_COMBO_LINES)),
            Self::Jstris if clearing.is_all_clear => alone(10 + for_the_combo(&JSTRIS_COMBO_LINES)),
            Self::Jstris => alone(with_bonus + for_the_combo(&JSTRIS_COMBO_LINES)),
            Self::Room(room) => {
                let broken_chain = if steps == 0 { chain_before } else { 0 };
                room.attacks(clearing, combo, streaks.chain, broken_chain, elapsed)
            }
        };
        Earnings {
            points: self.points(clearing, combo, back_to_back),
            combo,
            back_to_back,
            attacks,
        }
    }

    fn points(&self, clearing: Clearing, combo: u32, back_to_back: bool) -> u32 {
        let base = POINTS[clearing.spin as usize][clearing.rows as usize];
        let base = if back_to_back { base * 3 / 2 } else { base };
        let for_an_all_clear = match self {
            _ if !clearing.is_all_clear => 0,
            Self::Modern if clearing.rows == 4 && back_to_back => 3200,
            Self::Modern => [0, 800, 1200, 1800, 2000][clearing.rows as usize],
            Self::Jstris => 3000,
            Self::Room(_) => 3500,
        };
        combo.saturating_mul(50).saturating_add(base + for_an_all_clear)
    }

    /// Returns the lines that breaking this chain would send as a surge.
    #[inline]
    pub fn surge(&self, chain: u32, elapsed: u32) -> u32 {
        match self {
            Self::Room(room) => room.surge(chain, elapsed),
            _ => 0,
        }
    }

    /// Returns how many of a game's first locks may cancel double.
    pub fn opening(&self) -> u32 {
        if let Self::Room(room) = self { room.opening } else { 0 }
    }

    /// Whether a long chain earns anything that a short one does not.
    #[inline]
    pub fn depend_on_the_chains_length(&self) -> bool {
        matches!(self, Self::Room(_))
    }

    /// Returns the most that one lock can add to the chain.
    pub fn longest_chain_step(&self) -> u32 {
        if let Self::Room(room) = self { 1 + room.all_clear_chain } else { 1 }
    }

    /// Returns the most attack that one lock can make, or `None` where it has no limit.
    pub fn most_attack(&self) -> Option<u32> {
        match self {
            Self::Modern => Some(12),
            Self::Jstris => Some(15),
            Self::Room(_) => None,
        }
    }
}

impl RoomOptions {
    fn all_clear_steps(&self, clearing: Clearing) -> u32 {
        if clearing.is_all_clear && self.all_clears > 0 { self.all_clear_chain } else { 0 }
    }

    /// Returns what a clear adds to the chain. A clear that adds nothing breaks it.
    fn chain_steps(&self, clearing: Clearing) -> u32 {
        let (for_all_clear, for_hard) = (self.all_clear_steps(clearing), clearing.is_hard().into());
        if self.all_clear_twice > 0 {
            for_all_clear + for_hard
        } else {
            for_all_clear.max(for_hard)
        }
    }

    /// Whether a clear that leaves a chain of two or more gets the back-to-back bonus.
    pub fn earns_the_bonus(&self, clearing: Clearing) -> bool {
        self.all_clear_bonus > 0 || self.chain_steps(clearing) > self.all_clear_steps(clearing)
    }

    /// Returns the lines of a surge before the multiplier.
    #[inline]
    pub fn charged_lines(&self, chain: u32) -> u32 {
        match chain.checked_sub(self.surge_from) {
            Some(beyond) if self.surge_from > 0 => beyond.saturating_add(self.surge_lines),
            _ => 0,
        }
    }

    #[inline]
    fn surge(&self, chain: u32, elapsed: u32) -> u32 {
        self.multiplied(400 * u64::from(self.charged_lines(chain)), elapsed)
    }

    /// Multiplies an amount in 400ths of a line, and rounds it down to whole lines.
    #[inline]
    fn multiplied(&self, amount: u64, elapsed: u32) -> u32 {
        let late_ticks = u64::from(elapsed.saturating_sub(self.growth_from));
        let multiplier = 60 * u64::from(self.multiplier) + u64::from(self.growth) * late_ticks;
        (amount.saturating_mul(multiplier) / (400 * 60_000)).try_into().unwrap_or(u32::MAX)
    }

    fn attacks(
        &self,
        clearing: Clearing,
        combo: u32,
        chain: u32,
        broken_chain: u32,
        elapsed: u32,
    ) -> Attacks {
        let bonus = match (chain as usize).checked_sub(2) {
            Some(n) if self.earns_the_bonus(clearing) => {
                CHAINING_BONUS[if self.chaining > 0 { n.min(CHAINING_BONUS.len() - 1) } else { 0 }]
            }
            _ => 0,
        };
        let amount = u64::from(100 * clearing.base_attack() + bonus) * (4 + u64::from(combo));
        let least = 400 * ROOM_COMBO_STEPS.iter().filter(|&&step| combo >= step).count() as u64;
        let for_garbage = self.garbage_bonus > 0 && clearing.is_hard() && clearing.has_garbage;
        let own = self.multiplied(amount.max(least), elapsed).saturating_add(for_garbage.into());
        let all_clear_lines = if clearing.is_all_clear { self.all_clear_lines } else { 0 };
        let [first, second, third] = split_surge(self.surge(broken_chain, elapsed));
        [first, second, third, own, self.multiplied(400 * u64::from(all_clear_lines), elapsed)]
    }
}

/// Returns the three attacks in which a surge is sent.
pub(crate) fn split_surge(lines: u32) -> [u32; 3] {
    let third = lines.saturating_add(1) / 3;
    [third, third, lines - 2 * third]
}

/// Returns the lines that an attack cancels, and the lines that it sends. In the opening it may
/// cancel double.
#[inline]
pub(crate) fn cancel_or_send(lines: u32, pending: u64, cancels_double: bool) -> (u32, u32) {
    let most = lines.saturating_mul(1 + u32::from(cancels_double));
    let cancelled = pending.min(most.into()) as u32;
    (cancelled, lines.saturating_sub(cancelled))
}

/// No game can reach this rule, so no golden game shows it: see `tests/golden/faults/unseen.rs`.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_back_to_back_all_clear_of_four_rows_scores_3200() {
        let points = |rows: u32, spin: Spin| {
            let clearing = Clearing { rows, spin, is_all_clear: true, has_garbage: false };
            Rewards::Modern.earn(clearing, &mut Streaks { chain: 1, clears_in_a_row: 0 }, 0).points
        };
        assert_eq!([points(4, Spin::None), points(2, Spin::Full)], [1200 + 3200, 1800 + 1200]);
    }

    #[test]
    fn jstris_adds_back_to_back_and_a_combo_that_stops_growing_at_five_lines() {
        let attack = |rows, spin, chain, clears_in_a_row| {
            let clearing = Clearing { rows, spin, is_all_clear: false, has_garbage: false };
            Rewards::Jstris.earn(clearing, &mut Streaks { chain, clears_in_a_row }, 0).attack()
        };
        assert_eq!([1, 2, 3, 4].map(|rows| attack(rows, Spin::None, 0, 0)), [0, 1, 2, 4]);
        assert_eq!([1, 2, 3].map(|rows| attack(rows, Spin::Full, 1, 0)), [3, 5, 7]);
        assert_eq!([1, 2].map(|rows| attack(rows, Spin::Mini, 0, 0)), [0, 4]);
        assert_eq!(
            [1, 2, 11, 12, 40].map(|combo| attack(1, Spin::None, 0, combo)),
            [0, 1, 4, 5, 5]
        );
    }
}
