//! The one description of each rule set that has kicks. The engine, the readers of other games'
//! replays, the search, the solver and the coach all read it.

use super::kicks::KickTable;
use super::movement::{Movement, Spawn};
use super::rewards::Rewards;
use super::room::RoomOptions;
use super::spin::{FullByKick, ImmobileSpins, SpinRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rulebook {
    pub movement: Movement,
    pub rewards: Rewards,
}

impl Rulebook {
    /// This is `modern-1`, so it is frozen.
    pub const MODERN: Self = Self {
        movement: Movement {
            kicks: KickTable::Modern,
            has_half_turns: true,
            spins: SpinRule { full_by_kick: FullByKick::Always, immobile: ImmobileSpins::None },
            spawn: Spawn::Low,
        },
        rewards: Rewards::Modern,
    };

    pub const LEAGUE: Self = Self::of_a_room(RoomOptions::LEAGUE);

    pub const JSTRIS: Self = Self {
        movement: Movement {
            kicks: KickTable::Jstris,
            has_half_turns: true,
            spins: SpinRule { full_by_kick: FullByKick::Never, immobile: ImmobileSpins::None },
            spawn: Spawn::Low,
        },
        rewards: Rewards::Jstris,
    };

    /// Whether pieces other than the T can spin.
    pub fn has_all_spins(&self) -> bool {
        self.movement.spins.immobile != ImmobileSpins::None
    }

    /// Returns the rules of a TETR.IO room.
    pub const fn of_a_room(options: RoomOptions) -> Self {
        let immobile = match options.immobile_spins {
            0 => ImmobileSpins::None,
            1 => ImmobileSpins::AllButT,
            _ => ImmobileSpins::All,
        };
        let movement = Movement {
            kicks: KickTable::SrsPlus,
            has_half_turns: options.half_turns > 0,
            spins: SpinRule { full_by_kick: FullByKick::Downwards, immobile },
            spawn: Spawn::High { lifts_after_a_clear: options.clutch > 0 },
        };
        Self { movement, rewards: Rewards::Room(options) }
    }
}
