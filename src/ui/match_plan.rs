//! Whom a set of matches is played against.

use std::sync::{Arc, Mutex};

use crate::engine::Setup;
use crate::versus::{BotLevel, Link, VersusBot};

pub(crate) struct MatchPlan {
    pub opponent: Opponent,
    /// Across a network, the host's setup and length count instead of these.
    pub setup: Setup,
    pub first_to: u32,
    /// With none, each match has a new seed.
    pub seed: Option<u64>,
}

pub(crate) enum Opponent {
    Bot(BotOpponent),
    /// Another person at this keyboard, or with a pad.
    SecondPlayer,
    /// The host has the invitation, to show until its guest has come.
    Remote {
        link: Box<Link>,
        invitation: Option<String>,
    },
}

#[derive(Clone)]
pub(crate) struct BotOpponent {
    pub name: String,
    pub pieces_a_second: f64,
    pub brain: Brain,
}

#[derive(Clone)]
pub(crate) enum Brain {
    Level(BotLevel),
    /// It is shared with the job that it thinks in.
    Program(Arc<Mutex<dyn VersusBot>>),
}

impl MatchPlan {
    pub fn new(opponent: Opponent, first_to: u32) -> Self {
        Self { opponent, setup: Setup::of_a_match(0), first_to, seed: None }
    }
}

impl Opponent {
    pub fn level(level: BotLevel) -> Self {
        Self::Bot(BotOpponent {
            name: format!("Level {}", level.number()),

            pieces_a_second: level.pieces_a_second(),
            brain: Brain::Level(level),
        })
    }

    /// How many frames its matches take.
    pub fn frames(&self) -> usize {
        if matches!(self, Self::SecondPlayer) { 2 } else { 1 }
    }

    pub(super) fn link(&mut self) -> Option<&mut Link> {
        if let Self::Remote { link, .. } = self { Some(link) } else { None }
    }
}
