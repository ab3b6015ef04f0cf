//! What the bot plays for.

use std::sync::LazyLock;

use super::network::Network;
use crate::engine::Mode;
use crate::word::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Its values are in lines sent.
    Attack,
    /// In pieces.
    Dig,
    /// In keys, with a spare piece counted as several.
    Sprint,
}

words!(Aim { Attack => "attack", Dig => "dig", Sprint => "sprint" });

impl Aim {
    pub fn of(mode: Mode) -> Self {
        match mode {
            Mode::Dig => Self::Dig,
            Mode::Sprint => Self::Sprint,
            Mode::Endless | Mode::Marathon | Mode::Ultra | Mode::Practice => Self::Attack,
        }
    }

    pub(in crate::search) fn network(self) -> &'static Network {
        static ATTACK: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights/attack.bin")));
        static DIG: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights/dig.bin")));
        static SPRINT: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights/sprint.bin")));
        match self {
            Self::Attack => &ATTACK,
            Self::Dig => &DIG,
            Self::Sprint => &SPRINT,
        }
    }
}
