//! Another program's bot, which may die, hang, flood or talk nonsense.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use wait4::Wait4;

use super::job_control::{self, clock};
use super::messages::{FromBot, ToBot, read_line};
use super::terms::Terms;
use super::traffic_log::{Pipe, TrafficLog};
use super::{command, process_tree};
use crate::app::output;
use crate::app::signals;
use crate::home::problem::{Problem, Result, cause};
use crate::text::{printable, quoted};

const POLL: Duration = Duration::from_millis(20);
/// How long the bot has to exit by itself.
const GRACE: Duration = Duration::from_millis(300);
/// So many lines that are not the answer are a flood.
const MOST_STRAY_LINES: usize = 10_000;
const MOST_REMARKS: usize = 1000;
const MOST_LOGGED_REMARKS: usize = 100_000;
const LONGEST_REMARK: u64 = 1000;

pub(super) struct Process {
    child: Child,
    /// Each pipe has a thread of its own, so that none can block the game.
    outbox: Option<Sender<String>>,
    inbox: Receiver<io::Result<Vec<u8>>>,
    remarks: JoinHandle<()>,
    timeout: Duration,
    log: TrafficLog,
    has_been_ended: bool,
}

impl Process {
    /// Signals must have been deferred, or one would leave the bot running.
    pub fn start(text: &str, terms: &Terms) -> Result<Self> {
        let (timeout, is_quiet) = (terms.timeout, terms.is_quiet);
        let refused = |why: &str| Problem::new(format!("the bot {}: {why}", quoted(text)));
        let mut command = command::parse(text).map_err(refused)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command
            .spawn()
            .map_err(|error| refused(&command::why_it_did_not_start(&command, &error)))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three are piped")
        };

        let (outbox, to_send) = mpsc::channel::<String>();
        std::thread::spawn(move || {
            to_send.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let ((received, inbox), log) = (mpsc::sync_channel(4), terms.log.clone());
        std::thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read_line(&mut stdout).transpose())
                .inspect(|line| {
                    if let Ok(line) = line {
                        log.add(Pipe::FromBot, line)
                    }
                })
                .try_for_each(|line| received.send(line))
        });
        let log = terms.log.clone();
        let remarks =
            std::thread::spawn(move || forward_stderr(BufReader::new(stderr), is_quiet, &log));
        job_control::let_run(&child);
        let log = terms.log.clone();
        Ok(Self {
            child,
            outbox: Some(outbox),
            inbox,
            remarks,
            timeout,
            log,
            has_been_ended: false,
        })
    }

    pub fn freeze(&self) {
        job_control::freeze(&self.child);
    }

    pub fn thaw(&self) {
        job_control::let_run(&self.child);
    }

    /// Ends the bot, and returns the processor time that it and its children took. `None` if the
    /// bot had ended by itself.
    pub fn end_and_measure(&mut self) -> Option<Duration> {
        // The count from waiting is finer, but it lacks any child that the bot does not wait for.
        let with_running_children = process_tree::processor_time(self.child.id());
        Some(self.end()?.max(with_running_children))
    }

    /// Ends the bot, and returns its own processor time with that of the children it waited for.
    fn end(&mut self) -> Option<Duration> {
        if std::mem::replace(&mut self.has_been_ended, true) {
            return None;
        }
        self.thaw();
        self.send(&ToBot::Quit);
        self.outbox = None;
        wait_briefly(|| self.remarks.is_finished() || signals::should_stop());
        job_control::kill(&self.child);
        let usage = self.child.kill().and_then(|()| self.child.wait4()).ok()?.rusage;
        Some(usage.utime + usage.stime)
    }

    /// If the bot has gone, waiting for its answer will say so.
    pub fn send(&self, message: &ToBot) {
        if let Some(outbox) = &self.outbox {
            let line = output::json(message);
            self.log.add(Pipe::ToBot, line.as_bytes());
            let _ = outbox.send(line);
        }
    }

    /// Waits for a message that `answer` takes. `wanted` names it.
    pub fn receive<T>(&mut self, wanted: &str, answer: impl Fn(FromBot) -> Option<T>) -> Result<T> {
        let (start, mut strays, mut ignored) = (clock(), 0, None);
        let failure = loop {
            if signals::should_stop() {
                return Err(Problem::new("interrupted"));
            } else if clock() - start > self.timeout {
                let advice = if ignored.is_none() { "; --timeout allows longer" } else { "" };
                break format!("sent no `{wanted}` in {:?}{advice}", self.timeout);
            } else if strays > MOST_STRAY_LINES {
                break format!("floods: it sent {MOST_STRAY_LINES} lines and no `{wanted}`");
            }
            let line = match self.inbox.recv_timeout(POLL) {
                Ok(Ok(line)) => line,
                Ok(Err(error)) => break format!("cannot be read: {}", cause(&error)),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => {
                    break format!("{} before its `{wanted}`", self.describe_exit());
                }
            };
            strays += 1;
            match serde_json::from_slice(&line) {
                _ if line.is_empty() => {}
                Ok(FromBot::Error { reason }) => {
                    break format!("refuses to play: {}", quoted(reason));
                }
                Ok(message) => {
                    if let Some(answer) = answer(message) {
                        return Ok(answer);
                    }
                    ignored = serde_json::from_slice::<serde_json::Value>(&line).ok();
                }
                Err(error) => {
                    break format!(
                        "sent {}, which is no message: {:.100}",
                        quoted(&line),
                        error.to_string()
                    );
                }
            }
        };
        let ignored = ignored.as_ref().and_then(|message| message["type"].as_str());
        let remark =
            ignored.map(|it| format!("; its message of the type {} was ignored", quoted(it)));
        Err(Problem::new(format!("the bot {failure}{}", remark.unwrap_or_default())))
    }

    fn describe_exit(&mut self) -> String {
        wait_briefly(|| {
            self.remarks.is_finished() && self.child.try_wait().is_ok_and(|it| it.is_some())
        });
        match self.child.try_wait() {
            Ok(Some(status)) => format!("ended ({status})"),
            _ => "closed its output".to_owned(),
        }
    }
}

fn wait_briefly(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < GRACE {
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Shows the bot's standard error to its author, as plain text and up to a limit.
fn forward_stderr(mut stderr: impl BufRead, is_quiet: bool, log: &TrafficLog) {
    for count in 0..MOST_LOGGED_REMARKS {
        let mut line = Vec::new();
        if !stderr
            .by_ref()
            .take(LONGEST_REMARK)
            .read_until(b'\n', &mut line)
            .is_ok_and(|len| len > 0)
        {
            return;
        }
        log.add(Pipe::StandardError, &line);
        match count {
            _ if is_quiet => {}
            0..MOST_REMARKS => {
                output::remark("bot", printable(String::from_utf8_lossy(&line).trim_end()))
            }
            MOST_REMARKS => output::note("the rest of the bot's standard error is left out"),
            _ => {}
        }
    }
    let _ = io::copy(&mut stderr, &mut io::sink());
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
