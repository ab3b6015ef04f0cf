//! A GIF that is made a frame at a time, so that a worker can report its progress.

use std::io;

use super::animation::Animation;
use super::pacing::Film;
use crate::render::Look;
use crate::replay::Replay;

/// Chat programs blur a picture that they have to enlarge.
const SCALE: usize = 2;
/// A script that has no waits is shown at this many pieces a second.
const UNTIMED_PACE: f64 = 2.0;

/// Each call of the result adds a frame, and the last call returns the file. `range` has the first
/// and last ticks to show. With no range, the GIF shows the whole game.
pub(crate) fn gif_in_steps(
    replay: Replay,
    range: Option<(u32, u32)>,
    look: Look,
) -> impl FnMut() -> Option<Result<Vec<u8>, String>> + Send {
    let mut unfinished = None;
    let mut step = move || -> io::Result<Option<Vec<u8>>> {
        let mut animation = match unfinished.take() {
            Some(animation) => animation,
            None => Animation::start(
                Vec::new(),
                &replay,
                film(&replay, range).map_err(io::Error::other)?,
                look,
                SCALE,
            )?,
        };
        if !animation.add_a_frame()? {
            return animation.finish().map(Some);
        }
        unfinished = Some(animation);
        Ok(None)
    };
    move || step().map_err(|error| error.to_string()).transpose()
}

fn film(replay: &Replay, range: Option<(u32, u32)>) -> Result<Film, String> {
    let mut last = replay.player();
    last.go_to(replay.end());
    let mut film = match (last.clock(), range) {
        (0, _) => Film::paced(replay, 0..=0, UNTIMED_PACE),
        (_, Some((first, last))) => Film::as_played(replay, first..=last),
        (end, None) => Film::as_played(replay, 0..=end),
    }?;
    if range.is_none() && !last.game().is_playing() {
        film.rest_at_the_end();
    }
    Ok(film)
}
