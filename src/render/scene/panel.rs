//! Menus and messages in the framebuffer.

use super::logo;
use super::model::{Line, PANEL_COLUMNS, Panel, Tone};
use super::target::{Hotspots, TextBox};
use crate::engine::Piece;
use crate::render::colour::{BLACK, LABEL, NIGHT, NOTE_BLUE, RIM, WELL, WHITE, bright};
use crate::render::font::{BOLD, SMALL, TINY};
use crate::render::{Frame, chart};

const MIDDLE: usize = Frame::WIDTH / 2;
const LINE_PITCH: usize = 13;
/// A tall line has this much more room, both above and below.
const TALL_MARGIN: usize = 5;
const KEY_PITCH: usize = 10;
pub(super) const PADDING: usize = 6;
const SIDE_PADDING: usize = 4;
const CHART_HEIGHT: usize = 40;
const WIDEST_BAR: usize = 18;
const HINT_GAP: usize = 11;
/// A panel over a game is as wide as the modern well, unless its text needs more.
const NARROW_COLUMNS: usize = 19;
const PAGE_WIDTH: usize = PANEL_COLUMNS * 6;
const PAGE_LEFT: usize = MIDDLE - PAGE_WIDTH / 2;

pub(super) fn draw_alone(frame: &mut Frame, panel: &Panel, hotspots: &mut Hotspots) {
    let top = match &panel.title {
        Some(title) => {
            BOLD.draw(frame, title, (PAGE_LEFT, 12), WHITE);
            frame.fill((PAGE_LEFT, 29), (PAGE_WIDTH, 1), RIM);
            38
        }
        None => {
            logo::draw(frame, 12);
            78
        }
    };
    draw_lines(frame, &panel.lines, top, PANEL_COLUMNS, hotspots);
    draw_footer(frame, &panel.keys, hotspots);
}

/// `top` is given the panel's height, and says where it goes.
pub(super) fn draw_over_game(
    frame: &mut Frame,
    panel: &Panel,
    top: impl Fn(usize) -> usize,
    hotspots: &mut Hotspots,
) {
    let key_columns = |line: &Line| (line.columns() * TINY.advance).div_ceil(SMALL.advance);
    let widths = panel.lines.iter().map(Line::columns).chain(panel.keys.iter().map(key_columns));
    let columns = widths.max().unwrap_or(0).clamp(NARROW_COLUMNS, PANEL_COLUMNS);
    let title_height = BOLD.height + PADDING;
    let lines_height = panel.lines.iter().map(pitch).sum::<usize>();
    let keys_height =
        panel.keys.len() * KEY_PITCH + if panel.keys.is_empty() { 0 } else { PADDING };
    let width = columns * SMALL.advance + 2 * SIDE_PADDING;
    let height = title_height + lines_height + keys_height + 2 * PADDING;
    let corner = (MIDDLE - width / 2, top(height));
    frame.fill(corner, (width, height), NIGHT);
    frame.outline(corner, (width, height), 1, RIM);

    let (left, top) = (corner.0 + SIDE_PADDING, corner.1 + PADDING);
    BOLD.centre(frame, panel.title.as_deref().unwrap_or_default(), (MIDDLE, top), WHITE);
    draw_lines(frame, &panel.lines, top + title_height, columns, hotspots);
    let (keys_top, inner) = (top + title_height + lines_height + PADDING, width - 2 * SIDE_PADDING);
    if !panel.keys.is_empty() {
        frame.fill((left, keys_top - PADDING + 1), (inner, 1), RIM);
    }
    for (line, top) in panel.keys.iter().zip((keys_top..).step_by(KEY_PITCH)) {
        let columns = inner / TINY.advance;
        TINY.centre(frame, &line.spread(columns), (MIDDLE, top), LABEL);
        hotspots.add_hint(line, hint_box((MIDDLE - columns * TINY.advance / 2, top), columns));
    }
}

fn hint_box((left, top): (usize, usize), columns: usize) -> TextBox {
    TextBox { corner: (left, top - 1), character: (TINY.advance, KEY_PITCH), columns }
}

/// An empty line only parts two groups.
fn pitch(line: &Line) -> usize {
    match line {
        _ if *line == Line::default() => LINE_PITCH / 2,
        _ if !line.bars.is_empty() => CHART_HEIGHT + PADDING,
        _ if line.is_tall => LINE_PITCH + 2 * TALL_MARGIN,
        _ => LINE_PITCH,
    }
}

fn draw_lines(
    frame: &mut Frame,
    lines: &[Line],
    mut top: usize,
    columns: usize,
    hotspots: &mut Hotspots,
) {
    let width = columns * SMALL.advance;
    for line in lines {
        let (mut ink, margin) = (line.tone.colour(), if line.is_tall { TALL_MARGIN } else { 0 });
        if line.tone == Tone::Selected {
            frame.fill(
                (MIDDLE - width / 2 - 3, top - 1),
                (width + 6, SMALL.height + 2 + 2 * margin),
                ink,
            );
            ink = BLACK;
        }
        SMALL.centre(frame, &line.spread(columns), (MIDDLE, top + margin), ink);
        if !line.bars.is_empty() {
            draw_chart(frame, &line.bars, top);
        }
        let corner = (MIDDLE - width / 2, top - 2);
        hotspots.add_line(
            line,
            TextBox { corner, character: (SMALL.advance, LINE_PITCH + 2 * margin), columns },
        );
        top += pitch(line);
    }
}

fn draw_chart(frame: &mut Frame, bars: &[u8], top: usize) {
    frame.fill((PAGE_LEFT, top), (PAGE_WIDTH, CHART_HEIGHT), WELL);
    let pitch = (PAGE_WIDTH / bars.len()).min(WIDEST_BAR);
    for (n, &bar) in bars.iter().enumerate() {
        let height = usize::from(bar) * (CHART_HEIGHT - 2) / usize::from(chart::FULL);
        let corner = (PAGE_LEFT + n * pitch, top + CHART_HEIGHT - height);
        frame.fill(corner, (pitch - 1, height), NOTE_BLUE);
        frame.fill(corner, (pitch - 1, 2), bright(Piece::I));
    }
}

/// Each row takes as many hints as fit.
fn draw_footer(frame: &mut Frame, keys: &[Line], hotspots: &mut Hotspots) {
    let width = |line: &Line| line.columns() * TINY.advance;
    let mut rows: Vec<Vec<&Line>> = Vec::new();
    for line in keys.iter().filter(|line| !line.right.is_empty()) {
        let has_room = |row: &&mut Vec<&Line>| {
            row.iter().map(|it| width(it) + HINT_GAP).sum::<usize>() + width(line) <= PAGE_WIDTH
        };
        match rows.last_mut().filter(has_room) {
            Some(row) => row.push(line),
            None => rows.push(vec![line]),
        }
    }
    let top = Frame::HEIGHT - PADDING - rows.len() * KEY_PITCH;
    frame.fill((PAGE_LEFT, top - PADDING), (PAGE_WIDTH, 1), RIM);
    for (row, top) in rows.iter().zip((top..).step_by(KEY_PITCH)) {
        let mut left = PAGE_LEFT;
        for line in row {
            TINY.draw(frame, &line.left, (left, top), LABEL);
            TINY.right(frame, &line.right, (left + width(line), top), WHITE);
            hotspots.add_hint(line, hint_box((left, top), line.columns()));
            left += width(line) + HINT_GAP;
        }
    }
}
