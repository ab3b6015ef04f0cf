//! `blocktape host` and `join`, and `play` in versus.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{network_bot, now, open_home, play};
use crate::app::tbp::{Guest, Terms, TrafficLog};
use crate::app::{cli, files, network, output, signals};
use crate::engine::{Mode, Rules, Setup};
use crate::home::dates;
use crate::home::problem::{Problem, Result};
use crate::ui::{BotOpponent, Brain, Job, MatchPlan, Opponent, Start};
use crate::versus::{BotLevel, Link, Sight, VersusBot};

const DEFAULT_PACE: f64 = 1.0;
const DEFAULT_THINKING_MS: u64 = 100;
const TIMEOUT: Duration = Duration::from_secs(5);

pub(super) fn plan(args: &cli::Play) -> Result<MatchPlan> {
    if args.game.mode().is_some_and(|mode| mode != Mode::Versus) {
        return Err(Problem::new(
            "--bot, --tbp, --two-players and --first-to are for --mode versus",
        ));
    }
    let setup = args.game.setup(args.rules.unwrap_or(Rules::Modern), Mode::Versus)?;
    let opponent = match (&args.versus.tbp, args.versus.two_players) {
        (Some(command), _) => another_program(command, setup.rules(), args)?,
        (None, true) => Opponent::SecondPlayer,
        (None, false) => {
            Opponent::level(args.versus.bot.unwrap_or_else(|| suggested_level(setup.rules())))
        }
    };
    Ok(MatchPlan {
        lesson: None,
        opponent,
        setup: setup.with_players(2).map_err(|error| Problem::new(error.message))?,
        first_to: args.versus.first_to.unwrap_or(1),
        seed: if args.daily { Some(dates::daily_seed(now())) } else { args.seed },
    })
}

fn suggested_level(rules: Rules) -> BotLevel {
    let mut home = open_home();
    home.refresh();
    home.progress.suggested_level(rules)
}

fn another_program(command: &str, rules: Rules, args: &cli::Play) -> Result<Opponent> {
    signals::defer_for_play();
    let thinking = Duration::from_millis(args.versus.think.unwrap_or(DEFAULT_THINKING_MS));
    // In a terminal, its standard error would be written over the game.
    let is_quiet = args.session.front_end.terminal;
    let log = TrafficLog::create(args.versus.log.as_deref(), args.session.force)?;
    let terms = Terms { rules, is_quiet, log, ..Terms::new(thinking, TIMEOUT) };
    let guest = Guest::start(command, terms)?;
    let name = guest.name.clone().unwrap_or_default();
    let guest = Arc::new(Mutex::new(guest));
    let ask = move |sight: Sight| {
        let ((job, reply), guest) = (Job::with_reply(), Arc::clone(&guest));
        std::thread::spawn(move || {
            reply.send(VersusBot::choose(
                &mut *guest.lock().unwrap_or_else(PoisonError::into_inner),
                &sight,
            ))
        });
        job
    };
    Ok(Opponent::Bot(BotOpponent {
        name,
        pieces_a_second: args.versus.pace.unwrap_or(DEFAULT_PACE),
        brain: Brain::Program(Rc::new(ask)),
    }))
}

pub(super) fn host(args: cli::Host) -> Result<()> {
    play_across(args.seat, |name| {
        let (invitation, socket) = network::listen(args.listen).map_err(Problem::new)?;
        output::print(format!("{invitation}\n"))?;
        Ok((Link::host(socket, name, args.rules, args.first_to), Some(invitation)))
    })
}

pub(super) fn join(args: cli::Join) -> Result<()> {
    play_across(args.seat, |name| {
        Ok((Link::guest(network::connect(&args.invitation).map_err(Problem::new)?, name), None))
    })
}

/// `connect` takes the player's name, and returns the link and a host's invitation. It is called
/// only once the options are known to be good.
fn play_across(
    args: cli::NetworkSeat,
    connect: impl FnOnce(&str) -> Result<(Link, Option<String>)>,
) -> Result<()> {
    if let Some((level, path)) = args.bot.zip(args.session.record.as_ref()) {
        files::check_output_for_a_game(path, args.session.force)?;
        let (link, _) = connect(&args.name.unwrap_or(format!("Level {}", level.number())))?;
        return network_bot::play_one_match(link, level, path, args.session.force);
    }
    let (mut home, _pipe) = play::home_for(&args.session)?;
    let name = args.name.unwrap_or_else(|| home.load_settings().name.clone());
    let (link, invitation) = connect(&name)?;
    let (setup, first_to) = (Setup::of_a_match(link.rules, 0), link.first_to);
    let opponent = Opponent::Remote { link: Box::new(link), invitation };
    let plan = MatchPlan { lesson: None, opponent, setup, first_to, seed: None };
    play::run(Start::Versus(plan), home, &args.session.front_end)
}
