//! `host --bot` and `join --bot`: a bot at one end of a link, in real time and with no window.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::app::paths::{is_standard_stream, shown};
use crate::app::{files, output, signals};
use crate::engine::{Seat, Winner};
use crate::home::problem::{Problem, Result};
use crate::render::figures::exact_time;
use crate::ui::Ticker;
use crate::versus::{BotLevel, Link, Lockstep, NETWORK_COUNTDOWN, Pilot};

const POLL: Duration = Duration::from_millis(4);
/// Time that is lost to a longer stall is dropped, as it is in a window.
const LONGEST_STEP: Duration = Duration::from_millis(100);

type Playing<T> = std::result::Result<T, String>;

pub(super) fn play_one_match(
    mut link: Link,
    level: BotLevel,
    path: &Path,
    force: bool,
) -> Result<()> {
    signals::defer_for_play();
    let mut clock = Clock(Instant::now());
    let mut game = meet(&mut link, &mut clock).map_err(Problem::new)?;
    let played = play(&mut link, &mut game, level, &mut clock);
    let replay = game.recorder().clone().into_replay();
    let saved = files::write_game(path, force, &files::bytes_for(path, &replay));
    drop(link);
    let (last, file) = (replay.last(), shown(path));
    let (time, players) = (exact_time(last.tick()), &replay.header().players);
    let result = match (last.winner().map(Winner::seat), played) {
        (None, Err(why)) => {
            saved.inspect_err(|_| output::error(&why))?;
            return Err(Problem::new(format!("{why}; the match up to {time} is in {file}")));
        }
        (Some(Some(seat)), _) => format!("player {seat}, {}, wins", players.label(seat)),
        _ => "a draw".to_owned(),
    };
    saved?;
    if is_standard_stream(path) {
        Ok(())
    } else {
        output::print(format!("{file}: {result} at {time}\n"))
    }
}

struct Clock(Instant);

impl Clock {
    /// Waits a moment, and returns the time since the last call.
    fn step(&mut self) -> Playing<Duration> {
        if signals::should_stop() {
            return Err("interrupted".to_owned());
        }
        std::thread::sleep(POLL);
        let now = Instant::now();
        Ok((now - std::mem::replace(&mut self.0, now)).min(LONGEST_STEP))
    }
}

fn meet(link: &mut Link, clock: &mut Clock) -> Playing<Lockstep> {
    link.say_ready(rand::random(), true);
    loop {
        link.listen(clock.step()?, None)?;
        if let Some(mut header) = link.take_start() {
            // The file is nobody's own, so both ends write the very same bytes.
            header.players.own_seat = Seat::One;
            return Ok(Lockstep::new(header));
        }
    }
}

fn play(link: &mut Link, game: &mut Lockstep, level: BotLevel, clock: &mut Clock) -> Playing<()> {
    // Two bots of one level would otherwise mirror each other for ever.
    let lag = if link.seat == Seat::Two { 0.5 } else { 0.0 };
    let (mut bot, mut pilot) = (level.bot(), Pilot::new(level.pieces_a_second(), lag));
    let (mut countdown, mut ticker) = (NETWORK_COUNTDOWN, Ticker::default());
    while !game.has_ended() {
        let elapsed = clock.step()?;
        link.listen(elapsed, Some(game))?;
        for _ in 0..ticker.ticks_in(elapsed.saturating_sub(countdown)) {
            pilot.play_with(&mut bot, game, link.seat)?;
            link.run_a_tick(game);
        }
        countdown = countdown.saturating_sub(elapsed);
    }
    Ok(())
}
