//! The reasons that can be given against a move, and what to do about each.
//! docs/reference/grades.md defines them, and `comparison.rs` finds them.

use serde::{Deserialize, Serialize};

use super::drills::Drill;
use crate::word::words;

/// The most telling comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Reason {
    TopsOut,
    Slips,
    MissesCancel,
    MissesQuad,
    MissesSpin,
    BreaksBackToBack,
    HoldsChain,
    RuinsTSlot,
    CoversCells,
    BlocksWell,
    MissesAllClear,
    WastesT,
    NeglectsDigging,
    CoversGarbage,
    MissesTSpin,
    StacksTooHigh,
    LeavesCellsCovered,
    ClearsTooLittle,
    NeedsSoftDrop,
    RoughensSurface,
}

words!(Reason {
    TopsOut => "tops-out", Slips => "slips", MissesCancel => "misses-cancel", MissesQuad => "misses-quad",
    MissesSpin => "misses-spin", BreaksBackToBack => "breaks-back-to-back",
    HoldsChain => "holds-chain-too-long", RuinsTSlot => "ruins-t-slot", CoversCells => "covers-cells",
    BlocksWell => "blocks-well", MissesAllClear => "misses-all-clear", WastesT => "wastes-t",
    NeglectsDigging => "stacks-instead-of-digging", CoversGarbage => "covers-garbage",
    MissesTSpin => "misses-t-spin",
    StacksTooHigh => "stacks-too-high", LeavesCellsCovered => "leaves-cells-covered",
    ClearsTooLittle => "clears-too-little", NeedsSoftDrop => "needs-soft-drop",
    RoughensSurface => "roughens-surface",
});

impl Reason {
    /// Returns a few words that follow "the move".
    pub fn phrase(self) -> &'static str {
        self.words().0
    }

    /// Returns a sentence on what to do instead.
    pub fn advice(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::TopsOut => (
                "loses the game",
                "At the top, clear a row if you can, and leave room in the middle for the next piece.",
            ),
            Self::Slips => ("looks like a slip", "Look at the piece's shadow before you drop it."),
            Self::MissesCancel => (
                "lets garbage in",
                "When lines are pending, attack at once: your attack cancels them.",
            ),
            Self::MissesQuad => {
                ("misses a quad", "When four rows are ready and you have the I, clear them.")
            }
            Self::MissesSpin => (
                "misses a ready spin",
                "When a slot fits the piece in your hand or hold, spin it in.",
            ),
            Self::BreaksBackToBack => (
                "breaks your chain",
                "Clear with quads and spins while you are safe. A small clear ends the bonus.",
            ),
            Self::HoldsChain => (
                "keeps the chain too long",
                "When your stack is high, take a small clear even if it ends your chain.",
            ),
            Self::RuinsTSlot => {
                ("ruins a T-slot", "Keep a finished T-slot open until the T comes.")
            }
            Self::CoversCells => (
                "covers cells",
                "Put each piece where it leaves no gap under it, and use hold when it fits nowhere.",
            ),
            Self::BlocksWell => ("blocks your well", "Keep the one open column free for the I."),
            Self::CoversGarbage => (
                "buries the garbage's hole",
                "Find the hole in the top grey row, and stack beside it, not over it.",
            ),
            Self::MissesAllClear => (
                "misses an all clear",
                "When few cells are left, look for a way to clear them all.",
            ),
            Self::NeglectsDigging => (
                "stacks when it should dig",
                "When grey rows lift your stack, clear down to them before you build more.",
            ),
            Self::WastesT => {
                ("wastes the T", "Keep the T in hold until you have a slot to spin it into.")
            }
            Self::MissesTSpin => (
                "misses a T-spin setup",
                "When a T is in the queue, build a slot with a roof for it.",
            ),
            Self::StacksTooHigh => (
                "stacks too high",
                "Near the top, put pieces in the low places, and keep the middle free.",
            ),
            Self::LeavesCellsCovered => {
                ("leaves a hole shut", "Clear the rows over a hole before you stack on them.")
            }
            Self::ClearsTooLittle => {
                ("clears too little", "Make each clear count: more rows at once are worth more.")
            }
            Self::NeedsSoftDrop => (
                "needs a soft drop",
                "In a sprint, stack so that every piece can be dropped straight down.",
            ),
            Self::RoughensSurface => (
                "makes the top bumpy",
                "Keep the top nearly flat, so that every piece has a place.",
            ),
        }
    }

    /// Whether it faults the shape that the move leaves, and not a chance that it passes up.
    pub(super) fn is_about_the_shape(self) -> bool {
        matches!(
            self,
            Self::Slips | Self::CoversCells | Self::CoversGarbage | Self::RoughensSurface
        )
    }

    /// Returns the drill that trains it. Any other habit is drilled by retrying its own examples.
    pub fn drill(self) -> Option<Drill> {
        match self {
            Self::MissesSpin | Self::RuinsTSlot | Self::WastesT | Self::MissesTSpin => {
                Some(Drill::TSpins)
            }
            Self::CoversGarbage | Self::NeglectsDigging | Self::LeavesCellsCovered => {
                Some(Drill::Digging)
            }
            Self::MissesAllClear => Some(Drill::AllClears),
            _ => None,
        }
    }
}
