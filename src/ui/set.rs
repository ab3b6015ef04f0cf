//! A set of matches against one opponent, and its score.

use super::context::Context;
use super::keyboard::Releases;
use super::match_plan::{BotOpponent, Brain, MatchPlan, Opponent};
use crate::engine::{Seat, Winner};
use crate::replay::{Header, Origin, Players};
use crate::versus::{BotLevel, Link};

pub(super) struct Set {
    pub plan: MatchPlan,
    pub wins: [u32; 2],
    /// Why no more matches can be played, once that is so.
    pub broken_off: Option<String>,
}

impl Set {
    pub fn new(plan: MatchPlan) -> Self {
        Self { plan, wins: [0; 2], broken_off: None }
    }

    pub fn link(&self) -> Option<&Link> {
        if let Opponent::Remote { link, .. } = &self.plan.opponent { Some(link) } else { None }
    }

    /// The home keeps a record only against a level.
    pub fn level(&self) -> Option<BotLevel> {
        match self.plan.opponent {
            Opponent::Bot(BotOpponent { brain: Brain::Level(level), .. }) => Some(level),
            _ => None,
        }
    }

    pub fn has_two_players_here(&self) -> bool {
        matches!(self.plan.opponent, Opponent::SecondPlayer)
    }

    pub fn first_to(&self) -> u32 {
        self.link().map_or(self.plan.first_to, |link| link.first_to)
    }

    pub fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.wins[seat] >= self.first_to())
    }

    /// Asks for the next match. It gives the header at once, unless another machine must agree first.
    pub fn ask_for_a_match(&mut self, context: &mut Context) -> Option<Header> {
        let (seed, knows_repeats) =
            ((context.seeds)(), context.keyboard.releases == Releases::Reported);
        let name_of = |seat: Option<Seat>| context.settings_of(seat).name.as_str();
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

    /// A set that has been won starts again with its next match.
    pub fn note_a_start(&mut self) {
        if self.winner().is_some() {
            self.wins = [0; 2];
        }
    }

    pub fn count(&mut self, winner: Winner, context: &mut Context) {
        winner.seat().into_iter().for_each(|seat| self.wins[seat] += 1);
        if let Some(level) = self.level() {
            context.store.count_a_match(level, winner);
        }
    }
}
