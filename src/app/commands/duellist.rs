//! One of a duel's bots, for one game.

use std::time::Duration;

use cpu_time::ThreadTime;

use super::duel_report::Effort;
use super::solo::Solo;
use crate::app::cli::{self, Entrant, EntrantKind};
use crate::app::signals;
use crate::app::tbp::{Guest, Terms, TrafficLog};
use crate::engine::Setup;
use crate::home::problem::{Problem, Result};
use crate::replay::{Recorder, Replay};
use crate::search::Move;
use crate::search::bot::DEFAULT_EFFORT;
use crate::versus::{BuiltInBot, Sight, VersusBot};

/// The outer error is for a command that cannot be run, which ends the duel. The inner one is for
/// a program that failed before it was ready, which loses only this game.
fn start_guest(entrant: &Entrant, args: &cli::Duel, log: TrafficLog) -> Result<Result<Box<Guest>>> {
    let terms = Terms {
        log,
        is_strict: args.strict,
        ..Terms::new(Duration::from_millis(args.think), args.timeout)
    };
    let mut guest = Box::new(Guest::launch(&entrant.name, terms)?);
    Ok(guest.greet().map(|()| guest))
}

/// Returns the game, and the bot's effort or why it could not go on.
pub(super) fn play_alone(
    entrant: &Entrant,
    setup: &Setup,
    args: &cli::Duel,
    log: TrafficLog,
) -> Result<(Replay, Result<Option<Effort>>)> {
    let (mut guest, effort) = match entrant.kind {
        EntrantKind::BuiltIn { effort } => (None, effort),
        _ => match start_guest(entrant, args, log)? {
            Ok(guest) => (Some(guest), DEFAULT_EFFORT),
            Err(problem) => return Ok((setup.clone().into(), Err(problem))),
        },
    };
    let name = guest.as_ref().and_then(|it| it.name.as_deref()).filter(|it| !it.is_empty());
    let mut recorder =
        Recorder::new(&setup.clone().into()).played_by(name.unwrap_or(&entrant.name));
    let solo = Solo {
        guest: guest.as_deref_mut(),
        effort,
        pieces_a_second: args.pace,
        pieces: args.pieces,
    };
    let (start, outcome) = (ThreadTime::now(), solo.play(&mut recorder, || {}));
    let fallbacks = guest.as_ref().map_or(0, |it| it.illegal_first_choices.len());
    let time = guest.map_or(Some(start.elapsed()), |guest| guest.end());
    let effort = time.map(|time| Effort { time, fallbacks, moves: recorder.game().pieces() });
    Ok((recorder.into_replay(), outcome.map(|()| effort)))
}

/// A bot for one match, with a count of what it takes.
pub(super) struct Duellist {
    bot: AnyBot,
    pub pieces_a_second: f64,
    moves: u32,
}

enum AnyBot {
    /// It comes with the processor time that it has taken.
    BuiltIn(BuiltInBot, Duration),
    Guest(Box<Guest>),
    /// A program that started, but failed before it was ready.
    Failed(Problem),
}

impl Duellist {
    pub fn start(entrant: &Entrant, args: &cli::Duel, log: TrafficLog) -> Result<Self> {
        let (bot, pieces_a_second) = match entrant.kind {
            EntrantKind::BuiltIn { effort } => {
                (AnyBot::BuiltIn(BuiltInBot::with_effort(effort), Duration::ZERO), args.pace)
            }
            EntrantKind::Level(level) => {
                (AnyBot::BuiltIn(level.bot(), Duration::ZERO), level.pieces_a_second())
            }
            EntrantKind::Command => (
                start_guest(entrant, args, log)?.map_or_else(AnyBot::Failed, AnyBot::Guest),
                args.pace,
            ),
        };
        Ok(Self { bot, pieces_a_second, moves: 0 })
    }

    pub fn name(&self) -> Option<&str> {
        let AnyBot::Guest(guest) = &self.bot else { return None };
        guest.name.as_deref().filter(|name| !name.is_empty())
    }

    pub fn end(self) -> Option<Effort> {
        let (fallbacks, time) = match self.bot {
            AnyBot::BuiltIn(_, time) => (0, time),
            AnyBot::Guest(guest) => (guest.illegal_first_choices.len(), guest.end()?),
            AnyBot::Failed(_) => return None,
        };
        Some(Effort { time, fallbacks, moves: self.moves })
    }
}

impl VersusBot for Duellist {
    fn choose(&mut self, sight: &Sight) -> std::result::Result<Move, String> {
        self.moves += 1;
        let chosen = match &mut self.bot {
            _ if signals::should_stop() => Err("interrupted".to_owned()),
            AnyBot::BuiltIn(bot, time) => {
                let (start, chosen) = (ThreadTime::now(), bot.choose(sight));
                *time += start.elapsed();
                chosen
            }
            AnyBot::Guest(guest) => VersusBot::choose(guest.as_mut(), sight),
            AnyBot::Failed(problem) => Err(problem.to_string()),
        };
        // The time that a bot spends in failing to answer is no measure of its moves.
        if let Err(why) = &chosen {
            self.bot = AnyBot::Failed(Problem::new(why));
        }
        chosen
    }
}
