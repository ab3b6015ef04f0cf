//! A scene in the framebuffer.

use super::{Position, Scene, panel, wrap};
use crate::render::Frame;
use crate::render::colour::{BLACK, DARK_RED, EMPTY_GREY, GOLD, LIGHT_GREY, RED, WHITE};
use crate::render::font::{SMALL, TINY};
use crate::word::Word;

const TEXT_COLUMNS: usize = 33;
const MAX_WARNING_LINES: usize = 7;
const NEWEST_ACTION_TOP: usize = 314;
const TIMELINE_LEFT: usize = 4;
const TIMELINE_WIDTH: usize = Frame::WIDTH - 2 * TIMELINE_LEFT;
const TIMELINE_TOP: usize = 369;
/// A bar this thin needs a generous target.
const TIMELINE_REACH: f32 = 14.0;

/// How far along the timeline a point in the frame is, from 0 to 1, if it is on it.
pub(crate) fn timeline_fraction(x: f32, y: f32) -> Option<f32> {
    let along = (x - TIMELINE_LEFT as f32) / (TIMELINE_WIDTH - 1) as f32;
    let is_on_it = (y - TIMELINE_TOP as f32).abs() <= TIMELINE_REACH;
    if is_on_it { Some(along.clamp(0.0, 1.0)) } else { None }
}

impl Scene {
    pub fn draw(&self, frame: &mut Frame) {
        match &self.game {
            Some(game) => frame.draw_as(game, self.look),
            None => frame.fill((0, 0), (Frame::WIDTH, Frame::HEIGHT), BLACK),
        }
        if let Some(line) = &self.headline {
            let needed = line.left.len() + 1 + line.right.len();
            let font = if needed < TEXT_COLUMNS { &SMALL } else { &TINY };
            let text = line.spread((Frame::WIDTH - 4) / font.advance);
            font.draw(frame, &text, (3, 0), line.tone.colour());
        }
        for (age, action) in self.actions.iter().rev().enumerate() {
            let top = NEWEST_ACTION_TOP - age * (TINY.height + 2);
            TINY.draw(frame, action.word(), (0, top), if age == 0 { GOLD } else { LIGHT_GREY });
        }
        if let Some(position) = self.timeline {
            draw_timeline(frame, position);
        }
        match &self.panel {
            Some(panel) if self.game.is_some() => panel::draw_over_game(frame, panel),
            Some(panel) => panel::draw_alone(frame, panel),
            None => {}
        }
        if let Some(warning) = &self.warning {
            let mut lines = wrap(warning, TEXT_COLUMNS);
            lines.truncate(MAX_WARNING_LINES);
            // One line fits above the field, so a short warning hides nothing of the game.
            let top = self.warning_line() * SMALL.height;
            frame.fill((0, top), (Frame::WIDTH, lines.len() * SMALL.height), DARK_RED);
            for (n, line) in lines.iter().enumerate() {
                SMALL.centre(frame, line, (Frame::WIDTH / 2, top + n * SMALL.height), WHITE);
            }
        }
    }
}

fn draw_timeline(frame: &mut Frame, position: Position) {
    let played = position.along(position.now, TIMELINE_WIDTH);
    frame.fill((TIMELINE_LEFT, TIMELINE_TOP), (TIMELINE_WIDTH, 3), EMPTY_GREY);
    frame.fill((TIMELINE_LEFT, TIMELINE_TOP), (played, 3), GOLD);
    let fault = position.fault.map(|tick| (position.along(tick, TIMELINE_WIDTH), RED));
    for (along, colour) in [(played, WHITE)].into_iter().chain(fault) {
        frame.fill((TIMELINE_LEFT + along - 1, TIMELINE_TOP - 2), (3, 7), colour);
    }
}
