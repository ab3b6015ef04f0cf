//! Turning signals into an orderly stop, or an orderly pause.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::signal;
use signal_hook::flag;

use super::output;

/// How long a command has to stop by itself.
const GRACE: Duration = Duration::from_millis(700);
const WATCH_PERIOD: Duration = Duration::from_millis(100);

/// Raises the flag whenever the signal comes, unless whoever started us has it ignored, as `nohup` does.
fn catch(number: i32, raised: &Arc<AtomicBool>) {
    if !is_ignored(number) {
        // If a handler cannot be set, the signal kills as usual, which files are built to survive.
        let _ = flag::register(number, Arc::clone(raised));
    }
}

/// Only Linux tells this without a call that is unsafe.
fn is_ignored(number: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|hex| u128::from_str_radix(hex.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (number - 1) & 1 == 1)
}

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let (stop, interrupted) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
    // A second Ctrl-C kills, whatever is stuck. Hang-ups come in pairs, so they get no such rule.
    if !is_ignored(signal::SIGINT) {
        let _ = flag::register_conditional_default(signal::SIGINT, Arc::clone(&interrupted));
    }
    catch(signal::SIGINT, &interrupted);
    for number in [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
        #[cfg(unix)]
        signal::SIGQUIT,
    ] {
        catch(number, &stop);
    }
    std::thread::spawn(end_a_stuck_command);
    stop
});

static IS_PLAYING: AtomicBool = AtomicBool::new(false);

/// A call that is blocked, as on a pipe, never gets to ask [`should_stop`].
fn end_a_stuck_command() {
    while !IS_PLAYING.load(Ordering::Relaxed) {
        if should_stop() {
            std::thread::sleep(GRACE);
            output::error("interrupted");
            std::process::exit(2);
        }
        std::thread::sleep(WATCH_PERIOD);
    }
}

/// From now on these signals no longer kill: the caller must finish soon, or ask [`should_stop`].
pub(crate) fn defer() {
    LazyLock::force(&STOP);
}

/// Like [`defer`], but with no time limit, since there may be a game to save on a slow disk.
pub(crate) fn defer_for_play() {
    IS_PLAYING.store(true, Ordering::Relaxed);
    defer();
}

/// Whether one has come. The first call defers them too.
pub(crate) fn should_stop() -> bool {
    STOP.load(Ordering::Relaxed)
}

/// Makes a write past the file size limit an error like any full disk, instead of a kill.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal::SIGXFSZ, Arc::default());
}

/// The flag is raised whenever the terminal changes its size.
pub(crate) fn flag_for_resizing() -> Arc<AtomicBool> {
    let raised = Arc::default();
    #[cfg(unix)]
    catch(signal::SIGWINCH, &raised);
    raised
}

/// A shell's Ctrl-Z and `fg`. Systems without them never raise these flags.
#[derive(Default)]
pub(crate) struct JobControl {
    asked: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
    is_by_key: Cell<bool>,
}

impl JobControl {
    /// From now on the process stops only by [`suspend`](Self::suspend).
    pub fn take() -> Self {
        let jobs = Self::default();
        #[cfg(unix)]
        for (number, raised) in [(signal::SIGTSTP, &jobs.asked), (signal::SIGCONT, &jobs.continued)]
        {
            catch(number, raised);
        }
        jobs
    }

    /// In raw mode Ctrl-Z is a key and no signal, so the terminal calls this.
    pub fn ask(&self) {
        self.is_by_key.set(true);
        self.asked.store(cfg!(unix), Ordering::Relaxed);
    }

    pub fn was_asked(&self) -> bool {
        self.asked.swap(false, Ordering::Relaxed)
    }

    pub fn was_continued(&self) -> bool {
        self.continued.swap(false, Ordering::Relaxed)
    }

    /// Returns when the process is continued.
    pub fn suspend(&self) {
        #[cfg(unix)]
        {
            // The shell takes the terminal back only once the whole job has stopped, `make` and all.
            if self.is_by_key.replace(false) {
                let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal::SIGTSTP);
        }
        self.asked.store(false, Ordering::Relaxed);
    }
}
