//! Menus and messages in the framebuffer.

use super::{Line, PANEL_COLUMNS, Panel, Tone};
use crate::engine::Piece;
use crate::render::colour::{self, BLACK, EMPTY_GREY, LIGHT_GREY, WHITE};
use crate::render::font::{LARGE, MEDIUM, SMALL, fitting};
use crate::render::{Frame, margins};

const MIDDLE: usize = Frame::WIDTH / 2;
const FIELD_MIDDLE: usize = 174;
const LINE_PITCH: usize = 13;
const KEY_PITCH: usize = 11;
const PADDING: usize = 6;
/// A panel over a game is narrow, so that the board shows on both sides.
const NARROW_COLUMNS: usize = 20;

pub(super) fn draw_alone(frame: &mut Frame, panel: &Panel) {
    let (top, pitch) = match &panel.title {
        Some(title) => {
            fitting(title, Frame::WIDTH).centre(frame, title, (MIDDLE, 14), WHITE);
            (46, LINE_PITCH)
        }
        None => {
            draw_name(frame);
            (118, 19)
        }
    };
    draw_lines(frame, &panel.lines, top, pitch, PANEL_COLUMNS);
    let keys_top = Frame::HEIGHT - PADDING - panel.keys.len() * KEY_PITCH;
    draw_keys(frame, &panel.keys, keys_top, PANEL_COLUMNS);
}

pub(super) fn draw_over_game(frame: &mut Frame, panel: &Panel) {
    let lines = panel.lines.iter().chain(&panel.keys);
    let widest = lines.map(|line| line.left.len() + 2 + line.right.len()).max().unwrap_or(0);
    let columns = widest.clamp(NARROW_COLUMNS, PANEL_COLUMNS);
    let title_height = MEDIUM.height + PADDING;
    let lines_height = panel.lines.len() * LINE_PITCH;
    let keys_height =
        panel.keys.len() * KEY_PITCH + if panel.keys.is_empty() { 0 } else { PADDING };
    let width = columns * SMALL.advance + 2 * PADDING;
    let height = title_height + lines_height + keys_height + 2 * PADDING;
    let corner = (MIDDLE - width / 2, FIELD_MIDDLE.saturating_sub(height / 2));
    frame.fill(corner, (width, height), BLACK);
    frame.outline(corner, (width, height), 1, LIGHT_GREY);

    let top = corner.1 + PADDING;
    MEDIUM.centre(frame, panel.title.as_deref().unwrap_or_default(), (MIDDLE, top), WHITE);
    draw_lines(frame, &panel.lines, top + title_height, LINE_PITCH, columns);
    draw_keys(frame, &panel.keys, top + title_height + lines_height + PADDING, columns);
}

fn draw_name(frame: &mut Frame) {
    let name = "blocktape";
    let left = MIDDLE - LARGE.width(name) / 2;
    for (n, piece) in (0..name.len()).zip(Piece::ALL.into_iter().cycle()) {
        let colour = colour::lightened(colour::of_piece(piece));
        LARGE.draw(frame, &name[n..=n], (left + n * LARGE.advance, 48), colour);
    }
    for (n, piece) in Piece::ALL.into_iter().enumerate() {
        margins::draw_mini(frame, piece, (28 + 24 * n, 82), colour::of_piece(piece));
    }
}

fn draw_lines(frame: &mut Frame, lines: &[Line], top: usize, pitch: usize, columns: usize) {
    let width = columns * SMALL.advance;
    for (line, top) in lines.iter().zip((top..).step_by(pitch)) {
        let mut ink = line.tone.colour();
        if line.tone == Tone::Selected {
            frame.fill((MIDDLE - width / 2 - 3, top - 1), (width + 5, SMALL.height + 2), ink);
            ink = BLACK;
        }
        SMALL.centre(frame, &line.spread(columns), (MIDDLE, top), ink);
    }
}

fn draw_keys(frame: &mut Frame, keys: &[Line], top: usize, columns: usize) {
    let width = columns * SMALL.advance;
    if !keys.is_empty() {
        frame.fill((MIDDLE - width / 2, top - PADDING + 1), (width, 1), EMPTY_GREY);
    }
    for (line, top) in keys.iter().zip((top..).step_by(KEY_PITCH)) {
        SMALL.centre(frame, &line.spread(columns), (MIDDLE, top), LIGHT_GREY);
    }
}
