//! The title menu, `blocktape play` and `blocktape replay`.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{now, open_home, position, versus};
use crate::app::local_files::LocalFiles;
use crate::app::network::ThisMachine;
use crate::app::paths::is_standard_stream;
use crate::app::{cli, files, front};
use crate::engine::{Mode, Rules};
use crate::home::dates;
use crate::home::problem::{Problem, Result};
use crate::home::{Destination, Home};
use crate::ui::{
    AnalysisPlan, Context, NoTakeOver, Plan, Platform, Reply, Runner, Start, Viewing,
    steps_to_answer,
};

struct Threads;

impl Runner for Threads {
    fn send(&self, request: Vec<u8>, reply: Reply) {
        let mut step = steps_to_answer(request);
        std::thread::spawn(move || while reply.work(&mut step) {});
    }

    fn workers(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }
}

fn context_of(home: Home) -> Context {
    let platform = Platform {
        clock: Box::new(now),
        random: Box::new(rand::random),
        runner: Box::new(Threads),
        network: Box::new(ThisMachine),
        files: Some(Box::new(LocalFiles)),
    };
    Context::new(home, platform)
}

pub(super) fn run(start: Start, home: Home, front_end: &cli::FrontEnd) -> Result<()> {
    front::run(start, context_of(home), front_end)
}

pub(super) fn menu(terminal: bool) -> Result<()> {
    run(Start::Menu, open_home(), &cli::FrontEnd { scale: None, terminal })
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
            Plan::from_fumen(text, args.rules.unwrap_or(Rules::Modern))
                .map_err(|why| Problem::new(format!("--fumen: {why}")))?,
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
    let (home, _pipe) = home_for(&args.session)?;
    run(start, home, &args.session.front_end)
}

/// Opens the home, with its games sent where `--record` says. If that is a pipe, it is held open.
pub(super) fn home_for(
    cli::Session { record, force, .. }: &cli::Session,
) -> Result<(Home, Option<File>)> {
    if let Some(path) = record {
        if is_standard_stream(path) || path.is_dir() {
            return Err(Problem::at(path, "--record needs the name of a file"));
        }
        files::refuse_to_overwrite(path, *force)?;
    }
    // Opening a pipe waits for its reader, which must happen while Ctrl-C still works.
    let pipe = record.as_ref().filter(|path| path.exists() && !path.is_file());
    let pipe = pipe.and_then(|path| File::options().write(true).open(path).ok());
    let mut home = open_home();
    if let Some(path) = record {
        home.record_to(Destination::new(path.clone(), *force));
    }
    Ok((home, pipe))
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
    let mut home = open_home();
    let file = args.file.map_or_else(|| latest_recording(&mut home), Ok)?;
    let (path, side) = (position::locate(&file), &args.side);
    let bytes = files::read(&path)?;
    let mut opened = files::open_bytes(&path, &bytes)?;
    let is_in_replays = path.starts_with(&home.paths().replays);
    let start = if opened.games.len() > 1 && side.round.is_none() && !args.when.is_given() {
        for replay in opened.games.iter_mut().filter_map(|game| game.replay.as_mut().ok()) {
            *replay = position::as_chosen(replay.clone(), &file, side)?;
        }
        Start::Rounds(opened.games)
    } else {
        let game = opened.games.get(usize::from(side.round.unwrap_or(1)) - 1);
        let to_keep = game.filter(|_| !is_in_replays).map(|it| (it.played_at, it.round));
        let replay = position::round_of(&path, &opened.into(), side.round)?;
        let replay = position::as_chosen(replay, &file, side)?;
        let paused_at = args.when.is_given().then(|| position::moment(&replay, &args.when));
        position::note_the_comment(&replay);
        if paused_at.is_none() && AnalysisPlan::suits(&replay) {
            Start::Analyse(AnalysisPlan::of(replay).opened_at(to_keep))
        } else {
            Start::Watch(Viewing {
                speed: args.speed,
                paused_at,
                opened: to_keep,
                ..Viewing::of(replay)
            })
        }
    };
    let mut context = context_of(home);
    if !is_in_replays {
        context.home.workspace.save_last_opened(&bytes);
    }
    front::run(start, context, &args.front_end)
}

fn latest_recording(home: &mut Home) -> Result<PathBuf> {
    home.try_refresh()?;
    let latest = home.games.all().first().map(|game| home.games.path_of(game));
    latest.ok_or_else(|| {
        Problem::at(&home.paths().replays, "no recordings yet; play a game, or name a file")
    })
}
