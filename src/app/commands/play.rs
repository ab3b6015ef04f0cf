//! The title menu, `blocktape play` and `blocktape replay`.

use std::path::Path;
use std::time::SystemTime;

use super::position;
use crate::app::paths::is_standard_stream;
use crate::app::problem::{Problem, Result};
use crate::app::store::{Destination, Home, Store, recordings};
use crate::app::ui::{Context, Outside, Plan, Start, Viewing};
use crate::app::{cli, files, front};
use crate::engine::{Mode, Rules, Setup};
use crate::error::Error;

fn context(home: Home, destination: Option<Destination>) -> Context {
    let store = Store::new(home, destination);
    Context::open(Outside {
        store,
        clock: Box::new(SystemTime::now),
        seeds: Box::new(rand::random),
    })
}

pub(super) fn menu(terminal: bool) -> Result<()> {
    let front_end = cli::FrontEnd { scale: None, terminal };
    front::run(Start::Menu, context(Home::locate(), None), &front_end)
}

pub(super) fn play(args: cli::Play) -> Result<()> {
    if args.when.is_given() && args.from.is_none() {
        return Err(Problem::new("--at and --piece say where to take over, so they need --from"));
    }
    let plan = match (&args.from, &args.race) {
        (Some(file), _) => take_over(file, &args.when)?,
        (_, Some(file)) => Plan::Race(position::load(file)?),
        _ => new_game(&args)?,
    };
    if let Some(path) = &args.record {
        let is_same_file = |other: &Path| {
            other.canonicalize().is_ok_and(|it| path.canonicalize().ok() == Some(it))
        };
        if is_standard_stream(path) || path.is_dir() {
            return Err(Problem::at(path, "--record needs the name of a file"));
        } else if args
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
        files::refuse_to_overwrite(path, args.force)?;
    }
    let destination = args.record.map(|path| Destination { path, replace: args.force });
    front::run(Start::Play(plan), context(Home::locate(), destination), &args.front_end)
}

fn new_game(args: &cli::Play) -> Result<Plan> {
    let mode = args.mode.or(args.garbage.map(|_| Mode::Dig));
    let needs_modern = mode.is_some() || args.level.is_some();
    let rules = args.rules.unwrap_or(if needs_modern { Rules::Modern } else { Rules::Classic });
    if needs_modern && !rules.features().has_modes {
        return Err(Problem::new("--mode and --level are for modern games; classic has neither"));
    }
    let mut setup = Setup::new(rules).with_seed(args.seed.unwrap_or(0));
    let refused = |error: Error| Problem::new(error.message);
    if let Some(mode) = mode {
        setup = setup.with_mode(mode).map_err(refused)?;
    }
    if let Some(rows) = args.garbage {
        setup = setup
            .with_garbage(rows)
            .map_err(|_| Problem::new("--garbage is only for --mode dig"))?;
    }
    if let Some(level) = args.level {
        setup = setup.with_level(level).map_err(refused)?;
    }
    Ok(if args.seed.is_some() { Plan::Seeded(setup) } else { Plan::Fresh(setup) })
}

fn take_over(file: &Path, when: &cli::When) -> Result<Plan> {
    let replay = position::load(file)?;
    Plan::take_over(&replay, position::moment(&replay, when)).ok_or_else(|| {
        let end = replay.last().tick();
        Problem::at(
            file,
            format!("the game is over at tick {end}; take over before then with --at or --piece"),
        )
    })
}

pub(super) fn watch(args: cli::Watch) -> Result<()> {
    let home = Home::locate();
    let file = match args.file {
        Some(file) => file,
        None => match recordings::newest_first(&home)?.into_iter().next() {
            Some(latest) => latest.path,
            None => {
                return Err(Problem::at(
                    &home.replays,
                    "no recordings yet; play a game, or name a file",
                ));
            }
        },
    };
    let replay = position::load(&file)?;
    let paused_at =
        if args.when.is_given() { Some(position::moment(&replay, &args.when)) } else { None };
    let start = Start::Watch(Viewing { replay, speed: args.speed, paused_at });
    front::run(start, context(home, None), &args.front_end)
}
