//! The title menu, `blocktape play` and `blocktape replay`.

use std::fs::File;
use std::path::Path;

use super::{now, open_store, position, versus};
use crate::app::network::ThisMachine;
use crate::app::paths::is_standard_stream;
use crate::app::{cli, files, front};
use crate::engine::{Mode, Rules};
use crate::home::dates;
use crate::home::problem::{Problem, Result};
use crate::home::{Destination, Store};
use crate::replay::Replay;
use crate::ui::{Context, NoTakeOver, Outside, Plan, Runner, Start, Viewing, Work};

struct Threads;

impl Runner for Threads {
    fn run(&self, mut work: Work) {
        std::thread::spawn(move || while work() {});
    }

    fn workers(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }
}

pub(super) fn run(start: Start, store: Store, front_end: &cli::FrontEnd) -> Result<()> {
    let outside = Outside {
        store,
        clock: Box::new(now),
        seeds: Box::new(rand::random),
        runner: Box::new(Threads),
        network: Some(Box::new(ThisMachine)),
    };
    front::run(start, Context::open(outside), front_end)
}

pub(super) fn menu(terminal: bool) -> Result<()> {
    run(Start::Menu, open_store(), &cli::FrontEnd { scale: None, terminal })
}

pub(super) fn play(args: cli::Play) -> Result<()> {
    if args.when.is_given() && args.from.is_none() {
        return Err(Problem::new("--at and --piece say where to take over, so they need --from"));
    }
    let is_a_match = args.versus.is_given() || args.game.mode() == Some(Mode::Versus);
    if args.side.player.is_some() && args.from.is_none() && args.race.is_none() {
        return Err(Problem::new("--player picks a side of a match, so it needs --from or --race"));
    }
    let start = match (&args.from, &args.race, &args.fumen) {
        (Some(file), ..) => Start::Play(take_over(file, &args)?),
        (_, Some(file), _) => Start::Play(Plan::Race(position::load_as(file, &args.side)?)),
        (.., Some(text)) => Start::Play(
            Plan::from_fumen(text).map_err(|why| Problem::new(format!("--fumen: {why}")))?,
        ),
        _ if is_a_match => Start::Versus(versus::plan(&args)?),
        _ => Start::Play(plan_a_game(&args)?),
    };
    if let Some(path) = &args.session.record {
        let is_same_file = |other: &Path| {
            other.canonicalize().is_ok_and(|it| path.canonicalize().ok() == Some(it))
        };
        if args
            .from
            .iter()
            .chain(&args.race)
            .any(|original| is_same_file(&position::locate(original)))
        {
            return Err(Problem::at(
                path,
                "this is the game being played from; record to another file",
            ));
        }
    }
    let (store, _pipe) = store_for(&args.session)?;
    run(start, store, &args.session.front_end)
}

/// The store, with its games sent where `--record` says. If that is a pipe, it is held open.
pub(super) fn store_for(
    cli::Session { record, force, .. }: &cli::Session,
) -> Result<(Store, Option<File>)> {
    if let Some(path) = record {
        if is_standard_stream(path) || path.is_dir() {
            return Err(Problem::at(path, "--record needs the name of a file"));
        }
        files::refuse_to_overwrite(path, *force)?;
    }
    // Opening a pipe waits for its reader, which must happen while Ctrl-C still works.
    let pipe = record.as_ref().filter(|path| path.exists() && !path.is_file());
    let pipe = pipe.and_then(|path| File::options().write(true).open(path).ok());
    let mut store = open_store();
    store.destination = record.clone().map(|path| Destination::new(path, *force));
    Ok((store, pipe))
}

fn plan_a_game(args: &cli::Play) -> Result<Plan> {
    let seed = if args.daily { Some(dates::daily_seed(now())) } else { args.seed };
    let needs_modern = args.game.is_given() || args.daily;
    let rules = args.rules.unwrap_or(if needs_modern { Rules::Modern } else { Rules::Classic });
    let default_mode = if args.daily { Mode::Sprint } else { Mode::Endless };
    let setup = args.game.setup(rules, default_mode)?.with_seed(seed.unwrap_or(0));
    Ok(if seed.is_some() { Plan::Seeded(setup) } else { Plan::Fresh(setup) })
}

fn take_over(file: &Path, args: &cli::Play) -> Result<Plan> {
    let replay = position::load_as(file, &args.side)?;
    Plan::take_over(&replay, position::moment(&replay, &args.when)).map_err(|refusal| match refusal
    {
        NoTakeOver::Ended => {
            let end = replay.last().tick();
            Problem::at(
                file,
                format!(
                    "the game is over at tick {end}; take over before then with --at or --piece"
                ),
            )
        }
        NoTakeOver::Full => Problem::at(
            file,
            "a recording could hold no more of this game; take over sooner with --at or --piece",
        ),
    })
}

pub(super) fn watch(args: cli::Watch) -> Result<()> {
    let mut store = open_store();
    let file = match args.file {
        Some(file) => file,
        None => {
            let shelf = store.shelf()?;
            if shelf.recordings.is_empty() {
                return Err(Problem::at(
                    &store.paths.replays,
                    "no recordings yet; play a game, or name a file",
                ));
            }
            store.path_of(&shelf.recordings[0])
        }
    };
    let (path, side) = (position::locate(&file), &args.side);
    let all = files::load_rounds(&path)?;
    let chosen = |game: Replay| position::as_chosen(game, &file, side);
    if all.rounds.len() > 1 && side.round.is_none() && !args.when.is_given() {
        let rounds = all
            .rounds
            .into_iter()
            .map(|round| round.map_or_else(|why| Ok(Err(why)), |game| chosen(game).map(Ok)));
        return run(Start::Rounds(rounds.collect::<Result<_>>()?), store, &args.front_end);
    }
    let replay = chosen(position::round_of(&path, &all, side.round)?)?;
    let paused_at =
        if args.when.is_given() { Some(position::moment(&replay, &args.when)) } else { None };
    let start = Start::Watch(Viewing::of(replay).starting(args.speed, paused_at));
    run(start, store, &args.front_end)
}
