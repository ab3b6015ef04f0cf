//! Ctrl-Z for other programs' bots. Each is in a process group of its own, which the terminal does
//! not stop, so they are stopped and continued from here.

use std::process::Child;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use crate::app::signals::JobControl;

const POLL: Duration = Duration::from_millis(20);

struct Bots {
    /// The process ids of those that are not frozen.
    running: Vec<u32>,
    /// When the clock started, moved on by all the time that the program has spent stopped.
    started: Instant,
}

static BOTS: LazyLock<Mutex<Bots>> =
    LazyLock::new(|| Mutex::new(Bots { running: Vec::new(), started: Instant::now() }));

fn bots() -> MutexGuard<'static, Bots> {
    BOTS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
enum Order {
    Stop,
    Continue,
    Kill,
}

/// The command may be a script that started the real bot, so the whole group gets the order.
#[cfg(unix)]
fn order_the_group(process: u32, order: Order) {
    let signal = match order {
        Order::Stop => Signal::STOP,
        Order::Continue => Signal::CONT,
        Order::Kill => Signal::KILL,
    };
    if let Some(leader) = Pid::from_raw(process as i32) {
        // If it has gone, waiting for its answer will say so.
        let _ = kill_process_group(leader, signal);
    }
}

#[cfg(not(unix))]
fn order_the_group(_: u32, _: Order) {}

/// From now on, Ctrl-Z stops the bots along with this program.
pub(crate) fn pass_on_ctrl_z() {
    let jobs = JobControl::take();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(POLL);
            if jobs.was_asked() {
                // The lock keeps other threads from reading the clock until it has been corrected.
                let (mut bots, stopped) = (bots(), Instant::now());
                bots.running.iter().for_each(|&bot| order_the_group(bot, Order::Stop));
                jobs.suspend();
                bots.running.iter().for_each(|&bot| order_the_group(bot, Order::Continue));
                bots.started += stopped.elapsed();
            }
        }
    });
}

/// The time that bots have had. It stands still while the program is stopped.
pub(super) fn clock() -> Duration {
    bots().started.elapsed()
}

pub(super) fn let_run(bot: &Child) {
    let mut bots = bots();
    if !bots.running.contains(&bot.id()) {
        bots.running.push(bot.id());
        order_the_group(bot.id(), Order::Continue);
    }
}

/// Only Unix can do this. Elsewhere, a bot thinks on its opponent's time too.
pub(super) fn freeze(bot: &Child) {
    bots().running.retain(|&running| running != bot.id());
    order_the_group(bot.id(), Order::Stop);
}

pub(super) fn kill(bot: &Child) {
    bots().running.retain(|&running| running != bot.id());
    order_the_group(bot.id(), Order::Kill);
}
