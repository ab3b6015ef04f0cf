//! A scene in the framebuffer.

use super::model::{Line, PALETTE, PANEL_COLUMNS, Playhead, Scene, Tone, wrap};
use super::panel;
use super::target::{Hotspots, Target, TextBox};
use crate::engine::{Game, Piece};
use crate::render::colour::{self, Colour, DARK_RED, GOLD, GREEN, LABEL, NIGHT, RED, RIM, WHITE};
use crate::render::font::{HUGE, SMALL, TINY};
use crate::render::modern::{self, Well};
use crate::render::{Frame, Picture, Style, field};
use crate::word::Word;

const HEADLINE_HEIGHT: usize = 19;
const CARD_HEIGHT: usize = 42;
const MAX_MESSAGE_LINES: usize = 7;
const TIMELINE_LEFT: usize = 8;
const TIMELINE_WIDTH: usize = Frame::WIDTH - 2 * TIMELINE_LEFT;
/// A bar this thin needs a generous target.
const TIMELINE_REACH: f32 = 14.0;
const UNDER_A_PANEL: Well = Well { corner: (50, 112), pitch: 10 };

/// Where a look leaves room for the rest of a scene.
struct Layout {
    /// Where the text along the top begins.
    corner: (usize, usize),
    /// Where a message goes: in the place of that text, or where it hides neither that nor the figures.
    message_tops: [usize; 2],
    field_middle: usize,
    newest_action: (usize, usize),
    /// The corner of the cell at (0, -1), the pitch of the cells, and their side.
    cells: ((usize, usize), usize, usize),
    card_top: usize,
    timeline_top: usize,
    inset: Well,
}

const RETRO: Layout = Layout {
    corner: (3, 0),
    message_tops: [0, 10],
    field_middle: 174,
    newest_action: (0, 314),
    cells: ((25, 10), 15, 13),
    card_top: 324,
    timeline_top: 369,
    inset: Well { corner: (178, 282), pitch: 2 },
};
const MODERN: Layout = Layout {
    corner: (8, 7),
    message_tops: [7, 64],
    field_middle: modern::WELL.corner.1 + modern::WELL.size().1 / 2,
    newest_action: (8, 308),
    cells: (modern::WELL.at((0, 0)), modern::WELL.pitch, modern::WELL.pitch),
    card_top: 318,
    timeline_top: 365,
    inset: Well { corner: (165, 256), pitch: 3 },
};

/// How far along the timeline a point in the frame is, from 0 to 1, if it is on it.
fn timeline_fraction(x: f32, y: f32) -> Option<f32> {
    let along = (x - TIMELINE_LEFT as f32) / (TIMELINE_WIDTH - 1) as f32;
    let is_on_it = (y - MODERN.timeline_top as f32).abs() <= TIMELINE_REACH
        && x < Frame::WIDTH as f32 + TIMELINE_REACH;
    if is_on_it { Some(along.clamp(0.0, 1.0)) } else { None }
}

impl Scene {
    /// A panel is centred on the field, or else is as high as it can be while hiding the least.
    fn top_of_the_panel(&self, height: usize, layout: &Layout) -> usize {
        if self.kept_in_view.is_empty() {
            return layout.field_middle.saturating_sub(height / 2).max(panel::PADDING);
        }
        let ((_, field_top), pitch, _) = layout.cells;
        let hidden = |top: &usize| {
            let rows = self.kept_in_view.iter().filter_map(|&cell| field::drawn_position(cell));
            let cell_tops = rows.map(|(_, row)| field_top + row * pitch);
            cell_tops.filter(|&y| y + pitch > *top && y < top + height).count()
        };
        let highest = layout.message_tops[1].min(HEADLINE_HEIGHT);
        (highest..layout.card_top.saturating_sub(height)).min_by_key(hidden).unwrap_or(highest)
    }

