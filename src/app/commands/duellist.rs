//! One of a duel's bots, for one game.

use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::duel_usage::Usage;
use super::solo::Solo;
use crate::app::cli::{self, Entrant, EntrantKind};
use crate::app::signals;
use crate::app::tbp::{Guest, Terms, TrafficLog};
use crate::engine::Setup;
use crate::home::problem::{Problem, Result};
use crate::replay::{Recorder, Replay};
use crate::search::Move;
use crate::search::bot::{DEFAULT_EFFORT, Network};
use crate::versus::{BuiltInBot, Sight, VersusBot};

/// The outer error is for a command that cannot be run, which ends the duel. The inner one is for
/// a program that failed before it was ready.
fn start_guest(entrant: &Entrant, args: &cli::Duel, log: TrafficLog) -> Result<Result<Box<Guest>>> {
    let terms = Terms {
        rules: args.rules,
        log,
        is_strict: args.strict,
        forbids_overruns: args.strict,
        ..Terms::new(Duration::from_millis(args.think), args.timeout)
    };
    let mut guest = Box::new(Guest::launch(&entrant.name, terms)?);
    Ok(guest.greet().map(|()| guest))
}

/// Starts a command once before the games. A bot that cannot start would forfeit them all, and
/// that says nothing of how it plays.
pub(super) fn check_startup(entrant: &Entrant, args: &cli::Duel, log: TrafficLog) -> Result<()> {
    if matches!(entrant.kind, EntrantKind::Command) {
        start_guest(entrant, args, log)??;
    }
    Ok(())
}

/// A game that a bot has played alone.
pub(super) struct SoloOutcome {
    pub replay: Replay,
    pub usage: Usage,
    /// Why the bot could not go on, if it could not.
    pub forfeit: Option<Problem>,
}

pub(super) fn play_alone(
    entrant: &Entrant,
    setup: &Setup,
    args: &cli::Duel,
    log: TrafficLog,
) -> Result<SoloOutcome> {
    let start: Replay = setup.clone().into();
    let (mut guest, effort, network) = match &entrant.kind {
        EntrantKind::BuiltIn { effort, network } => (None, *effort, network.as_deref()),
        _ => match start_guest(entrant, args, log)? {
            Ok(guest) => (Some(guest), DEFAULT_EFFORT, None),
            Err(problem) => {
                return Ok(SoloOutcome {
                    replay: start,
                    usage: Usage::default(),
                    forfeit: Some(problem),
                });
            }
        },
    };
    let name = guest.as_ref().and_then(|it| it.name.as_deref()).filter(|it| !it.is_empty());
    let mut recorder = Recorder::new(&start).played_by(name.unwrap_or(&entrant.name));
    let solo = Solo {
        guest: guest.as_deref_mut(),
        effort,
        network,
        pieces_a_second: args.pace,
        pieces: args.pieces,
    };
    let started = ThreadTime::now();
    let forfeit = solo.play(&mut recorder, || {}).err();
    let moves = recorder.game().pieces();
    let usage = match guest {
        Some(guest) => Usage::of_guest(*guest, moves, forfeit.is_some()),
        None => Usage::of_built_in(started.elapsed(), moves),
    };
    Ok(SoloOutcome { replay: recorder.into_replay(), usage, forfeit })
}

/// A bot for one match, with a count of what it uses.
pub(super) struct Duellist {
    bot: AnyBot,
    pub pieces_a_second: f64,
    moves: u32,
    has_forfeited: bool,
}

enum AnyBot {
    BuiltIn {
        bot: BuiltInBot,
        network: Option<Arc<Network>>,
        processor_time: Duration,
    },
    Guest(Box<Guest>),
    /// A program that started, but failed before it was ready.
    Failed(Problem),
}

impl Duellist {
    pub fn start(entrant: &Entrant, args: &cli::Duel, log: TrafficLog) -> Result<Self> {
        let built_in =
            |bot, network| AnyBot::BuiltIn { bot, network, processor_time: Duration::ZERO };
        let (bot, pieces_a_second) = match &entrant.kind {
            EntrantKind::BuiltIn { effort, network } => {
                (built_in(BuiltInBot::with_effort(*effort), network.clone()), args.pace)
            }
            EntrantKind::Level(level) => (built_in(level.bot(), None), level.pieces_a_second()),
            EntrantKind::Command => (
                start_guest(entrant, args, log)?.map_or_else(AnyBot::Failed, AnyBot::Guest),
                args.pace,
            ),
        };
        Ok(Self { bot, pieces_a_second, moves: 0, has_forfeited: false })
    }

    pub fn name(&self) -> Option<&str> {
        let AnyBot::Guest(guest) = &self.bot else { return None };
        guest.name.as_deref().filter(|name| !name.is_empty())
    }

    pub fn end(self) -> Usage {
        match self.bot {
            AnyBot::BuiltIn { processor_time, .. } => {
                Usage::of_built_in(processor_time, self.moves)
            }
            AnyBot::Guest(guest) => Usage::of_guest(*guest, self.moves, self.has_forfeited),
            AnyBot::Failed(_) => Usage::default(),
        }
    }
}

impl VersusBot for Duellist {
    fn choose(&mut self, sight: &Sight) -> std::result::Result<Move, String> {
        self.moves += 1;
        let chosen = match &mut self.bot {
            _ if signals::should_stop() => Err("interrupted".to_owned()),
            AnyBot::BuiltIn { bot, network, processor_time } => {
                let (start, chosen) = (ThreadTime::now(), bot.choose_by(network.as_deref(), sight));
                *processor_time += start.elapsed();
                chosen
            }
            AnyBot::Guest(guest) => VersusBot::choose(guest.as_mut(), sight),
            AnyBot::Failed(problem) => Err(problem.to_string()),
        };
        self.has_forfeited |= chosen.is_err();
        chosen
    }
}
