//! Printing that never panics, whatever has become of the other end.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use crate::home::problem::{Problem, Result, cause};

/// Quick commands finish before a bar is worth drawing.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

/// Writes to standard output. A reader that has gone away is no error; a full disk is.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write to standard output: {}", cause(&error))))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    print(json(value))
}

/// One whole line.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data is always valid JSON") + "\n"
}

pub(crate) fn remark(kind: &str, message: impl Display) {
    // With standard error gone too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

pub(crate) fn error(message: impl Display) {
    remark("error", message);
}

pub(crate) fn warn(message: impl Display) {
    remark("warning", message);
}

pub(crate) fn note(message: impl Display) {
    remark("note", message);
}

pub(crate) fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// A bar on standard error, if that is a terminal. It goes when dropped.
pub(crate) struct ProgressLine {
    bar: ProgressBar,
    on_a_terminal: bool,
}

impl ProgressLine {
    /// With no total, it only counts.
    pub fn new(total: Option<u64>, unit: &str) -> Self {
        let template = match total {
            Some(_) => format!("[{{bar:20}}] {{pos}}/{{len}} {unit}{{wide_msg}}"),
            None => format!("{{pos}} {unit}"),
        };
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style.progress_chars("=> ")),
            on_a_terminal: io::stderr().is_terminal(),
        }
    }

    /// Shows this text after the count, in a bar that has a total.
    pub fn set_status(&self, status: impl FnOnce() -> String) {
        if self.on_a_terminal {
            self.bar.set_message(format!("; {}", status()));
        }
    }

    pub fn advance(&self, amount: u64) {
        if self.on_a_terminal && self.bar.is_hidden() && self.bar.elapsed() > PROGRESS_DELAY {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(amount);
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
