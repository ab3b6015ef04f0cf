//! The terminal front end.

mod input;
#[cfg(unix)]
mod kitty;
mod modes;
mod reader;
mod taps;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use self::input::Translator;
use self::modes::Modes;
use self::reader::{Arrival, read_in_background};
use super::bell::Bell;
use super::front_end::{Front, Wait};
use crate::app::output;
use crate::app::signals::{self, JobControl};
use crate::home::problem::{Problem, Result, cause};
use crate::render::Colour;
use crate::render::scene::{Glyph, Medium, Notice, Room, Scene, TextGrid};
use crate::ui::{Event, Keyboard, Releases};

/// A signal that came while the process was stopped may be handled by a thread that wakes later.
const SIGNAL_LAG: Duration = Duration::from_millis(50);

pub(super) struct Terminal {
    input: Receiver<Arrival>,
    bell: Bell,
    translator: Translator,
    was_resized: Arc<AtomicBool>,
    jobs: JobControl,
    is_stopping: bool,
    modes: Modes,
    colour: bool,
    size: (usize, usize),
    shown: Option<(Scene, TextGrid)>,
}

impl Terminal {
    pub fn open(bell: Bell) -> Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(Problem::new(
                "--terminal needs a terminal, and standard output is not one",
            ));
        }
        let modes = Modes::take().map_err(|error| {
            Problem::new(format!("cannot use this terminal: {}", cause(&error)))
        })?;
        let releases = match modes.is_enhanced {
            _ if cfg!(windows) => Releases::Reported,
            true => Releases::Promised,
            false => Releases::Missing,
        };
        Ok(Self {
            input: read_in_background(bell.clone()),
            bell,
            translator: Translator::new(releases),
            was_resized: signals::flag_for_resizing(),
            jobs: JobControl::take(),
            is_stopping: false,
            modes,
            colour: output::wants_colour(),
            size: usable_size(),
            shown: None,
        })
    }

    /// Sends only the characters that changed, in one write, which is what makes it good over SSH.
    fn draw(&self, scene: &Scene, grid: &TextGrid) -> io::Result<()> {
        let mut out: Vec<u8> = Vec::new();
        let old = self.shown.as_ref();
        if old.is_none() {
            queue!(out, Clear(ClearType::All))?;
        }
        // Capturing the mouse stops text being selected, so it lasts only while there is a use for it.
        match (old.map(|(old, _)| old.takes_the_mouse()), scene.takes_the_mouse()) {
            (None | Some(false), true) => queue!(out, EnableMouseCapture)?,
            (Some(true), false) => queue!(out, DisableMouseCapture)?,
            _ => {}
        }
        let (mut position, mut colours) = (None, (None, None));
        for (y, row) in grid.0.iter().enumerate().take(self.size.1) {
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
fn usable_size() -> (usize, usize) {
    let size = terminal::size().unwrap_or_default();
    if size.0 == 0 || size.1 == 0 { TextGrid::USUAL_SIZE } else { (size.0.into(), size.1.into()) }
}

/// It picks from the 256-colour cube, which every terminal and multiplexer passes on.
fn nearest(colour: Option<Colour>) -> Color {
    let Some([_, red, green, blue]) = colour.map(Colour::to_be_bytes) else { return Color::Reset };
    let step = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
    Color::AnsiValue(16 + 36 * step(red) + 6 * step(green) + step(blue))
}

impl Terminal {
    /// Returns `None` once the terminal has gone.
    fn arrivals(&mut self, timeout: Duration) -> Option<Vec<Arrival>> {
        let first = self.input.try_recv().or_else(|_| {
            self.bell.wait(timeout);
            self.input.try_recv()
        });
        let mut arrivals = match first {
            Ok(first) => vec![first],
            Err(TryRecvError::Empty) => return Some(Vec::new()),
            Err(TryRecvError::Disconnected) => return None,
        };
        arrivals.extend(self.input.try_iter());
        Some(arrivals)
    }

    fn is_smaller_than(&self, (columns, rows): (usize, usize)) -> bool {
        self.size.0 < columns || self.size.1 < rows
    }
}

impl Front for Terminal {
    fn keyboard(&self) -> Keyboard {
        self.translator.keyboard()
    }

    fn events(&mut self, wait: Wait) -> Vec<Event> {
        // The game was told to pause when the stop was asked for, a call ago.
        if std::mem::take(&mut self.is_stopping) {
            self.modes.give_back();
            self.jobs.suspend();
            std::thread::sleep(SIGNAL_LAG);
        }
        // `kill` continues a stopped job in the background, where taking the terminal would stop it again.
        // A terminal that closes sends no signal to a process that it does not control.
        if signals::should_stop() || !io::stdout().is_terminal() {
            return vec![Event::Close];
        }
        if self.jobs.was_continued() {
            (self.size, self.shown) = (usable_size(), None);
            return vec![if self.modes.take_again().is_ok() {
                Event::FocusLost
            } else {
                Event::Close
            }];
        }
        let Some(arrivals) = self.arrivals(wait.timeout) else { return vec![Event::Close] };
        let mut events = Vec::new();
        // Windows tells of a new size by an event, and other systems by a signal.
        if self.was_resized.swap(false, Ordering::Relaxed)
            || arrivals.iter().any(|it| it.event.as_resize_event().is_some())
        {
            (self.size, self.shown) = (usable_size(), None);
        }
        for arrival in &arrivals {
            let scene = self.shown.as_ref().map(|(scene, _)| scene);
            self.translator.translate(arrival, scene, wait, &mut events);
        }
        if std::mem::take(&mut self.translator.wants_to_suspend) {
            self.jobs.ask();
        }
        self.is_stopping = self.jobs.was_asked();
        if self.is_stopping || self.is_smaller_than(TextGrid::GAME_SIZE) {
            events.push(Event::FocusLost);
        }
        events
    }

    fn has_focus(&self) -> bool {
        self.translator.has_focus
    }

    /// A terminal that does not know this request passes over it.
    fn copy(&mut self, text: &str) -> bool {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text)).is_ok()
    }

    fn room(&self) -> Room {
        Room::characters((self.size.0 / Medium::Characters.frame_width()).clamp(1, 2))
    }

    fn show(&mut self, mut scene: Scene) -> Result<()> {
        if self.is_smaller_than(TextGrid::USUAL_SIZE) {
            let (columns, rows) = TextGrid::USUAL_SIZE;
            scene.add_notice(Notice::Warning(format!(
                "Needs {columns}x{rows}: enlarge the terminal"
            )));
        }
        if self.shown.as_ref().is_none_or(|(shown, _)| *shown != scene) {
            let grid = scene.to_grid();
            let drawn = self.draw(&scene, &grid);
            drawn.map_err(|error| Problem::new(format!("lost the terminal: {}", cause(&error))))?;
            self.shown = Some((scene, grid));
        }
        Ok(())
    }
}
