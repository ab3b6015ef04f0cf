//! A stretch of a game as a GIF, written as it is drawn.

use std::io::{self, Write};
use std::ops::Range;

use super::pacing::Film;
use crate::render::scene::Scene;
use crate::render::{Frame, Look, Picture, enlarge};
use crate::replay::{Player, Players, Replay};

/// Browsers slow down a frame that lasts under this many hundredths of a second.
const MIN_DELAY: f64 = 2.0;
/// The palette entry for a pixel that stays as it was.
const UNCHANGED: u8 = 0;

/// Draws a film into a GIF, a frame at a time.
pub(crate) struct Animation<W: Write> {
    gif: Gif<W>,
    film: Film,
    player: Player,
    look: Look,
    players: Players,
    picture: Picture,
}

impl<W: Write> Animation<W> {
    pub fn start(
        file: W,
        replay: &Replay,
        film: Film,
        look: Look,
        scale: usize,
    ) -> io::Result<Self> {
        let look = look.moving_if(film.is_timed);
        Ok(Self {
            gif: Gif::start(file, replay.setup().seats().len(), scale)?,
            film,
            player: replay.player(),
            look,
            players: replay.header().players.clone(),
            picture: Picture::default(),
        })
    }

    /// Adds the next frame, and says whether there was one.
    pub fn add_a_frame(&mut self) -> io::Result<bool> {
        let Some((moment, seconds)) = self.film.shots.next() else { return Ok(false) };
        self.player.go_to(moment);
        let scene = Scene::of_game(&self.player, &self.players, self.look);
        self.picture = scene.to_picture();
        self.gif.show(&self.picture, seconds)?;
        Ok(true)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.gif.show(&self.picture, self.film.rest)?;
        self.gif.finish()
    }
}

pub(crate) struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    scale: usize,
    shown: Option<Picture>,
    /// The seconds so far.
    now: f64,
    /// A patch waits here, with its time, until the next change says how long it lasts.
    waiting: Option<(gif::Frame<'static>, f64)>,
}

impl<W: Write> Gif<W> {
    /// `frames` is how many stand side by side.
    pub fn start(file: W, frames: usize, scale: usize) -> io::Result<Self> {
        let (width, height) =
            ((frames * Frame::WIDTH * scale) as u16, (Frame::HEIGHT * scale) as u16);
        let mut encoder = gif::Encoder::new(file, width, height, &[]).map_err(to_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;
        Ok(Self { encoder, scale, shown: None, now: 0.0, waiting: None })
    }

    pub fn show(&mut self, picture: &Picture, seconds: f64) -> io::Result<()> {
        if let Some(patch) = patch(self.shown.as_ref(), picture, self.scale) {
            self.write_waiting()?;
            (self.shown, self.waiting) = (Some(picture.clone()), Some((patch, self.now)));
        }
        self.now += seconds;
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.write_waiting()?;
        self.encoder.into_inner().map_err(to_io)
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let Some((mut patch, since)) = self.waiting.take() else { return Ok(()) };
        // Rounding the running time, not each delay, keeps the whole true to the clock. The cast
        // saturates at the longest delay that a GIF has, which is about eleven minutes.
        patch.delay = ((self.now * 100.0).round() - (since * 100.0).round()).max(MIN_DELAY) as u16;
        self.encoder.write_frame(&patch).map_err(to_io)
    }
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// Returns the smallest rectangle that turns `old` into `new`, or `None` if they are the same.
fn patch(old: Option<&Picture>, new: &Picture, scale: usize) -> Option<gif::Frame<'static>> {
    let (columns, rows) = match old {
        Some(old) => changed_area(old, new)?,
        None => (0..new.width, 0..Frame::HEIGHT),
    };
    // A picture has well under 255 colours, so each patch can carry its own small palette.
    let mut palette: Vec<u32> = Vec::new();
    let mut indices = Vec::with_capacity(columns.len() * rows.len());
    for at in rows.clone().flat_map(|y| columns.clone().map(move |x| y * new.width + x)) {
        let pixel = new.pixels[at];
        if old.is_some_and(|old| old.pixels[at] == pixel) {
            indices.push(UNCHANGED);
            continue;
        }
        let index = palette.iter().position(|&known| known == pixel).unwrap_or(palette.len());
        if index == palette.len() {
            palette.push(pixel);
        }
        indices.push(index as u8 + 1);
    }
    let mut buffer = Vec::new();
    enlarge(&indices, columns.len(), scale, &mut buffer);
    Some(gif::Frame {
        left: (columns.start * scale) as u16,
        top: (rows.start * scale) as u16,
        width: (columns.len() * scale) as u16,
        height: (rows.len() * scale) as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: old.map(|_| UNCHANGED),
        palette: Some(std::iter::once(0).chain(palette).flat_map(super::rgb).collect()),
        buffer: buffer.into(),
        ..gif::Frame::default()
    })
}

/// Returns the columns and the rows in which the pictures differ.
fn changed_area(old: &Picture, new: &Picture) -> Option<(Range<usize>, Range<usize>)> {
    let rows = old.pixels.chunks(new.width).zip(new.pixels.chunks(new.width));
    let changed =
        rows.enumerate().filter(|(_, (old, new))| old != new).filter_map(|(y, (old, new))| {
            let pairs = || old.iter().zip(new);
            let first = pairs().position(|(old, new)| old != new)?;
            Some((first..pairs().rposition(|(old, new)| old != new)? + 1, y..y + 1))
        });
    changed.reduce(|(columns, rows), (more, row)| {
        (columns.start.min(more.start)..columns.end.max(more.end), rows.start..row.end)
    })
}
