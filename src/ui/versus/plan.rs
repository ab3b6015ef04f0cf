//! Whom a series of matches is played against.

use crate::engine::{Rules, Setup};
use crate::home::bot_name;
use crate::study::course::CourseLesson;
use crate::ui::{BotOpponent, Brain};
use crate::versus::{BotLevel, Link};

pub(crate) struct MatchPlan {
    pub opponent: Opponent,
    /// Across a network, the host's setup and `first_to` count instead of these.
    pub setup: Setup,
    pub first_to: u32,
    /// With no seed, each match gets a new one.
    pub seed: Option<u64>,
    /// The lesson of the course that a win completes.
    pub lesson: Option<&'static CourseLesson>,
}

pub(crate) enum Opponent {
    Bot(BotOpponent),
    /// Another person at this keyboard, or with a gamepad.
    SecondPlayer,
    /// Only the host has the invitation, which is shown until the guest has come.
    Remote {
        link: Box<Link>,
        invitation: Option<String>,
    },
}

impl MatchPlan {
    pub fn new(opponent: Opponent, first_to: u32) -> Self {
        Self {
            opponent,
            setup: Setup::of_a_match(Rules::Modern, 0),
            first_to,
            seed: None,
            lesson: None,
        }
    }

    /// Returns the same plan under other rules, on an empty board.
    pub fn under(self, rules: Rules) -> Self {
        Self { setup: Setup::of_a_match(rules, 0), ..self }
    }
}

impl Opponent {
    pub fn level(level: BotLevel) -> Self {
        let pieces_a_second = level.pieces_a_second();
        Self::Bot(BotOpponent {
            name: bot_name(level),
            pieces_a_second,
            brain: Brain::Level(level),
        })
    }
}
