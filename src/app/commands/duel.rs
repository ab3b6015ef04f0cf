//! `blocktape duel`: checking the options, and playing and saving the games.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::duel_jobs::play_in_order;
use super::duel_report::{self, GameReport, LABELS, Standing};
use super::duel_solo::{self, SeedReport, SoloGame};
use super::duellist::{self, Duellist};
use crate::app::cli::{self, EntrantKind};
use crate::app::output::ProgressLine;
use crate::app::tbp::{self, TrafficLog};
use crate::app::{files, signals};
use crate::engine::{Mode, Seat, Setup};
use crate::home::problem::{Problem, Result};
use crate::replay::{Header, Origin, Players, Replay};
use crate::text::quoted;
use crate::versus::{Contestant, bot_match};

pub(super) fn run(args: &cli::Duel) -> Result<()> {
    let setup = args.game.setup(args.rules, Mode::Versus)?;
    let is_versus = setup.mode() == Mode::Versus;
    if is_versus && !args.games.is_multiple_of(2) {
        return Err(Problem::new("matches come in pairs, so --games needs an even number"));
    } else if !is_versus && args.sprt.is_some() {
        let mode = setup.mode();
        return Err(Problem::new(format!("--sprt tests matches, so it is for versus, not {mode}")));
    } else if !is_versus
        && [&args.a, &args.b].iter().any(|it| matches!(it.kind, EntrantKind::Level(_)))
    {
        return Err(Problem::new("a level plays only versus; use `builtin` or `builtin:EFFORT`"));
    }
    signals::defer_for_play();
    tbp::pass_on_ctrl_z();
    if let Some(folder) = &args.out {
        std::fs::create_dir_all(folder).map_err(|error| Problem::writing(folder, &error))?;
    }
    let labels: &[_] = if is_versus { &[None] } else { &LABELS.map(Some) };
    for path in (0..args.games)
        .flat_map(|n| labels.iter().filter_map(move |&label| file_of(n, label, args)))
    {
        files::refuse_to_overwrite(&path, args.force)?;
    }
    let log = TrafficLog::create(args.log.as_deref(), args.force)?;
    for (entrant, label) in [&args.a, &args.b].into_iter().zip(LABELS) {
        duellist::check_startup(entrant, args, log.labelled(&format!("check-{label}"))).map_err(
            |why| Problem::new(format!("{label}, {}, did not start: {why}", quoted(&entrant.name))),
        )?;
    }
    let played = if is_versus {
        let standing = play_matches(&setup, args, &log)?;
        duel_report::print(args, &standing)?;
        standing.games.len()
    } else {
        let seeds = play_seeds(&setup, args, &log)?;
        duel_solo::print(args, setup.kind(), &seeds)?;
        seeds.len()
    };
    if signals::should_stop() {
        return Err(Problem::new(format!("interrupted after {played} of {} games", args.games)));
    }
    Ok(())
}

/// A command thinks against the clock, so by default it has a core to spare and is not kept waiting.
fn jobs(args: &cli::Duel) -> u32 {
    let has_a_command =
        [&args.a, &args.b].iter().any(|bot| matches!(bot.kind, EntrantKind::Command));
    let cores_a_game = if has_a_command { 2 } else { 1 };
    args.jobs.unwrap_or_else(|| (rayon::current_num_threads() as u32 / cores_a_game).max(1))
}

fn play_matches(setup: &Setup, args: &cli::Duel, log: &TrafficLog) -> Result<Standing> {
    let progress = ProgressLine::new(Some(args.games.into()), "games");
    let mut standing = Standing::new(args.sprt);
    let play = |n| play_a_match(n, setup, args, log);
    play_in_order(args.games, jobs(args), play, |(game, replay)| {
        save(&replay, game.file.as_deref(), args)?;
        standing.add(game);
        progress.set_status(|| standing.to_string());
        progress.advance(1);
        Ok(if standing.verdict().is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    Ok(standing)
}

fn play_seeds(setup: &Setup, args: &cli::Duel, log: &TrafficLog) -> Result<Vec<SeedReport>> {
    let progress = ProgressLine::new(Some(args.games.into()), "games");
    let mut seeds = Vec::new();
    let play = |n| play_alone(n, setup, args, log);
    play_in_order(args.games, jobs(args), play, |seed| {
        seeds.push(seed);
        progress.set_status(|| duel_solo::running_result(args, setup.kind(), &seeds));
        progress.advance(1);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(seeds)
}

/// Returns a name such as `game-07`, or `game-07-A` for one of the bots. The names sort in the order of the games.
fn name_of(game: u32, label: Option<&str>, args: &cli::Duel) -> String {
    let (digits, label) = (args.games.to_string().len(), label.map(|it| format!("-{it}")));
    format!("game-{:0digits$}{}", game + 1, label.unwrap_or_default())
}

fn file_of(game: u32, label: Option<&str>, args: &cli::Duel) -> Option<PathBuf> {
    Some(args.out.as_ref()?.join(name_of(game, label, args) + ".replay"))
}

fn save(replay: &Replay, file: Option<&Path>, args: &cli::Duel) -> Result<()> {
    file.map_or(Ok(()), |path| files::write_game(path, args.force, &replay.to_recording()))
}

fn play_a_match(
    n: u32,
    setup: &Setup,
    args: &cli::Duel,
    log: &TrafficLog,
) -> Result<(GameReport, Replay)> {
    let (seed, seat_of_a) = (args.seed.wrapping_add((n / 2).into()), Seat::BOTH[n as usize % 2]);
    let entrants = Seat::BOTH.map(|seat| if seat == seat_of_a { &args.a } else { &args.b });
    let start = |seat: Seat| {
        let label = LABELS[usize::from(seat != seat_of_a)];
        Duellist::start(entrants[seat], args, log.labelled(&name_of(n, Some(label), args)))
    };
    let mut bots = [start(Seat::One)?, start(Seat::Two)?];
    let names = Seat::BOTH.map(|seat| bots[seat].name().unwrap_or(&entrants[seat].name));
    let players = Players::named(names, Seat::One);
    let setup =
        setup.clone().with_seed(seed).with_players(2).map_err(|it| Problem::new(it.message))?;
    let header = Header { players, ..Header::new(setup, Origin::Scripted) };
    let contestants =
        bots.each_mut().map(|bot| Contestant { pieces_a_second: bot.pieces_a_second, bot });
    let (replay, end) = bot_match(header, contestants, args.pieces);
    let (usages, of_a_and_b) = (bots.map(Duellist::end), [seat_of_a, seat_of_a.other()]);
    let report = GameReport {
        number: n + 1,
        seed,
        seat_of_a,
        end,
        file: file_of(n, None, args),
        games: of_a_and_b.map(|seat| replay.without_checks().seen_from(seat).last()),
        usages: of_a_and_b.map(|seat| usages[seat]),
    };
    Ok((report, replay))
}

fn play_alone(n: u32, setup: &Setup, args: &cli::Duel, log: &TrafficLog) -> Result<SeedReport> {
    let setup = setup.clone().with_seed(args.seed.wrapping_add(n.into()));
    let play = |entrant: &cli::Entrant, label: &str| {
        let log = log.labelled(&name_of(n, Some(label), args));
        let outcome = duellist::play_alone(entrant, &setup, args, log)?;
        let file = file_of(n, Some(label), args);
        if !signals::should_stop() {
            save(&outcome.replay, file.as_deref(), args)?;
        }
        Ok(SoloGame::of(outcome, file))
    };
    Ok(SeedReport {
        seed: setup.seed(),
        games: [play(&args.a, LABELS[0])?, play(&args.b, LABELS[1])?],
    })
}