    /// What is at a point of its picture.
    pub fn target_at(&self, (x, y): (f32, f32)) -> Option<Target> {
        let hotspots = self.draw(&mut Frame::new());
        let on_the_timeline =
            || self.timeline.as_ref().and(timeline_fraction(x, y)).map(Target::Timeline);
        hotspots.at((x as usize, y as usize)).or_else(on_the_timeline)
    }

    /// `frame` is room to work in.
    pub fn draw_whole(&self, picture: &mut Picture, frame: &mut Frame) {
        picture.set_frames(self.frames());
        for (place, scene) in [self].into_iter().chain(self.beside.as_deref()).enumerate() {
            scene.draw(frame);
            picture.put(place, frame);
        }
    }

    /// Draws its own frame, and not the one beside it.
    pub fn draw(&self, frame: &mut Frame) -> Hotspots {
        let mut hotspots = Hotspots::default();
        let is_retro = |game: &Game| self.look.style_of(game) == Style::Retro;
        let layout = if self.game.as_ref().is_some_and(is_retro) { &RETRO } else { &MODERN };
        match &self.game {
            Some(game) => frame.draw_as(game, self.look),
            None => frame.fill((0, 0), (Frame::WIDTH, Frame::HEIGHT), NIGHT),
        }
        if let Some(line) = &self.headline {
            let width = Frame::WIDTH - 2 * layout.corner.0 + 2;
            let font = if line.columns() * SMALL.advance <= width { &SMALL } else { &TINY };
            font.draw(frame, &line.spread(width / font.advance), layout.corner, line.tone.colour());
        }
        let actions = if self.panel.is_none() { &self.actions[..] } else { &[] };
        for (age, action) in actions.iter().rev().enumerate() {
            let (left, newest_top) = layout.newest_action;
            let top = newest_top - age * (TINY.height + 2);
            TINY.draw(frame, action.word(), (left, top), if age == 0 { GOLD } else { LABEL });
        }
        if let Some(inset) = &self.inset {
            let well = if self.game.is_some() { layout.inset } else { UNDER_A_PANEL };
            well.draw(frame, inset, self.look_of_inset());
        }
        for &(cell, tone) in &self.outlines {
            let ((left, top), pitch, side) = layout.cells;
            if let Some((x, row)) = field::drawn_position(cell) {
                let (corner, size) = ((left + x * pitch, top + row * pitch), (side, side));
                // A mistake is solid, so that it shows through the outline of the better place.
                if tone == Tone::Bad {
                    frame.fill(corner, size, DARK_RED);
                }
                frame.outline(corner, size, if tone == Tone::Bad { 1 } else { 2 }, tone.colour());
            }
        }
        if let Some(brush) = self.brush {
            draw_palette(frame, brush, self.look.patterns, &mut hotspots);
        }
        if !self.card.is_empty() {
            draw_card(frame, &self.card, layout.card_top, &mut hotspots);
        }
        if let Some(position) = &self.timeline {
            draw_timeline(frame, position, layout.timeline_top);
        }
        if let Some(text) = &self.banner {
            draw_banner(frame, text, layout.field_middle);
        }
        match &self.panel {
            Some(panel) if self.game.is_some() => panel::draw_over_game(
                frame,
                panel,
                |height| self.top_of_the_panel(height, layout),
                &mut hotspots,
            ),
            Some(panel) => panel::draw_alone(frame, panel, &mut hotspots),
            None => {}
        }
        if let Some((text, paper)) = self.message() {
            let top = layout.message_tops[self.warning_line()];
            draw_message(frame, text, (layout.corner.0 - 3, top), paper);
        }
        hotspots
    }
}

/// One line fits above the field, so a short message hides nothing of the game.
fn draw_message(frame: &mut Frame, text: &str, (left, top): (usize, usize), paper: Colour) {
    let width = Frame::WIDTH - 2 * left;
    let mut lines = wrap(text, width / SMALL.advance);
    lines.truncate(MAX_MESSAGE_LINES);
    frame.fill((left, top), (width, lines.len() * SMALL.height), paper);
    for (n, line) in lines.iter().enumerate() {
        SMALL.centre(frame, line, (Frame::WIDTH / 2, top + n * SMALL.height), WHITE);
    }
}

