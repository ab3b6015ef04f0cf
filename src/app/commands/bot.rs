//! `blocktape bot` and `blocktape tbp`

use std::time::Duration;

use super::{new_game, position};
use crate::app::output::{self, Progress};
use crate::app::paths::{is_standard_stream, shown};
use crate::app::tbp::{self, Guest, Terms};
use crate::app::{cli, files, signals};
use crate::engine::{Game, Mode, Rules, TICKS_PER_SECOND};
use crate::home::problem::{Problem, Result};
use crate::replay::{Input, Recorder, Replay};
use crate::search::bot::{Aim, Bot};
use crate::search::{Stack, moves, timing};
use crate::text::counted;

pub(super) fn serve(args: &cli::Effort) -> Result<()> {
    tbp::serve(std::io::stdin().lock(), args.effort, output::print)
}

pub(super) fn run(args: &cli::Bot) -> Result<()> {
    let past: Replay = match &args.from {
        Some(file) => position::load_modern(file, &args.side, &args.when)?,
        None if args.when.is_given() => {
            return Err(Problem::new(
                "--at and --piece say where to play on from, so they need --from",
            ));
        }
        None => {
            let mode = args.mode.unwrap_or(if args.garbage.is_some() {
                Mode::Dig
            } else {
                Mode::Marathon
            });
            new_game::setup(Rules::Modern, Some(mode), args.garbage, args.level)?
                .with_seed(args.seed.unwrap_or(0))
                .into()
        }
    };
    let mode = past.setup().mode();
    if let Some(file) = &args.from
        && !past.last().is_playing()
    {
        return Err(Problem::at(file, "the game has ended, so there is nothing to play"));
    } else if matches!(mode, Mode::Endless | Mode::Practice | Mode::Versus) && args.pieces.is_none()
    {
        return Err(Problem::new(format!(
            "{mode} has no end, so say how long to play with --pieces"
        )));
    }
    // A long search must not be cut short before the game is saved.
    signals::defer_for_play();
    files::check_output_for_a_game(&args.out, args.force)?;
    let terms = Terms {
        thinking: Duration::from_millis(args.think),
        timeout: args.timeout,
        has_bags: past.setup().pieces().is_empty(),
        is_strict: args.strict,
        is_quiet: false,
    };
    if args.tbp.is_some() {
        tbp::pass_on_ctrl_z();
    }
    let mut guest = args.tbp.as_ref().map(|command| Guest::start(command, terms)).transpose()?;

    let mut recorder = Recorder::new(&past);
    let outcome = play(args, guest.as_mut(), &mut recorder);
    if let Some(all @ [first, ..]) = guest.map(|it| it.illegal_first_choices).as_deref() {
        let choices = counted(all.len(), "first choice");
        output::warn(format_args!(
            "{choices} of the bot could not be played, so later ones were; --strict stops at the first, {first}"
        ));
    }
    let (game, replay) = (recorder.game().clone(), recorder.into_replay());
    let saved = files::write_game(&args.out, args.force, &files::bytes_for(&args.out, &replay));
    if let Err(problem) = outcome {
        saved.inspect_err(|_| output::error(&problem))?;
        let (pieces, out) = (counted(game.pieces(), "piece"), shown(&args.out));
        let place = if is_standard_stream(&args.out) {
            "was printed".to_owned()
        } else {
            format!("is in {out}")
        };
        return Err(Problem::new(format!("{problem}; the game so far, of {pieces}, {place}")));
    }
    saved?;
    if is_standard_stream(&args.out) {
        return Ok(());
    }
    let (pieces, lines) = (counted(game.pieces(), "piece"), counted(game.lines(), "line"));
    let (out, status, attack, score) =
        (shown(&args.out), game.status(), game.attack(), game.score());
    output::print(format!("{out}: {status}, {pieces}, {lines}, attack {attack}, score {score}\n"))
}

fn play(args: &cli::Bot, mut guest: Option<&mut Guest>, recorder: &mut Recorder) -> Result<()> {
    let mode = recorder.record().header.setup.mode();
    let mut bot = Bot::new(Aim::of(mode), args.effort.effort);
    // Rounding the running time, not each piece's, keeps the pace true.
    let time_for =
        |pieces: u32| (f64::from(pieces) * f64::from(TICKS_PER_SECOND) / args.pace).round() as u32;
    let last_piece = recorder.game().pieces().saturating_add(args.pieces.unwrap_or(u32::MAX));
    let progress = Progress::new(args.pieces.map(u64::from), "pieces");
    while recorder.game().is_playing() && recorder.game().pieces() < last_piece {
        if signals::should_stop() {
            return Err(Problem::new("interrupted"));
        }
        let (game, before) = (recorder.game(), recorder.record().now());
        let ticks = time_for(game.pieces() + 1) - time_for(game.pieces());
        let inputs: Option<Vec<Input>> = match &mut guest {
            Some(guest) if has_its_whole_turn(game) => {
                timing::timed(guest.choose(game)?, game, ticks)
            }
            Some(_) => {
                output::note(
                    "the protocol cannot tell of a piece that is on its way, so the built-in bot places this one",
                );
                bot.next_keys(game, ticks)
            }
            None => bot.next_keys(game, ticks),
        };
        timing::record(&inputs.unwrap_or_default(), recorder);
        if recorder.record().now() == before {
            return Err(Problem::new("the recording can hold no more"));
        }
        progress.advance(1);
    }
    Ok(())
}

fn has_its_whole_turn(game: &Game) -> bool {
    let from_the_spawn = game.piece().map_or(0, |piece| Stack::of(game).placements(piece).len());
    game.may_hold() && moves(game).iter().filter(|step| !step.holds).count() >= from_the_spawn
}
