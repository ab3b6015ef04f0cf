//! The real program in a real window and a real terminal.
#![cfg(target_os = "linux")]

#[path = "../support/bot.rs"]
mod bot;
#[path = "../support/sandbox.rs"]
mod sandbox;

mod desktop;
mod faults;
#[cfg(feature = "gamepad")]
mod gamepad;
mod journeys;
mod pty;
#[cfg(feature = "sound")]
mod sound;
mod terminal;
mod terminal_keys;

use std::process::Command;
use std::time::{Duration, Instant};

use blocktape::Replay;
use sandbox::Sandbox;

/// The timeout only ends a broken test. It is long enough for a loaded machine.
const TIMEOUT: Duration = Duration::from_secs(60);

#[track_caller]
fn wait_until(what: &str, mut is_met: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_met() {
        assert!(start.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(15));
    }
}

fn signal(process: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

fn is_stopped(process: u32) -> bool {
    std::fs::read_to_string(format!("/proc/{process}/status")).unwrap().contains("T (stopped)")
}

/// Returns a game's actions in order, without their times.
fn actions(replay: &Replay) -> Vec<String> {
    replay.inputs().iter().map(|input| input.action().to_string()).collect()
}

/// Returns a game's actions without repeats. On a loaded machine, a tap may last long enough to repeat.
fn presses(replay: &Replay) -> Vec<String> {
    let presses = replay.inputs().iter().filter(|input| !input.is_repeat());
    presses.map(|input| input.action().to_string()).collect()
}

impl Sandbox {
    /// A fresh game's seed is random, so a test that fails prints its games.
    fn print_games_on_failure(&self) {
        if std::thread::panicking() {
            for game in self.recordings() {
                println!("{}", game.to_script());
            }
        }
    }

    /// Returns the recordings, oldest first, leaving out any whose header is not written yet.
    fn recordings(&self) -> Vec<Replay> {
        let mut names = self.names("home/replays");
        names.sort_by_key(|name| name.replace(".replay", ""));
        let load = |name: &String| {
            Replay::load(self.read(&format!("home/replays/{name}")).as_slice()).ok()
        };
        names.iter().filter_map(load).collect()
    }

    /// Waits until the latest recording, as it is on disk, passes the test.
    #[track_caller]
    fn recorded(&self, what: &str, test: impl Fn(&Replay) -> bool) -> Replay {
        wait_until(what, || self.recordings().last().is_some_and(&test));
        self.recordings().pop().unwrap()
    }
}
