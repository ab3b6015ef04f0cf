//! Which moment of a game each frame of an animation shows.

use std::ops::RangeInclusive;

use crate::engine::TICKS_PER_SECOND;
use crate::replay::{Moment, Replay};

/// One tick is under two hundredths of a second, and browsers slow down frames that short.
const TICKS_PER_FRAME: u64 = 2;
const REST_TICKS: u64 = 2 * TICKS_PER_SECOND as u64;

/// A moment, and the tick of the animation from which it is shown.
pub(super) type Shot = (Moment, u64);

pub(crate) struct Film<'a> {
    pub(super) shots: Box<dyn Iterator<Item = Shot> + 'a>,
    /// In ticks.
    pub(super) length: u64,
    /// Whether the game's own clock runs, so that a flash can fade.
    pub(super) is_timed: bool,
}

impl<'a> Film<'a> {
    pub fn frames(&self) -> Option<u64> {
        self.shots.size_hint().1.map(|frames| frames as u64)
    }

    /// Holds the last picture long enough to read a result.
    pub fn rest_at_the_end(&mut self) {
        self.length += REST_TICKS;
    }

    pub fn as_played(replay: &'a Replay, ticks: RangeInclusive<u32>) -> Self {
        let (start, end) = ticks.into_inner();
        let length = u64::from(end - start);
        let frames = (length / TICKS_PER_FRAME).max(1);
        let shots = (0..frames).map(move |n| {
            let time = n * TICKS_PER_FRAME;
            (replay.moment(if n + 1 == frames { end } else { start + time as u32 }), time)
        });
        Self { shots: Box::new(shots), length, is_timed: true }
    }

    /// Every piece gets the same time, shared among its steps, and so does the end.
    pub fn paced(replay: &Replay, ticks: RangeInclusive<u32>, pieces_a_second: f64) -> Self {
        let ticks_a_piece = (f64::from(TICKS_PER_SECOND) / pieces_a_second).round() as u64;
        let frames_a_piece = (ticks_a_piece / TICKS_PER_FRAME).max(1) as usize;
        let mut player = replay.player();
        if let Some(before) = ticks.start().checked_sub(1) {
            player.seek(before);
        }
        let last = replay.moment(*ticks.end());
        let (mut shots, mut piece, mut length) = (Vec::new(), vec![player.now()], 0);
        loop {
            let step = player.next_step().filter(|_| player.now() <= last);
            if step.is_none_or(|step| step.outcome.lock().is_some()) {
                let frames = piece.len().min(frames_a_piece);
                for n in 0..frames {
                    let moment = piece[(n + 1) * piece.len() / frames - 1];
                    shots.push((moment, length + ticks_a_piece * n as u64 / frames as u64));
                }
                length += ticks_a_piece;
                piece.clear();
            }
            match step {
                Some(step) if step.outcome.changed() => piece.push(player.now()),
                Some(_) => {}
                None => break,
            }
        }
        Self { shots: Box::new(shots.into_iter()), length, is_timed: false }
    }
}