fn draw_card(frame: &mut Frame, lines: &[Line], top: usize, hotspots: &mut Hotspots) {
    let paper = frame.pixels()[top * Frame::WIDTH];
    frame.fill((0, top), (Frame::WIDTH, CARD_HEIGHT), paper);
    for (line, top) in lines.iter().zip((top + 2..).step_by(SMALL.height)) {
        SMALL.centre(
            frame,
            &line.spread(PANEL_COLUMNS),
            (Frame::WIDTH / 2, top),
            line.tone.colour(),
        );
        let corner = ((Frame::WIDTH - PANEL_COLUMNS * SMALL.advance) / 2, top);
        hotspots.add_key_phrases(
            line,
            TextBox { corner, character: (SMALL.advance, SMALL.height), columns: PANEL_COLUMNS },
        );
    }
}

/// It stands under the hold of the modern look.
fn draw_palette(frame: &mut Frame, brush: u8, has_patterns: bool, hotspots: &mut Hotspots) {
    const TOP: usize = 146;
    const PITCH: usize = 21;
    let (Well { corner: (left, top), pitch }, (width, _)) = (modern::WELL, modern::WELL.size());
    hotspots.add_cells((left, top), (pitch, pitch));
    hotspots.add(((0, top), (left, 3 * pitch)), Target::Hold);
    hotspots.add(((left + width, top), (left, 12 * pitch)), Target::Queue);
    TINY.centre(frame, "PAINT", (left / 2, TOP - 12), LABEL);
    for (tile, top) in PALETTE.into_iter().zip((TOP..).step_by(PITCH)) {
        let pattern = Piece::from_letter(tile).filter(|_| has_patterns);
        modern::draw_tile(
            frame,
            (left / 2 - 6, top + 3),
            12,
            colour::of_cell(tile, Style::Modern),
            pattern,
        );
        if tile == brush {
            frame.outline((left / 2 - 9, top), (18, 18), 1, GOLD);
        }
        hotspots.add(((0, top), (left, PITCH)), Target::Colour(tile));
    }
}

fn draw_banner(frame: &mut Frame, text: &str, middle: usize) {
    let size = (HUGE.width(text) + 22, HUGE.height + 8);
    let corner = ((Frame::WIDTH - size.0) / 2, middle - size.1);
    frame.fill(corner, size, NIGHT);
    frame.outline(corner, size, 1, GOLD);
    HUGE.centre(frame, text, (Frame::WIDTH / 2 + 1, corner.1 + 3), GOLD);
}

fn draw_timeline(frame: &mut Frame, position: &Playhead, top: usize) {
    let x = |tick: u32| TIMELINE_LEFT + position.along(tick, TIMELINE_WIDTH);
    frame.fill((TIMELINE_LEFT, top), (TIMELINE_WIDTH, 3), RIM);
    frame.fill((TIMELINE_LEFT, top), (x(position.now) - TIMELINE_LEFT, 3), GOLD);
    if let Some((first, last)) = position.range {
        frame.fill((x(first), top - 1), (x(last) - x(first) + 1, 5), GREEN);
    }
    if let Some(tick) = position.reviewed {
        frame.fill((TIMELINE_LEFT, top - 3), (x(tick) - TIMELINE_LEFT, 1), LABEL);
    }
    for &(tick, _, tone) in position.marks.iter() {
        frame.fill((x(tick), top - 5), (1, 4), tone.colour());
    }
    let fault = position.fault.map(|tick| (tick, RED));
    for (tick, colour) in [(position.now, WHITE)].into_iter().chain(fault) {
        frame.fill((x(tick) - 1, top - 2), (3, 7), colour);
    }
}
