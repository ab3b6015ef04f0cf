//! `host --bot` and `join --bot`: a bot at one end of a link, in real time and with no window.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::app::paths::{is_standard_stream, shown};
use crate::app::replace::prepare;
use crate::app::{files, output, signals};
use crate::engine::{Seat, TICKS_PER_SECOND, Winner};
use crate::formats::recording::Writer;
use crate::home::problem::{Problem, Result};
use crate::render::figures::exact_time;
use crate::replay::Builder;
use crate::ui::Ticker;
use crate::versus::{BotLevel, Link, Lockstep, NETWORK_COUNTDOWN, Pilot};

const POLL: Duration = Duration::from_millis(4);
/// Time that is lost to a longer stall is dropped, as it is in a window.
const LONGEST_STEP: Duration = Duration::from_millis(100);
/// Keys that led to no lock are written this often.
const FLUSH_TICKS: u32 = TICKS_PER_SECOND / 2;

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
    let mut autosave = MatchAutosave::start(path, force, game.recorder().record());
    let may_replace = force || autosave.is_some();
    let played = play(&mut link, &mut game, level, &mut clock, |record| {
        if let Some(autosave) = &mut autosave {
            autosave.follow(record);
        }
    });
    drop(autosave);
    let replay = game.recorder().clone().into_replay();
    let saved = files::write_game(path, may_replace, &files::bytes_for(path, &replay));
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

/// The recording so far, which is what a kill leaves behind. The finished file takes its place, and
/// any failure to write is reported then.
struct MatchAutosave {
    writer: Writer,
    file: File,
    bytes_written: usize,
}

impl MatchAutosave {
    /// Returns `None` for a pipe or a device, which must get the game only once.
    fn start(path: &Path, force: bool, record: &Builder) -> Option<Self> {
        if is_standard_stream(path) || !matches!(prepare(path), Ok(Some(_))) {
            return None;
        }
        let writer = Writer::new(&record.header);
        files::write(path, force, writer.bytes()).ok()?;
        let file = File::options().append(true).open(path).ok()?;
        Some(Self { bytes_written: writer.bytes().len(), writer, file })
    }

    fn follow(&mut self, record: &Builder) {
        let now = record.now().tick;
        self.writer.follow(record);
        if now - self.writer.written_tick() >= FLUSH_TICKS {
            self.writer.flush(now);
        }
        // Whatever is not written now is tried again at the next call.
        let unwritten = &self.writer.bytes()[self.bytes_written..];
        if !unwritten.is_empty() {
            self.bytes_written += self.file.write(unwritten).unwrap_or(0);
        }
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

fn play(
    link: &mut Link,
    game: &mut Lockstep,
    level: BotLevel,
    clock: &mut Clock,
    mut save: impl FnMut(&Builder),
) -> Playing<()> {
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
        save(game.recorder().record());
        countdown = countdown.saturating_sub(elapsed);
    }
    Ok(())
}
