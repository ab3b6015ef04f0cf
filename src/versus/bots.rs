//! The bots that can take a seat, and the ten levels of the built-in one.

use std::fmt;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

use crate::engine::{Game, Rulebook};
use crate::search::bot::{Aim, Bot, DEFAULT_EFFORT, Network, Temperament, View, trained_network};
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
    /// Whether it plays for the spins of every piece, where the rules have them. Otherwise it plays by
    /// the modern network, and takes such a spin only when it is worth much.
    plays_all_spins: bool,
}

/// It displays as `level 3` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct BotLevel(u32);

/// Each level's pieces a second, and its bot.
const LEVELS: [(f64, BuiltInBot); 10] = [
    (0.5, BuiltInBot::human(1, 0, 100)),
    (0.65, BuiltInBot::human(1, 0, 50)),
    (0.85, BuiltInBot::human(2, 1, 70)),
    (1.05, BuiltInBot::human(2, 1, 40)),
    (1.3, BuiltInBot::human(3, 2, 30)),
    (1.6, BuiltInBot::human(4, 2, 15)),
    (2.0, BuiltInBot::human(6, 3, 8)),
    (2.5, BuiltInBot::human(12, 4, 3)),
    (3.3, BuiltInBot::human(40, 6, 0)),
    (6.0, BuiltInBot::with_effort(DEFAULT_EFFORT)),
];

impl BotLevel {
    pub const COUNT: u32 = LEVELS.len() as u32;

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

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

    /// Returns the TETR.IO rank whose attack a minute is nearest to this level's under the league rules.
    pub fn rank(self) -> &'static str {
        ["under D", "D", "B", "A", "S", "SS", "U", "X", "X+", "over X+"][self.0 as usize - 1]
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
        Self { effort, previews: 6, slips: 0, plays_all_spins: true }
    }

    /// Returns a bot that plays as a person might.
    const fn human(effort: u32, previews: usize, slips: u32) -> Self {
        Self { effort, previews, slips, plays_all_spins: false }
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
        let (temperament, network) = match self.plays_all_spins {
            true => (Temperament::BOT, network),
            false => {
                (Temperament::PLAIN_BOT, Some(trained_network(Aim::Versus, &Rulebook::MODERN)))
            }
        };
        let view = view.with_previews(self.previews).with_temperament(temperament);
        let mut bot = Bot::with_network(Aim::Versus, network, self.effort);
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
