//! `blocktape duel`: playing the games, on every core.

use std::path::PathBuf;

use rayon::prelude::*;

use super::duel_report::{self, GameReport, LABELS};
use super::duel_solo::{self, SeedReport, SoloGame};
use super::duellist::{self, Duellist};
use crate::app::cli::{self, EntrantKind};
use crate::app::output::ProgressLine;
use crate::app::tbp::{self, TrafficLog};
use crate::app::{files, signals};
use crate::engine::{Mode, Rules, Seat, Setup};
use crate::home::problem::{Problem, Result};
use crate::replay::{Header, Origin, Players, Replay};
use crate::text::quoted;
use crate::versus::{Contestant, bot_match};

pub(super) fn run(args: &cli::Duel) -> Result<()> {
    let setup = args.game.setup(Rules::Modern, Mode::Versus)?;
    let is_versus = setup.mode() == Mode::Versus;
    if is_versus && !args.games.is_multiple_of(2) {
        return Err(Problem::new("matches come in pairs, so --games needs an even number"));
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
        let games = play_each(args, |n| play_a_match(n, &setup, args, &log))?;
        duel_report::print(args, &games)?;
        games.len()
    } else {
        let seeds = play_each(args, |n| play_alone(n, &setup, args, &log))?;
        duel_solo::print(args, setup.kind(), &seeds)?;
        seeds.len()
    };
    if signals::should_stop() {
        return Err(Problem::new(format!("interrupted after {played} of {} games", args.games)));
    }
    Ok(())
}

/// Calls `play` with each game's number from 0, and leaves out those that were interrupted.
fn play_each<T: Send>(args: &cli::Duel, play: impl Fn(u32) -> Result<T> + Sync) -> Result<Vec<T>> {
    let progress = ProgressLine::new(Some(args.games.into()), "games");
    let unless_interrupted = |n: u32| {
        let report = (!signals::should_stop()).then(|| play(n))?;
        progress.advance(1);
        (!signals::should_stop()).then_some(report)
    };
    (0..args.games).into_par_iter().with_max_len(1).filter_map(unless_interrupted).collect()
}

/// Returns a name such as `game-07`, or `game-07-A` for one of the bots. The names sort in the order of the games.
fn name_of(game: u32, label: Option<&str>, args: &cli::Duel) -> String {
    let (digits, label) = (args.games.to_string().len(), label.map(|it| format!("-{it}")));
    format!("game-{:0digits$}{}", game + 1, label.unwrap_or_default())
}

fn file_of(game: u32, label: Option<&str>, args: &cli::Duel) -> Option<PathBuf> {
    Some(args.out.as_ref()?.join(name_of(game, label, args) + ".replay"))
}

fn save(replay: &Replay, file: Option<PathBuf>, args: &cli::Duel) -> Result<Option<PathBuf>> {
    if let Some(path) = &file
        && !signals::should_stop()
    {
        files::write_game(path, args.force, &replay.to_recording())?;
    }
    Ok(file)
}

fn play_a_match(n: u32, setup: &Setup, args: &cli::Duel, log: &TrafficLog) -> Result<GameReport> {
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
    Ok(GameReport {
        number: n + 1,
        seed,
        seat_of_a,
        end,
        file: save(&replay, file_of(n, None, args), args)?,
        games: of_a_and_b.map(|seat| replay.without_checks().seen_from(seat).last()),
        usages: of_a_and_b.map(|seat| usages[seat]),
    })
}

fn play_alone(n: u32, setup: &Setup, args: &cli::Duel, log: &TrafficLog) -> Result<SeedReport> {
    let setup = setup.clone().with_seed(args.seed.wrapping_add(n.into()));
    let play = |entrant: &cli::Entrant, label: &str| {
        let log = log.labelled(&name_of(n, Some(label), args));
        let outcome = duellist::play_alone(entrant, &setup, args, log)?;
        let file = save(&outcome.replay, file_of(n, Some(label), args), args)?;
        Ok(SoloGame::of(outcome, file))
    };
    Ok(SeedReport {
        seed: setup.seed(),
        games: [play(&args.a, LABELS[0])?, play(&args.b, LABELS[1])?],
    })
}
