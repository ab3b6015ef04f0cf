//! The options of a TETR.IO room that change which moves there are, and what they earn.

/// No option is larger than this, which keeps every sum within its type.
pub(crate) const MAX_ROOM_OPTION: u32 = 1_000_000;

/// Every option is a number, so that scripts and recordings hold them all alike. A switch is 0 for
/// off. docs/reference/imports.md defines each, and names the TETR.IO option that it comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoomOptions {
    /// This is 0 if only a T's corners make a spin. At 1 the other pieces spin when they are
    /// immobile, and at 2 the T does too.
    pub immobile_spins: u32,
    pub half_turns: u32,
    pub clutch: u32,
    /// Whether the back-to-back bonus grows with the chain.
    pub chaining: u32,
    /// The shortest chain whose break is a surge, or 0 for no surges.
    pub surge_from: u32,
    /// The lines in the surge of that shortest chain.
    pub surge_lines: u32,
    pub all_clears: u32,
    pub all_clear_lines: u32,
    /// What an all clear adds to the chain.
    pub all_clear_chain: u32,
    /// Whether an all clear can earn the back-to-back bonus by itself.
    pub all_clear_bonus: u32,
    /// Whether a hard all clear adds to the chain for both reasons.
    pub all_clear_twice: u32,
    /// Whether a hard clear that removes garbage sends a line more.
    pub garbage_bonus: u32,
    /// How many of the first locks may cancel double.
    pub opening: u32,
    /// The multiplier of all attack, in thousandths.
    pub multiplier: u32,
    /// How much the multiplier grows in a second, in thousandths.
    pub growth: u32,
    /// The tick at which the multiplier starts to grow.
    pub growth_from: u32,
}

impl RoomOptions {
    /// These options are `league-1`, so they are frozen.
    pub const LEAGUE: Self = Self {
        immobile_spins: 2,
        half_turns: 1,
        clutch: 1,
        chaining: 0,
        surge_from: 5,
        surge_lines: 4,
        all_clears: 1,
        all_clear_lines: 5,
        all_clear_chain: 1,
        all_clear_bonus: 1,
        all_clear_twice: 0,
        garbage_bonus: 1,
        opening: 14,
        multiplier: 1000,
        growth: 8,
        growth_from: 10_800,
    };

    /// Returns each option with its script word. The order is part of the recording format.
    pub fn fields(&mut self) -> [(&'static str, &mut u32); 16] {
        [
            ("immobile-spins", &mut self.immobile_spins),
            ("half-turns", &mut self.half_turns),
            ("clutch", &mut self.clutch),
            ("chaining", &mut self.chaining),
            ("surge-from", &mut self.surge_from),
            ("surge-lines", &mut self.surge_lines),
            ("all-clears", &mut self.all_clears),
            ("all-clear-lines", &mut self.all_clear_lines),
            ("all-clear-chain", &mut self.all_clear_chain),
            ("all-clear-bonus", &mut self.all_clear_bonus),
            ("all-clear-twice", &mut self.all_clear_twice),
            ("garbage-bonus", &mut self.garbage_bonus),
            ("opening", &mut self.opening),
            ("multiplier", &mut self.multiplier),
            ("growth", &mut self.growth),
            ("growth-from", &mut self.growth_from),
        ]
    }

    pub fn values(mut self) -> [(&'static str, u32); 16] {
        self.fields().map(|(word, value)| (word, *value))
    }
}
