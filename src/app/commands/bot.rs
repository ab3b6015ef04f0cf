//! `blocktape bot` and `blocktape tbp`

use std::time::Duration;

use super::position;
use super::solo::{BUILT_IN_NAME, Solo};
use crate::app::output::{self, ProgressLine};
use crate::app::paths::{is_standard_stream, shown};
use crate::app::tbp::{self, Guest, Terms, TrafficLog};
use crate::app::{cli, files, signals};
use crate::engine::Mode;
use crate::home::problem::{Problem, Result};
use crate::replay::{Recorder, Replay};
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
            args.game.setup(args.rules, Mode::Marathon)?.with_seed(args.seed.unwrap_or(0)).into()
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
    let recorder = Recorder::new(&past);
    let terms = Terms {
        rules: recorder.game().rules(),
        has_bags: past.setup().pieces().is_empty(),
        is_strict: args.strict,
        log: TrafficLog::create(args.log.as_deref(), args.force)?,
        ..Terms::new(Duration::from_millis(args.think), args.timeout)
    };
    if args.tbp.is_some() {
        tbp::pass_on_ctrl_z();
    }
    let mut guest = args.tbp.as_ref().map(|command| Guest::start(command, terms)).transpose()?;

    let name = guest.as_ref().map_or(BUILT_IN_NAME, |it| it.name.as_deref().unwrap_or_default());
    let mut recorder = recorder.played_by(name);
    let progress = ProgressLine::new(args.pieces.map(u64::from), "pieces");
    let solo = Solo {
        guest: guest.as_mut(),
        effort: args.effort.effort,
        network: None,
        pieces_a_second: args.pace,
        pieces: args.pieces.unwrap_or(u32::MAX),
    };
    let outcome = solo.play(&mut recorder, || progress.advance(1));
    drop(progress);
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
