//! `blocktape duel`: playing the matches.

use std::path::PathBuf;
use std::time::Duration;

use cpu_time::ThreadTime;
use rayon::prelude::*;

use super::duel_report::{Effort, GameReport, print_json, print_text};
use crate::app::cli::{self, Entrant, EntrantKind};
use crate::app::output::Progress;
use crate::app::tbp::{self, Guest, Terms};
use crate::app::{files, signals};
use crate::engine::{Seat, Setup};
use crate::home::problem::{Problem, Result};
use crate::replay::{Header, Origin, Players};
use crate::search::Move;
use crate::versus::{BuiltInBot, Contestant, Sight, VersusBot, bot_match};

pub(super) fn run(args: &cli::Duel) -> Result<()> {
    signals::defer_for_play();
    tbp::pass_on_ctrl_z();
    if let Some(folder) = &args.out {
        std::fs::create_dir_all(folder).map_err(|error| Problem::writing(folder, &error))?;
    }
    for path in (0..args.games).filter_map(|n| file_of(n, args)) {
        files::refuse_to_overwrite(&path, args.force)?;
    }
    let progress = Progress::new(Some(args.games.into()), "games");
    let play_and_count = |n: u32| play(n, args).inspect(|_| progress.advance(1));
    let games: Result<Vec<_>> =
        (0..args.games).into_par_iter().with_max_len(1).map(play_and_count).collect();
    drop(progress);
    let games: Vec<GameReport> = games?.into_iter().flatten().collect();
    if args.json { print_json(args, &games) } else { print_text(args, &games) }?;
    if signals::should_stop() {
        return Err(Problem::new(format!(
            "interrupted after {} of {} games",
            games.len(),
            args.games
        )));
    }
    Ok(())
}

/// The names sort in the order of the games.
fn file_of(game: u32, args: &cli::Duel) -> Option<PathBuf> {
    let digits = args.games.to_string().len();
    Some(args.out.as_ref()?.join(format!("game-{:0digits$}.replay", game + 1)))
}

/// Plays the n-th game, from 0. It gives `None` if it was interrupted.
fn play(n: u32, args: &cli::Duel) -> Result<Option<GameReport>> {
    if signals::should_stop() {
        return Ok(None);
    }
    let (seed, seat_of_a) = (args.seed.wrapping_add((n / 2).into()), Seat::BOTH[n as usize % 2]);
    let entrants = Seat::BOTH.map(|seat| if seat == seat_of_a { &args.a } else { &args.b });
    let mut bots = [Duellist::start(entrants[0], args)?, Duellist::start(entrants[1], args)?];
    let names = Seat::BOTH.map(|seat| bots[seat].name().unwrap_or(&entrants[seat].name));
    let players = Players::named(names, Seat::One);
    let header = Header { players, ..Header::new(Setup::of_a_match(seed), Origin::Scripted) };
    let contestants =
        bots.each_mut().map(|bot| Contestant { pieces_a_second: bot.pieces_a_second, bot });
    let (replay, end) = bot_match(header, contestants, args.pieces);
    let efforts = bots.map(Duellist::end);
    if signals::should_stop() {
        return Ok(None);
    }
    let file = file_of(n, args);
    if let Some(path) = &file {
        files::write_game(path, args.force, &replay.to_recording())?;
    }
    let of_a_and_b = [seat_of_a, seat_of_a.other()];
    Ok(Some(GameReport {
        number: n + 1,
        seed,
        seat_of_a,
        end,
        file,
        games: of_a_and_b.map(|seat| replay.without_checks().seen_from(seat).last()),
        efforts: of_a_and_b.map(|seat| efforts[seat]),
    }))
}

/// A bot for one match, with a count of what it takes.
struct Duellist {
    bot: AnyBot,
    pieces_a_second: f64,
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
    fn start(entrant: &Entrant, args: &cli::Duel) -> Result<Self> {
        let (bot, pieces_a_second) = match entrant.kind {
            EntrantKind::BuiltIn { effort } => {
                (AnyBot::BuiltIn(BuiltInBot::with_effort(effort), Duration::ZERO), args.pace)
            }
            EntrantKind::Level(level) => {
                (AnyBot::BuiltIn(level.bot(), Duration::ZERO), level.pieces_a_second())
            }
            EntrantKind::Command => {
                let (thinking, timeout) = (Duration::from_millis(args.think), args.timeout);
                let terms =
                    Terms { thinking, timeout, has_bags: true, is_strict: false, is_quiet: false };
                let mut guest = Box::new(Guest::launch(&entrant.name, terms)?);
                (guest.greet().map_or_else(AnyBot::Failed, |()| AnyBot::Guest(guest)), args.pace)
            }
        };
        Ok(Self { bot, pieces_a_second, moves: 0 })
    }

    fn name(&self) -> Option<&str> {
        let AnyBot::Guest(guest) = &self.bot else { return None };
        guest.name.as_deref().filter(|name| !name.is_empty())
    }

    fn end(self) -> Option<Effort> {
        let time = match self.bot {
            AnyBot::BuiltIn(_, time) => time,
            AnyBot::Guest(guest) => guest.end()?,
            AnyBot::Failed(_) => return None,
        };
        Some(Effort { time, moves: self.moves })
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
