//! A finger on a list, which either taps a line or scrolls the list.

use std::time::Duration;

/// A finger that has moved less than this many pixels of the picture is still tapping.
const TAP_DISTANCE: f32 = 5.0;
/// The finger's speed is averaged over about this many seconds.
const SPEED_SECONDS: f32 = 0.1;
/// A list that was flung loses most of its speed in this many seconds.
const COAST_SECONDS: f32 = 0.4;
/// A list stops coasting below this many pixels a second.
const SLOWEST_COAST: f32 = 60.0;

pub(super) struct Swipe {
    /// Where the finger came down.
    pub start: (f32, f32),
    y: f32,
    line_height: f32,
    /// The pixels that the list should have moved up by, and that do not make a whole line yet.
    owed: f32,
    /// The speed is in pixels a second, upwards.
    speed: f32,
    pub is_a_tap: bool,
    pub is_held: bool,
}

impl Swipe {
    pub fn new(start: (f32, f32), line_height: usize) -> Self {
        let line_height = line_height as f32;
        Self {
            start,
            y: start.1,
            line_height,
            owed: 0.0,
            speed: 0.0,
            is_a_tap: true,
            is_held: true,
        }
    }

    /// Returns the lines to scroll by, towards the list's end.
    pub fn move_to(&mut self, y: f32) -> isize {
        let distance = std::mem::replace(&mut self.y, y) - y;
        self.is_a_tap &= (y - self.start.1).abs() < TAP_DISTANCE;
        self.speed += distance / SPEED_SECONDS;
        self.scroll(distance)
    }

    /// Returns the lines that the list coasts by in this time, or `None` once it has stopped.
    pub fn advance(&mut self, elapsed: Duration) -> Option<isize> {
        let memory = if self.is_held { SPEED_SECONDS } else { COAST_SECONDS };
        let lost = self.speed * (1.0 - (-elapsed.as_secs_f32() / memory).exp());
        self.speed -= lost;
        match self.is_held {
            true => Some(0),
            false => (self.speed.abs() >= SLOWEST_COAST).then(|| self.scroll(lost * memory)),
        }
    }

    fn scroll(&mut self, distance: f32) -> isize {
        self.owed += distance;
        let lines = (self.owed / self.line_height).trunc();
        self.owed -= lines * self.line_height;
        lines as isize
    }
}
