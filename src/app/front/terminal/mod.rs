//! The terminal front end.

mod input;
mod modes;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};

use self::input::{read_in_background, translate};
use self::modes::Modes;
use super::Front;
use crate::app::output;
use crate::app::problem::{Problem, Result, cause};
use crate::app::ui::Event;
use crate::render::Colour;
use crate::render::scene::{Glyph, Page, Scene};

pub(super) struct Terminal {
    input: Receiver<crossterm::event::Event>,
    modes: Modes,
    colour: bool,
    size: (usize, usize),
    shown: Option<(Scene, Page)>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(Problem::new(
                "--terminal needs a terminal, and standard output is not one",
            ));
        }
        let modes = Modes::take().map_err(|error| {
            Problem::new(format!("cannot use this terminal: {}", cause(&error)))
        })?;
        Ok(Self {
            input: read_in_background(),
            modes,
            colour: output::wants_colour(),
            size: usable_size(terminal::size().unwrap_or_default()),
            shown: None,
        })
    }

    /// Sends only the characters that changed, in one write, which is what makes it good over SSH.
    fn draw(&self, scene: &Scene, page: &Page) -> io::Result<()> {
        let mut out: Vec<u8> = Vec::new();
        let old = self.shown.as_ref();
        if old.is_none() {
            queue!(out, Clear(ClearType::All))?;
        }
        // Capturing the mouse stops text being selected, so it lasts only while there is a use for it.
        match (old.map(|(old, _)| old.timeline.is_some()), scene.timeline.is_some()) {
            (None | Some(false), true) => queue!(out, EnableMouseCapture)?,
            (Some(true), false) => queue!(out, DisableMouseCapture)?,
            _ => {}
        }
        let (mut position, mut colours) = (None, (None, None));
        for (y, row) in page.0.iter().enumerate().take(self.size.1) {
            for (x, glyph) in row.iter().enumerate().take(self.size.0) {
                if *glyph == old.map_or(Glyph::BLANK, |(_, old)| old.0[y][x]) {
                    continue;
                }
                if position.replace((x + 1, y)) != Some((x, y)) {
                    queue!(out, cursor::MoveTo(x as u16, y as u16))?;
                }
                if self.colour && colours != (glyph.ink, glyph.paper) {
                    colours = (glyph.ink, glyph.paper);
                    queue!(out, SetColors(Colors::new(nearest(glyph.ink), nearest(glyph.paper))))?;
                }
                queue!(out, Print(glyph.character))?;
            }
        }
        if colours != (None, None) {
            queue!(out, ResetColor)?;
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&out).and_then(|()| stdout.flush())
    }
}

/// A terminal that does not know its size says 0×0.
fn usable_size(size: (u16, u16)) -> (usize, usize) {
    if size.0 == 0 || size.1 == 0 { Page::SIZE } else { (size.0.into(), size.1.into()) }
}

/// From the 256-colour cube, which every terminal and multiplexer passes on.
fn nearest(colour: Option<Colour>) -> Color {
    let Some([_, red, green, blue]) = colour.map(Colour::to_be_bytes) else { return Color::Reset };
    let step = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
    Color::AnsiValue(16 + 36 * step(red) + 6 * step(green) + step(blue))
}

impl Front for Terminal {
    fn events(&mut self, timeout: Duration) -> Vec<Event> {
        let first = match self.input.recv_timeout(timeout) {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => return Vec::new(),
            Err(RecvTimeoutError::Disconnected) => return vec![Event::Close],
        };
        let mut events = Vec::new();
        for event in std::iter::once(first).chain(self.input.try_iter()) {
            if let crossterm::event::Event::Resize(columns, rows) = event {
                (self.size, self.shown) = (usable_size((columns, rows)), None);
            }
            events.extend(translate(&event, self.modes.reports_releases));
        }
        events
    }

    fn show(&mut self, mut scene: Scene) -> Result<()> {
        if self.size.0 < Page::SIZE.0 || self.size.1 < Page::SIZE.1 {
            scene.warning.get_or_insert_with(|| "Needs 80x24: enlarge the terminal".into());
        }
        if self.shown.as_ref().is_none_or(|(shown, _)| *shown != scene) {
            let page = Page::of(&scene);
            let drawn = self.draw(&scene, &page);
            drawn.map_err(|error| Problem::new(format!("lost the terminal: {}", cause(&error))))?;
            self.shown = Some((scene, page));
        }
        Ok(())
    }
}
