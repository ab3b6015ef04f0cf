//! The title menu, `blocktape play` and `blocktape replay`.

use std::path::Path;

use super::tick_within;
use crate::app::problem::{Problem, Result};
use crate::app::store::{Destination, Home, recordings};
use crate::app::ui::{Context, Plan, Start};
use crate::app::{cli, files, front};
use crate::engine::{Mode, Rules, Setup};

pub(super) fn menu(terminal: bool) -> Result<()> {
    let screen = cli::Screen { scale: None, terminal };
    front::run(Start::Menu, Context::open(Home::locate(), None), &screen)
}

pub(super) fn play(args: cli::Play) -> Result<()> {
    let plan = match (&args.from, &args.race) {
        (Some(file), _) => take_over(file, args.at)?,
        (_, Some(file)) => Plan::Race(files::load(file)?),
        _ => new_game(&args)?,
    };
    if let Some(path) = &args.record {
        let is_same_file = |other: &Path| {
            other.canonicalize().is_ok_and(|it| path.canonicalize().ok() == Some(it))
        };
        if files::is_standard_stream(path) || path.is_dir() {
            return Err(Problem::at(path, "--record needs the name of a file"));
        } else if args.from.iter().chain(&args.race).any(|original| is_same_file(original)) {
            return Err(Problem::at(
                path,
                "this is the game being played from; record to another file",
            ));
        }
        files::refuse_to_overwrite(path, args.force)?;
    }
    let destination = args.record.map(|path| Destination { path, replace: args.force });
    front::run(Start::Play(plan), Context::open(Home::locate(), destination), &args.screen)
}

fn new_game(args: &cli::Play) -> Result<Plan> {
    let needs_modern = args.mode.is_some() || args.level.is_some();
    let rules = args.rules.unwrap_or(if needs_modern { Rules::Modern } else { Rules::Classic });
    if needs_modern && rules == Rules::Classic {
        return Err(Problem::new("--mode and --level are for modern games; classic has neither"));
    }
    let (mode, level) = (args.mode.unwrap_or(Mode::Endless), args.level.unwrap_or(1));
    let setup = Setup { mode, level, ..Setup::new(rules, args.seed.unwrap_or(0)) };
    Ok(if args.seed.is_some() { Plan::Seeded(setup) } else { Plan::Fresh(setup) })
}

fn take_over(file: &Path, at: Option<u32>) -> Result<Plan> {
    let replay = files::load(file)?;
    Plan::take_over(&replay, replay.moment(tick_within(&replay, at))).ok_or_else(|| {
        let end = replay.last().tick();
        Problem::at(
            file,
            format!("the game is over at tick {end}; take over before then with --at"),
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
    let start = Start::Watch { replay: files::load(&file)?, speed: args.speed };
    front::run(start, Context::open(home, None), &args.screen)
}
