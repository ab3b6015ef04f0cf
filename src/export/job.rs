//! The exports that the interface offers, each made in short steps so that no frame waits for it.

use std::io;
use std::ops::RangeInclusive;

use super::animation::Animation;
use super::pacing::Film;
use crate::formats::{fumen, share};
use crate::render::Look;
use crate::replay::{Moment, Replay};

/// Chat programs blur a picture that they have to enlarge.
const GIF_SCALE: usize = 2;
/// A script that has no waits is shown at this many pieces a second.
const UNTIMED_PACE: f64 = 2.0;

pub(crate) enum Export {
    /// A GIF of these ticks, or with none, of the whole game.
    Gif(Option<RangeInclusive<u32>>, Look),
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    Recording,
    Code,
    Fumen(Moment),
    /// A fumen of the setup, with its hold and its queue.
    Position,
}

type File = Result<Vec<u8>, String>;

impl Export {
    /// Returns the end of the export's file name.
    pub fn ending(&self) -> &'static str {
        match self {
            Self::Gif(..) => ".gif",
            Self::Recording => ".replay",
            Self::Code => "_code.txt",
            Self::Fumen(_) | Self::Position => "_fumen.txt",
        }
    }

    pub fn is_text(&self) -> bool {
        !matches!(self, Self::Gif(..) | Self::Recording)
    }

    /// Each call does a little of the work, and the last gives the file.
    pub fn steps(self, replay: Replay) -> impl FnMut() -> Option<File> + Send {
        let line = |text: String| (text + "\n").into_bytes();
        let mut animation = None;
        move || match &self {
            Self::Recording => Some(Ok(replay.to_recording())),
            Self::Code => Some(share::write(&replay).map(line).map_err(|error| error.message)),
            Self::Fumen(moment) => {
                Some(Ok(line(fumen::export_board(&replay.game_at(*moment)).text)))
            }
            Self::Position => Some(Ok(line(fumen::export_position(replay.setup()).text))),
            Self::Gif(ticks, look) => {
                let step = gif_step(&mut animation, &replay, ticks, *look);
                step.map_err(|error| error.to_string()).transpose()
            }
        }
    }
}

fn gif_step(
    slot: &mut Option<Animation<Vec<u8>>>,
    replay: &Replay,
    ticks: &Option<RangeInclusive<u32>>,
    look: Look,
) -> io::Result<Option<Vec<u8>>> {
    let mut animation = match slot.take() {
        Some(begun) => begun,
        None => {
            let film = film(replay, ticks.clone()).map_err(io::Error::other)?;
            Animation::start(Vec::new(), replay, film, look, GIF_SCALE)?
        }
    };
    if !animation.add_a_frame()? {
        return animation.finish().map(Some);
    }
    *slot = Some(animation);
    Ok(None)
}

fn film(replay: &Replay, ticks: Option<RangeInclusive<u32>>) -> Result<Film, String> {
    let mut last = replay.player();
    last.go_to(replay.end());
    let rests = ticks.is_none() && !last.game().is_playing();
    let mut film = match last.clock() {
        0 => Film::paced(replay, 0..=0, UNTIMED_PACE),
        end => Film::as_played(replay, ticks.unwrap_or(0..=end)),
    }?;
    if rests {
        film.rest_at_the_end();
    }
    Ok(film)
}
