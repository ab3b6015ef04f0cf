//! The rule sets, and the one table of what each has.

use super::action::Action;
use super::kind::Mode;
use super::occupancy::{HEIGHT, VISIBLE};
use super::rulebook::Rulebook;
use crate::word::words;

/// A frozen rule set. It displays as its id, such as `classic-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// `classic-1`: four actions, one speed, no lock delay.
    Classic,
    /// `modern-1`: kicks, bags, hold, lock delay and spins.
    Modern,
    /// `league-1`: TETR.IO's league rules, with spins of every piece and surges. Its modes are
    /// versus and practice.
    League,
}

words!(Rules {
    Classic => "classic-1", Modern => "modern-1", League => "league-1",
    Classic => "classic", Modern => "modern", League => "league",
});

/// All that the rest of the program may assume of a rule set, apart from its [`Rulebook`].
pub(crate) struct Properties {
    /// The short word, which means this id for good.
    pub name: &'static str,
    pub actions: &'static [Action],
    /// The most that a starting board may have.
    pub board_rows: usize,
    pub has_bag: bool,
    /// The modes that can be chosen. A rule set that has any starts with its default.
    pub modes: &'static [Mode],
    pub has_levels: bool,
    /// Whether the player sees the coming pieces.
    pub has_previews: bool,
    pub has_ghost: bool,
    /// Whether the time, the level and the pace are shown round the field, in either look.
    pub has_dashboard: bool,
    pub has_lock_delay: bool,
    /// Whether pieces turn by the Super Rotation System, which the search and finesse assume.
    pub has_srs: bool,
    pub has_attack: bool,
    /// Whether the chain is shown.
    pub has_chain: bool,
    /// If gravity keeps time with the start of the game, the ticks between its rows.
    pub fall_period: Option<u32>,
}

pub(super) const CLASSIC_FALL_PERIOD: u32 = 41;

const MODERN: Properties = Properties {
    name: "modern",
    actions: Action::ALL,
    board_rows: HEIGHT,
    has_bag: true,
    modes: &[
        Mode::Endless,
        Mode::Marathon,
        Mode::Sprint,
        Mode::Ultra,
        Mode::Practice,
        Mode::Dig,
        Mode::Versus,
    ],
    has_levels: true,
    has_previews: true,
    has_ghost: true,
    has_dashboard: true,
    has_lock_delay: true,
    has_srs: true,
    has_attack: true,
    has_chain: false,
    fall_period: None,
};

impl Rules {
    pub(crate) const ALL: [Self; 3] = [Self::Classic, Self::Modern, Self::League];

    pub(crate) fn properties(self) -> &'static Properties {
        match self {
            Self::Classic => &Properties {
                name: "classic",
                actions: &[Action::Left, Action::Right, Action::Down, Action::Ccw],
                board_rows: VISIBLE,
                has_bag: false,
                modes: &[],
                has_levels: false,
                has_previews: false,
                has_ghost: false,
                has_dashboard: false,
                has_lock_delay: false,
                has_srs: false,
                has_attack: false,
                has_chain: false,
                fall_period: Some(CLASSIC_FALL_PERIOD),
            },
            Self::Modern => &MODERN,
            Self::League => &Properties {
                name: "league",
                modes: &[Mode::Practice, Mode::Versus],
                has_chain: true,
                ..MODERN
            },
        }
    }

    /// Classic has no kicks or spins to describe, so it is given modern's rulebook.
    #[inline]
    pub(crate) fn rulebook(self) -> &'static Rulebook {
        match self {
            Self::Classic | Self::Modern => &Rulebook::MODERN,
            Self::League => &Rulebook::LEAGUE,
        }
    }

    pub(crate) fn allows(self, action: Action) -> bool {
        self.properties().actions.contains(&action)
    }
}
