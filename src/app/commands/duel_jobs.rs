//! Playing a duel's games on several threads, with the same outcome as on one.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;

use crate::app::signals;
use crate::home::problem::{Problem, Result, cause};

/// Calls `play` with each number below `games`, up to `jobs` at a time, and hands the results to
/// `accept` in the order of the numbers. Once `accept` breaks, later results are thrown away.
/// Games that were interrupted are left out.
pub(super) fn play_in_order<T: Send>(
    games: u32,
    jobs: u32,
    play: impl Fn(u32) -> Result<T> + Sync,
    mut accept: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (next_to_play, play) = (&AtomicU32::new(0), &play);
    std::thread::scope(|scope| {
        // The channel holds nothing, so a thread starts no game while its last one is unread.
        let (sender, receiver) = mpsc::sync_channel(0);
        for sender in std::iter::repeat_n(sender, jobs.min(games) as usize) {
            let work = move || {
                while let number = next_to_play.fetch_add(1, Ordering::Relaxed)
                    && number < games
                    && !signals::should_stop()
                {
                    let result = play(number);
                    if signals::should_stop() || sender.send((number, result)).is_err() {
                        break;
                    }
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, work).map_err(|error| {
                Problem::new(format!("cannot run {jobs} jobs: {}", cause(&error)))
            })?;
        }
        let mut finished_early = BTreeMap::new();
        for wanted in 0..games {
            while !finished_early.contains_key(&wanted)
                && let Ok((number, result)) = receiver.recv()
            {
                finished_early.insert(number, result);
            }
            if let Some(result) = finished_early.remove(&wanted)
                && accept(result?)?.is_break()
            {
                break;
            }
        }
        Ok(())
    })
}
