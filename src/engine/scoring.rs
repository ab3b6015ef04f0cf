//! What a modern lock is worth.

use super::lock::{Clear, Lock};
use super::streaks::Bonus;

/// The points of a lock, before the level multiplies them.
pub(super) fn points(lock: &Lock) -> u32 {
    let bonus = Bonus { combo: lock.combo, back_to_back: lock.back_to_back };
    points_for(lock.clear(), lock.rows(), bonus, lock.all_clear)
}

#[inline]
pub(crate) fn points_for(clear: Clear, rows: u32, bonus: Bonus, is_all_clear: bool) -> u32 {
    let mut base = match clear {
        Clear::Single | Clear::MiniTSpin => 100,
        Clear::MiniTSpinSingle => 200,
        Clear::Double => 300,
        Clear::TSpin | Clear::MiniTSpinDouble => 400,
        Clear::Triple => 500,
        Clear::Quad | Clear::TSpinSingle => 800,
        Clear::TSpinDouble => 1200,
        Clear::TSpinTriple => 1600,
        _ => 0,
    };
    if bonus.back_to_back {
        base = base * 3 / 2;
    }
    let all_clear = match rows {
        _ if !is_all_clear => 0,
        4 if bonus.back_to_back => 3200,
        rows => [0, 800, 1200, 1800, 2000][rows as usize],
    };
    bonus.combo.saturating_mul(50).saturating_add(base + all_clear)
}

/// The attack of a lock that cleared rows.
pub(crate) fn attack(clear: Clear, bonus: Bonus, all_clear: bool) -> u8 {
    const FOR_A_COMBO: [u8; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
    if all_clear {
        return 10;
    }
    let base = match clear {
        Clear::Double | Clear::MiniTSpinDouble => 1,
        Clear::Triple | Clear::TSpinSingle => 2,
        Clear::Quad | Clear::TSpinDouble => 4,
        Clear::TSpinTriple => 6,
        _ => 0,
    };
    base + u8::from(bonus.back_to_back) + FOR_A_COMBO[bonus.combo.min(11) as usize]
}
