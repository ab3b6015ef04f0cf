//! What the viewer saves of a game, each in a new file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::animation::write_gif;
use super::pacing::Film;
use crate::app::files;
use crate::formats::{fumen, share};
use crate::home::problem::{Problem, Result};
use crate::render::Look;
use crate::replay::{Moment, Replay};

/// Chat programs blur a picture that they have to enlarge.
const GIF_SCALE: usize = 2;
/// In pieces a second, for a script that has no waits.
const UNTIMED_PACE: f64 = 2.0;

pub(crate) enum Keepsake {
    /// With no ticks, of the whole game.
    Gif(Option<RangeInclusive<u32>>, Look),
    Code,
    Fumen(Moment),
}

impl Keepsake {
    /// `stem` starts the file's name.
    pub fn save(self, replay: &Replay, folder: &Path, stem: &str) -> Result<PathBuf> {
        let line = |ending: &str, text: String| {
            create(&folder.join(format!("{stem}{ending}")), |file| writeln!(file, "{text}"))
        };
        match self {
            Self::Code => line(
                "_code.txt",
                share::write(replay).map_err(|error| Problem::new(error.message))?,
            ),
            Self::Fumen(moment) => {
                line("_fumen.txt", fumen::export_board(&replay.game_at(moment)).text)
            }
            Self::Gif(ticks, look) => create(&folder.join(format!("{stem}.gif")), |file| {
                write_gif(file, replay, film(replay, ticks), look, GIF_SCALE, || {})
            }),
        }
    }
}

fn film(replay: &Replay, ticks: Option<RangeInclusive<u32>>) -> Film<'_> {
    let last = replay.last();
    let rests = ticks.is_none() && !last.is_playing();
    let mut film = match last.tick() {
        0 => Film::paced(replay, 0..=0, UNTIMED_PACE),
        end => Film::as_played(replay, ticks.unwrap_or(0..=end)),
    };
    if rests {
        film.rest_at_the_end();
    }
    film
}

fn create(wanted: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<PathBuf> {
    let reserved = fs::create_dir_all(wanted.parent().unwrap_or(Path::new(".")))
        .and_then(|()| files::create_beside(wanted, File::options()).map(|(_, path)| path));
    let path = reserved.map_err(|error| Problem::writing(wanted, &error))?;
    files::write_with(&path, true, fill).inspect_err(|_| _ = fs::remove_file(&path))?;
    Ok(path)
}
