//! A position to be studied: its field, hold, queue and pending lines, with moves drawn on it.

use super::board::BoardView;
use super::board_in_characters as characters;
use super::geometry::Rect;
use super::surface::{Surface, TextGrid};
use super::text::Tone;
use crate::engine::{EMPTY, Game, Piece, VISIBLE, WIDTH};
use crate::render::chain::Chain;
use crate::render::colour::{self, blend};
use crate::render::extent::{self, Extent};
use crate::render::field::Field;
use crate::render::font::{BOLD, TINY};
use crate::render::{Look, Picture, Style, meter, modern};
use crate::word::Word;

/// The hold and the queue each need about this many cells beside the field.
const SIDE_CELLS: usize = 3;
/// The stack is dimmed by this much out of 255, so that a move stands out among tiles of its own colour.
const STACK_DIMMING: u32 = 85;
/// In a terminal, the hold and the queue take this many columns to the left of the field.
const SIDE_COLUMNS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagram {
    pub game: Game,
    pub look: Look,
    /// Whether the hold and the queue are drawn.
    pub shows_queue: bool,
    /// The move that was made is drawn as tiles, with a rim in the tone of its grade.
    pub played: Option<(DrawnMove, Tone)>,
    /// The move that is suggested is drawn as a green outline.
    pub suggested: Option<DrawnMove>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawnMove {
    pub piece: Piece,
    pub cells: [(i32, i32); 4],
}

impl Diagram {
    /// Returns a position with no move on it. It has the modern look whatever its rules are.
    pub fn new(game: Game, look: Look) -> Self {
        let look = Look { style: Style::Modern, ghost: false, ..look.moving_if(false) };
        let shows_queue = game.rules().properties().has_previews;
        Self { game, look, shows_queue, played: None, suggested: None }
    }

    /// An area that is too narrow for the hold and the queue gets a small field, and letters for those.
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        match surface {
            Surface::Pixels(picture) => self.draw_pixels(picture, area),
            Surface::Characters(grid) if area.width < 2 * WIDTH => self.draw_narrow(grid, area),
            Surface::Characters(grid) => self.draw_characters(grid, area),
        }
    }

    fn draw_pixels(&self, picture: &mut Picture, area: Rect) {
        let pitch = (area.height / (VISIBLE + 1)).min(area.width / WIDTH);
        let corner =
            (area.left + (area.width - WIDTH * pitch) / 2, area.bottom() - VISIBLE * pitch);
        let moves = self.played.map(|(played, _)| played).into_iter().chain(self.suggested);
        let rows = moves.flat_map(|drawn| drawn.cells).map(|(_, y)| y);
        let top_row = rows.fold(extent::top_row(&self.game, self.look), i32::min);
        let extent = Extent::new(corner, pitch).shrunk_to_fit(top_row);
        modern::draw_well(extent, picture, &self.game, self.look);

        if self.played.is_some() {
            let (corner, (width, height)) = ((extent.corner.0, extent.top()), extent.size());
            let theme = picture.theme;
            let rows = picture.area(corner, (width, height + extent.corner.1 - corner.1));
            for pixel in rows.flatten().filter(|pixel| **pixel != theme.background) {
                *pixel = blend(*pixel, theme.well, STACK_DIMMING);
            }
        }
        if let Some(suggested) = self.suggested {
            for corner in suggested.cells.into_iter().filter_map(|cell| extent.corner_of(cell)) {
                let tint = blend(picture.theme.well, picture.theme.piece(suggested.piece), 80);
                picture.fill(corner, (extent.pitch, extent.pitch), tint);
            }
        }
        if let Some((played, tone)) = self.played {
            let (colour, pattern) =
                (picture.theme.piece(played.piece), self.look.patterns.then_some(played.piece));
            for corner in played.cells.into_iter().filter_map(|cell| extent.corner_of(cell)) {
                modern::draw_tile(picture, corner, extent.pitch, colour, pattern);
            }
            draw_rim(picture, extent, played, picture.theme.well, 3);
            draw_rim(picture, extent, played, tone.colour(&picture.theme), 2);
        }
        if let Some(suggested) = self.suggested {
            draw_rim(picture, extent, suggested, Tone::Good.colour(&picture.theme), 1 + pitch / 12);
        }
        if area.width >= (WIDTH + 2 * SIDE_CELLS) * pitch {
            self.draw_sides(picture, Rect::new(corner, (WIDTH * pitch, VISIBLE * pitch)), pitch);
        } else if self.shows_queue {
            let held = self.game.hold().map_or("-", Word::word);
            let next: String =
                self.game.next().into_iter().take(self.look.previews).map(Word::word).collect();
            TINY.draw(picture, &format!("Hold {held}"), area.corner(), picture.theme.label);
            TINY.draw(picture, &next, (area.left, area.top + TINY.height + 1), picture.theme.label);
        }
    }

    fn draw_sides(&self, picture: &mut Picture, field: Rect, pitch: usize) {
        let Self { game, look, .. } = self;
        if !self.shows_queue {
            return;
        }
        let (cell, half) = (pitch * 7 / 12, SIDE_CELLS * pitch / 2);
        let (left, right) = (field.left - half - 3, field.right() + half + 1);
        let slot = |n: usize| field.top + 12 + cell + n * (3 * cell + 2);
        TINY.centre(picture, "HOLD", (left, field.top), picture.theme.label);
        if let Some(piece) = game.hold() {
            let colour =
                if game.has_used_hold() { picture.theme.rim } else { picture.theme.piece(piece) };
            modern::draw_piece(picture, piece, (left, slot(0)), cell, colour, look.patterns);
        }
        TINY.centre(picture, "NEXT", (right, field.top), picture.theme.label);
        for (n, piece) in game.next().into_iter().take(look.previews).enumerate() {
            let colour = picture.theme.piece(piece);
            modern::draw_piece(picture, piece, (right, slot(n)), cell, colour, look.patterns);
        }
        let chain = Chain::of(game);
        let figures = [
            ("PEND.", Some(game.pending()).filter(|&lines| lines > 0), picture.theme.bad),
            (
                "CHAIN",
                chain.map(|chain| chain.length.into()).filter(|&length| length > 0),
                picture.theme.text,
            ),
            ("SURGE", chain.and_then(|chain| chain.surge).map(u64::from), picture.theme.highlight),
        ];
        for (n, (name, value, colour)) in figures.into_iter().enumerate() {
            let (Some(value), top) = (value, field.bottom() - 28 * (n + 1)) else { continue };
            TINY.centre(picture, name, (left - 1, top), picture.theme.label);
            BOLD.centre(picture, &value.min(999).to_string(), (left - 1, top + 9), colour);
        }
    }

    fn draw_characters(&self, grid: &mut TextGrid, area: Rect) {
        let Self { game, look, .. } = self;
        let (board, left) = (BoardView::new(game, *look), area.left + SIDE_COLUMNS);
        characters::draw_field(grid, &board, left);
        characters::mark_hidden_rows(grid, &board, (left + 4, area.bottom() - 1));
        let played = self.played.map(|(played, tone)| (played, "##", tone));
        let suggested = self.suggested.map(|suggested| (suggested, "()", Tone::Good));
        for (drawn, text, tone) in suggested.into_iter().chain(played) {
            for cell in drawn.cells {
                let is_in_both = self.played.zip(self.suggested).is_some_and(|(played, other)| {
                    played.0.cells.contains(&cell) && other.cells.contains(&cell)
                });
                if let Some(square) = characters::area_of(&board, left, cell) {
                    let text = if is_in_both { "(#" } else { text };
                    grid.put_inverted(text, square.corner(), tone);
                }
            }
        }
        if !self.shows_queue {
            return;
        }
        grid.put_plain("Hold", area.corner());
        if let Some(piece) = game.hold() {
            let corner = (area.left, area.top + 1);
            characters::draw_preview(grid, piece, !game.has_used_hold(), corner, *look);
        }
        grid.put_plain("Next", (area.left, area.top + 3));
        for (n, piece) in game.next().into_iter().take(look.previews).enumerate() {
            characters::draw_preview(grid, piece, true, (area.left, area.top + 4 + 3 * n), *look);
        }
        if let Some(chain) = Chain::of(game).filter(|chain| chain.length > 0) {
            grid.put_plain(&format!("Chain {}", chain.length), (area.left, area.top + 19));
        }
        if let lines @ 1.. = game.pending() {
            let text = format!("Pend. {}", lines.min(999));
            grid.put_inverted(&text, (area.left, area.top + 20), Tone::Bad);
        }
    }

    /// Draws a character for each cell, and the letters of the hold and the queue down the right side.
    fn draw_narrow(&self, grid: &mut TextGrid, area: Rect) {
        let Self { game, look, .. } = self;
        let (field, floor) = (Field::new(game, *look, Style::Modern), area.bottom() - 1);
        for (y, row) in (extent::top_row(game, *look)..extent::FLOOR).zip(area.top..floor) {
            grid.put_plain(if y < 0 { "" } else { "|..........|" }, (area.left, row));
            let cells = field.tiles(y).into_iter().zip(field.colours(y)).zip(area.left + 1..);
            for ((tile, paper), x) in cells.filter(|((tile, _), _)| *tile != EMPTY) {
                let letter = char::from(tile).to_string();
                grid.put(&letter, (x, row), Some(colour::ink_for(paper)), Some(paper));
            }
        }
        for (segment, row) in meter::segments(game).into_iter().zip((area.top..floor).rev()) {
            grid.put_inverted("!", (area.left, row), segment.tone());
        }
        grid.put_plain("+----------+", (area.left, floor));
        if !self.shows_queue {
            return;
        }
        let left = area.left + WIDTH + 2;
        let held = game.hold().map_or(' ', |piece| piece.letter().into());
        grid.put_plain(&format!("[{held}]"), (left, area.top + 1));
        for (piece, row) in game.next().into_iter().take(look.previews).zip(area.top + 3..) {
            grid.put_plain(&piece.to_string(), (left + 1, row));
        }
    }
}

/// Draws a line round the whole piece, and none between its cells.
fn draw_rim(picture: &mut Picture, extent: Extent, drawn: DrawnMove, colour: u32, width: usize) {
    let (side, width) = (extent.pitch, width.min(extent.pitch / 3));
    for (x, y) in drawn.cells {
        let Some((left, top)) = extent.corner_of((x, y)) else { continue };
        // Each of the eight neighbours that is outside the piece gets its edge or its corner.
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
            let span = |step: i32| match step {
                -1 => (0, width),
                0 => (0, side),
                _ => (side - width, width),
            };
            let ((across, wide), (down, high)) = (span(dx), span(dy));
            if !drawn.cells.contains(&(x + dx, y + dy)) {
                picture.fill((left + across, top + down), (wide, high), colour);
            }
        }
    }
}
