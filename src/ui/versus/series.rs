//! A series of matches against one opponent, and its score.

use super::{MatchPlan, Opponent};
use crate::engine::{Rules, Seat};
use crate::replay::{Header, Origin, Players};
use crate::ui::{BotOpponent, Brain, Context};
use crate::versus::{BotLevel, Link};

pub(super) struct MatchSeries {
    pub plan: MatchPlan,
    pub wins: [u32; 2],
    /// Why no more matches can be played, once that is so.
    pub broken_off: Option<String>,
}

impl MatchSeries {
    pub fn link(&self) -> Option<&Link> {
        if let Opponent::Remote { link, .. } = &self.plan.opponent { Some(link) } else { None }
    }

    pub fn link_mut(&mut self) -> Option<&mut Link> {
        if let Opponent::Remote { link, .. } = &mut self.plan.opponent { Some(link) } else { None }
    }

    pub fn bot(&self) -> Option<&BotOpponent> {
        if let Opponent::Bot(bot) = &self.plan.opponent { Some(bot) } else { None }
    }

    pub fn level(&self) -> Option<BotLevel> {
        if let Brain::Level(level) = self.bot()?.brain { Some(level) } else { None }
    }

    pub fn has_two_players_here(&self) -> bool {
        matches!(self.plan.opponent, Opponent::SecondPlayer)
    }

    /// Returns whose keys the people at this machine play with.
    pub fn settings_seats(&self) -> Vec<Option<Seat>> {
        if self.has_two_players_here() { Seat::BOTH.map(Some).into() } else { vec![None] }
    }

    pub fn first_to(&self) -> u32 {
        self.link().map_or(self.plan.first_to, |link| link.first_to)
    }

    pub fn rules(&self) -> Rules {
        self.link().map_or(self.plan.setup.rules(), |link| link.rules)
    }

    pub fn is_decided(&self) -> bool {
        self.wins.iter().any(|&wins| wins >= self.first_to())
    }

    /// Asks for the next match. Returns its header, unless another machine must agree first.
    pub fn ask_for_a_match(&mut self, context: &mut Context) -> Option<Header> {
        let (seed, knows_repeats) = (context.random(), context.keyboard.knows_repeats());
        let name_of = |seat: Option<Seat>| context.home.settings.of(seat).name.as_str();
        let names = match &mut self.plan.opponent {
            Opponent::Remote { link, .. } => {
                link.say_ready(seed, knows_repeats);
                return None;
            }
            Opponent::Bot(bot) => [name_of(None), &bot.name],
            Opponent::SecondPlayer => Seat::BOTH.map(|seat| name_of(Some(seat))),
        };
        let origin = if self.plan.seed.is_some() { Origin::Seeded } else { Origin::Fresh };
        let header =
            Header::new(self.plan.setup.clone().with_seed(self.plan.seed.unwrap_or(seed)), origin);
        Some(Header { players: Players::named(names, Seat::One), knows_repeats, ..header })
    }
}
