//! The commands that need no screen, run as a user runs them.

#[path = "../support/bot.rs"]
mod bot;
#[path = "../support/dice.rs"]
mod dice;
#[cfg(target_os = "linux")]
#[path = "../support/framed.rs"]
mod framed;
#[path = "../support/sandbox.rs"]
mod sandbox;

#[cfg(unix)]
mod against;
mod bless;
mod bots;
#[cfg(unix)]
mod checkout;
mod convert;
mod diff;
mod duel;
mod expects;
mod export;
mod fumen;
mod importing;
mod imports;
mod insights;
mod league;
#[cfg(target_os = "linux")]
mod limits;
mod list_and_tidy;
mod log;
mod matches;
mod network;
mod opening;
mod review;
mod rounds;
mod share;
mod share_moments;
mod show;
#[cfg(unix)]
mod shrink;
mod solve;
mod usage;
mod verify;
#[cfg(unix)]
mod writing;

use std::process::{Command, Stdio};

use sandbox::{PROGRAM, Sandbox};

const ONE_ROW: &str = "pieces IT\nboard\nXX....XXXX\nend\ndown 19 wait 1\n";

/// Polls for a condition. It gives up only so that a broken test ends.
#[cfg(unix)]
#[track_caller]
fn wait_until(what: &str, mut is_met: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if is_met() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("gave up waiting until {what}");
}

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            !format!("{out}{err}").chars().any(|c| c.is_control() && c != '\n'),
            "{out:?} {err:?}"
        );
        Self { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "no {words:?} in {self:#?}");
        self
    }

    #[track_caller]
    fn prints(self, words: &str) -> Self {
        assert!(self.out.contains(words), "no {words:?} in {self:#?}");
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Sandbox {
    fn run_args(&self, args: &[&str]) -> Run {
        Run::of(self.command(PROGRAM).args(args).stdin(Stdio::null()))
    }

    fn run(&self, line: &str) -> Run {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    /// `$B` is the program.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Run {
        Run::of(self.command("sh").env("B", PROGRAM).args(["-c", line]).stdin(Stdio::null()))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }
}
