//! The bots that can take a seat, and the ten levels of the built-in one.

use std::fmt;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

use crate::engine::Game;
use crate::search::bot::{Aim, Bot, Network, View};
use crate::search::{Move, Stack};

/// What a player sees when choosing a move.
#[derive(Clone)]
pub(crate) struct Sight {
    pub game: Game,
    pub opponent: Game,
    /// When the piece will lock, which tells what will rise then.
    pub lock_tick: u32,
}

pub(crate) trait VersusBot: Send {
    /// A move that the game allows, or why the bot cannot go on. The game has not ended.
    fn choose(&mut self, sight: &Sight) -> Result<Move, String>;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BuiltInBot {
    effort: u32,
    previews: usize,
    /// How many pieces in a thousand go a column astray, or land facing the wrong way.
    slips: u32,
}

/// It displays as `level 3` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct BotLevel(u32);

/// Each level's pieces a second, and its bot.
const LEVELS: [(f64, BuiltInBot); 10] = [
    (0.5, BuiltInBot { effort: 1, previews: 0, slips: 100 }),
    (0.65, BuiltInBot { effort: 1, previews: 0, slips: 50 }),
    (0.85, BuiltInBot { effort: 2, previews: 1, slips: 70 }),
    (1.05, BuiltInBot { effort: 2, previews: 1, slips: 40 }),
    (1.3, BuiltInBot { effort: 3, previews: 2, slips: 30 }),
    (1.6, BuiltInBot { effort: 4, previews: 2, slips: 15 }),
    (2.0, BuiltInBot { effort: 6, previews: 3, slips: 8 }),
    (2.5, BuiltInBot { effort: 12, previews: 4, slips: 3 }),
    (3.3, BuiltInBot::with_effort(40)),
    (6.0, BuiltInBot::with_effort(130)),
];

impl BotLevel {
    pub const COUNT: u32 = LEVELS.len() as u32;

    pub fn new(number: u32) -> Option<Self> {
        (1..=Self::COUNT).contains(&number).then_some(Self(number))
    }

    pub fn nearest(number: u32) -> Self {
        Self(number.clamp(1, Self::COUNT))
    }

    pub fn number(self) -> u32 {
        self.0
    }

    pub fn pieces_a_second(self) -> f64 {
        LEVELS[self.0 as usize - 1].0
    }

    pub fn bot(self) -> BuiltInBot {
        LEVELS[self.0 as usize - 1].1
    }
}

impl fmt::Display for BotLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {}", self.0)
    }
}

impl BuiltInBot {
    /// It looks at every piece in view, and never slips.
    pub const fn with_effort(effort: u32) -> Self {
        Self { effort, previews: 6, slips: 0 }
    }

    /// Now and then, a plain drop that is one key away from the move that was meant. The chance
    /// follows from the position, so the same match is always played the same way.
    fn slip(&self, meant: Move, view: &View, game: &Game) -> Option<Move> {
        let mut dice =
            Pcg32::new(game.score() << 32 | u64::from(game.tick()), game.pieces().into());
        if dice.next_u32() % 1000 >= self.slips {
            return None;
        }
        let (stack, column) = (Stack::of(game), |step: &Move| step.placement.cells()[0].0);
        let is_a_near_miss = |step: &&Move| {
            let is_turned = step.placement.facing() != meant.placement.facing();
            step.holds == meant.holds
                && column(step).abs_diff(column(&meant)) + u32::from(is_turned) == 1
                && stack.is_a_plain_drop(step.placement)
        };
        let misses: Vec<&Move> = view.moves().iter().filter(is_a_near_miss).collect();
        misses.get((dice.next_u32() as usize).checked_rem(misses.len())?).copied().copied()
    }

    /// Chooses a move by this network, or else by the built-in one for the game's rules.
    pub fn choose_by(&self, network: Option<&Network>, sight: &Sight) -> Result<Move, String> {
        let Sight { game, opponent, lock_tick } = sight;
        let view =
            View::in_a_match(game, Some(opponent), *lock_tick).ok_or("the game has ended")?;
        let (view, mut bot) = (
            view.with_previews(self.previews),
            Bot::with_network(Aim::Versus, network, self.effort),
        );
        let mut moves = view.moves().to_vec();
        loop {
            let best = bot.plan_from(&view, &moves).ok_or("the bot has no move")?.moves[0];
            let mut choices = self.slip(best, &view, game).into_iter().chain([best]);
            match choices.find(|step| step.strokes(game).is_some()) {
                Some(step) => return Ok(step),
                None => moves.retain(|step| *step != best),
            }
        }
    }
}

impl VersusBot for BuiltInBot {
    fn choose(&mut self, sight: &Sight) -> Result<Move, String> {
        self.choose_by(None, sight)
    }
}
