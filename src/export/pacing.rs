//! Which moment of a game each frame of an animation shows.

use std::ops::RangeInclusive;

use crate::engine::{Mode, TICKS_PER_SECOND};
use crate::render::effects::LONGEST_EFFECT;
use crate::replay::{Moment, Replay};

/// One tick is under two hundredths of a second, and browsers slow down frames that short.
const TICKS_A_FRAME: u32 = 2;
const FRAMES_A_SECOND: u32 = TICKS_PER_SECOND / TICKS_A_FRAME;
const MAX_FRAMES: usize = 2 * 60 * 60 * FRAMES_A_SECOND as usize;
const REST_SECONDS: f64 = 2.0;
/// In practice nothing moves without a key, so a longer wait than this is one frame.
const STILL_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// A moment, and the seconds for which it is shown.
pub(super) type Shot = (Moment, f64);

pub(crate) struct Film {
    pub(super) shots: Box<dyn Iterator<Item = Shot> + Send>,
    pub frames: usize,
    /// How much longer the last picture stays.
    pub(super) rest: f64,
    /// Whether the game's own clock runs, so that an effect can fade.
    pub(super) is_timed: bool,
}

impl Film {
    fn new(
        shots: impl Iterator<Item = Shot> + Clone + Send + 'static,
        is_timed: bool,
    ) -> Result<Self, String> {
        let frames = shots.clone().take(MAX_FRAMES + 1).count();
        if frames > MAX_FRAMES {
            return Err(format!(
                "the GIF would be over the limit of {MAX_FRAMES} frames, which is two hours of play; export a part of the game"
            ));
        }
        Ok(Self { shots: Box::new(shots), frames, rest: 0.0, is_timed })
    }

    /// Holds the last picture long enough to read a result.
    pub fn rest_at_the_end(&mut self) {
        self.rest = REST_SECONDS;
    }

    pub fn as_played(replay: &Replay, ticks: RangeInclusive<u32>) -> Result<Self, String> {
        let ((start, end), replay) = (ticks.into_inner(), replay.without_checks());
        let mut next = Some(start);
        let shots = std::iter::from_fn(move || {
            let tick = next?;
            next = Some(next_frame(&replay, tick, end))
                .filter(|&it| end.saturating_sub(it) >= TICKS_A_FRAME);
            let (shown, until) = next.map_or((end, end), |next| (tick, next));
            Some((replay.moment(shown), f64::from(until - tick) / f64::from(TICKS_PER_SECOND)))
        });
        Self::new(shots, true)
    }

    /// Every piece gets the same time, shared among its steps, and so does the end.
    pub fn paced(
        replay: &Replay,
        ticks: RangeInclusive<u32>,
        pieces_a_second: f64,
    ) -> Result<Self, String> {
        let frames_a_piece = (f64::from(FRAMES_A_SECOND) / pieces_a_second).max(1.0) as usize;
        let mut player = replay.player();
        if let Some(before) = ticks.start().checked_sub(1) {
            player.seek(before);
        }
        let last = replay.moment(*ticks.end());
        let (mut shots, mut piece) = (Vec::new(), vec![player.now()]);
        while shots.len() <= MAX_FRAMES {
            let step = player.next_step();
            let step = if player.now() <= last { step } else { None };
            if step.is_none_or(|step| step.outcome.lock().is_some()) {
                let frames = piece.len().min(frames_a_piece);
                let seconds = 1.0 / pieces_a_second / frames as f64;
                shots.extend((1..=frames).map(|n| (piece[n * piece.len() / frames - 1], seconds)));
                piece.clear();
            }
            match step {
                Some(step) if step.outcome.changed() => piece.push(player.now()),
                Some(_) => {}
                None => break,
            }
        }
        Self::new(shots.into_iter(), false)
    }
}

/// Returns the tick of the frame that follows the frame at `tick`.
fn next_frame(replay: &Replay, tick: u32, end: u32) -> u32 {
    let (past, coming) = replay.events().split_at(replay.moment(tick).events as usize);
    let last_key = past.last().map_or(0, |event| event.tick);
    let next_key =
        coming.first().map_or(end, |event| event.tick).min(end.saturating_sub(TICKS_A_FRAME));
    let is_still = replay.setup().mode() == Mode::Practice
        && next_key.saturating_sub(last_key) > STILL_TICKS
        && (past.is_empty() || tick - last_key >= LONGEST_EFFECT);
    tick.saturating_add(TICKS_A_FRAME).max(if is_still { next_key } else { 0 })
}
